"""From a file to a document."""

from os import PathLike
from pathlib import Path

from narrviz.model.document import Document, Kind
from narrviz.model.errors import NarrvizError
from narrviz.readers.blocks import simplified
from narrviz.readers.fountain import fountain_blocks, fountain_title
from narrviz.readers.plain import recognise

ENDINGS = (".txt", ".fountain", ".md", ".fdx", ".pdf", ".docx", ".epub", ".html", ".htm", ".xml")


def read_text(text: str, title: str = "Untitled") -> Document:
    return recognise(title, text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))


def read_file(path: str | PathLike[str]) -> Document:
    from charset_normalizer import from_bytes

    path = Path(path)
    best = from_bytes(path.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if best is None:
        raise NarrvizError("This is not a text file.")
    document = read_text(str(best), path.stem)
    if path.suffix.lower() == ".fountain":
        text = document.text
        blocks = tuple(fountain_blocks(simplified(text)))
        return Document(fountain_title(text) or path.stem, Kind.SCREENPLAY, text, blocks)
    return document
