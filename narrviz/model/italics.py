"""Plain text marks _italics_ with underscores, which stay in a document's text."""

import re

ITALICS = re.compile(r"(?<!\w)_(?=[^\s_])([^_]+)(?<=\S)_(?!_)")


def without_marks(text: str) -> str:
    return ITALICS.sub(r"\1", text)
