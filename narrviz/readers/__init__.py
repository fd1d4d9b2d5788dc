"""Readers: from a file of any format to a `Document`, a text and what each stretch of it is."""

from narrviz.readers.files import ENDINGS, read_file, read_text
from narrviz.readers.formats.containers import decode
from narrviz.readers.restructure import restructure
from narrviz.readers.summary import Passages, Summary, summary

__all__ = [
    "ENDINGS",
    "Passages",
    "Summary",
    "decode",
    "read_file",
    "read_text",
    "restructure",
    "summary",
]
