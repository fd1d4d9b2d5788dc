"""Keeping a story's words mere text in the files that other programs open."""

import re

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def printable(text: str) -> str:
    """Without the control characters that XML forbids."""
    return _NOT_IN_XML.sub(" ", text)


def to_cell(text: str) -> str:
    """A spreadsheet would run text that starts like a formula, unless an apostrophe leads."""
    return "'" + text if text.startswith(_FORMULA_STARTS) else text


def from_cell(cell: str) -> str:
    return cell[1:] if to_cell(cell[1:]) == cell else cell
