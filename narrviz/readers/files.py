"""From a file to a document. What the file holds decides its format, and then its ending."""

import re
from dataclasses import replace
from os import PathLike
from pathlib import Path

from narrviz.files import read_bytes
from narrviz.model.document import Document
from narrviz.model.errors import NarrvizError
from narrviz.readers.formats import docx, epub
from narrviz.readers.formats.containers import (
    Archive,
    decode,
    local_name,
    parse_xml,
    with_plain_line_ends,
)
from narrviz.readers.formats.fdx import read_fdx
from narrviz.readers.formats.html import read_html
from narrviz.readers.formats.tei import read_tei
from narrviz.readers.limits import MOST_CHARACTERS, MOST_LINES, check_limit
from narrviz.readers.plain import recognise
from narrviz.readers.plain.fountain import read_fountain
from narrviz.readers.titles import own_title

_FOUNTAIN = (".fountain", ".spmd")
_MARKDOWN = (".md", ".markdown")
_HTML = (".html", ".htm", ".xhtml")
_XML = (".fdx", ".xml", ".tei")
_DATA = (".csv", ".json", ".gv", ".gexf", ".graphml", ".svg")  # as narrviz exports them
ENDINGS = (".txt", ".pdf", ".docx", ".epub", *_FOUNTAIN, *_MARKDOWN, *_HTML, *_XML)

_SAVE_AS = "Save it as DOCX, PDF or plain text."
_UNREADABLE = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|BM....\0\0\0\0": (
        "The file is a picture. If it shows a page, run it through text recognition (OCR) first."
    ),
    rb"\xd0\xcf\x11\xe0": (
        "The file is an old Word document, or has a password. Save it as DOCX, with no password."
    ),
    rb"\{\\rtf": f"The file is Rich Text (RTF), which cannot be read. {_SAVE_AS}",
    rb"\x1f\x8b|Rar!\x1a|7z\xbc\xaf": "The file is a compressed archive. Unpack it first.",
    rb".{60}BOOKMOBI": "The file is a Kindle book, which cannot be read. Open it as EPUB.",
}
_WORD_PROCESSORS = {  # ZIP archives, by a member that they have
    "content.xml": "an OpenDocument file (ODT), which cannot be read. Save it as DOCX",
    "Index/Document.iwa": "a Pages document, which cannot be read. Export it to Word",
    "document.xml": "a Fade In script, which cannot be read. Export it as Final Draft or Fountain",
}
_XML_ROOT = re.compile(r"\s*+(?:<[?!][^>]*+>\s*+)*+<(?:\w+:)?(\w+)")
_BYTES_A_CHARACTER = 4  # at most


def read_file(path: str | PathLike[str]) -> Document:
    path = Path(path)
    if not path.exists():
        raise NarrvizError("There is no such file. Choose the file that holds the story.")
    if not path.is_file():
        raise NarrvizError(
            "This is a folder or a device, not a file. Choose the file that holds the story; "
            "from Scrivener or Pages, export it as DOCX first."
        )
    try:
        data = read_bytes(path)
    except OSError as error:
        raise NarrvizError(f"The file cannot be opened: {error.strerror}.") from error
    document = _with_words(_read(data, path.stem, path.suffix.lower()))
    return replace(document, title=own_title(document)) if document.title == path.stem else document


def read_text(text: str, title: str = "Untitled") -> Document:
    """Read plain text, as if it came from a file."""
    return _with_words(_read_plain(with_plain_line_ends(text), title, ".txt"))


def _with_words(document: Document) -> Document:
    if not document.blocks or not document.text.strip("\0"):
        raise NarrvizError("The file is empty: it holds no text. Choose another, or save it again.")
    return document


def _read(data: bytes, title: str, ending: str) -> Document:
    for signature, message in _UNREADABLE.items():
        if re.match(signature, data, re.DOTALL):
            raise NarrvizError(message)
    if data.startswith(b"%PDF-") or (ending == ".pdf" and b"%PDF-" in data[:1024]):
        from narrviz.readers.formats.pdf import read_pdf

        return read_pdf(data, title)
    if data.startswith((b"PK\3\4", b"PK\5\6")):
        return _read_archive(Archive(data), title)
    if ending in (".pdf", ".docx", ".epub") and data:
        raise NarrvizError(
            f"The file is no {ending[1:].upper()}, despite its name. Download or save it again."
        )
    if ending in _XML and data:
        return _read_xml(data, title)
    if ending not in _HTML:
        check_limit(len(data) // _BYTES_A_CHARACTER, MOST_CHARACTERS, "characters")
    text = decode(data)
    root = found[1].lower() if (found := _XML_ROOT.match(text)) else ""
    if root in ("finaldraft", "tei", "teicorpus"):
        return _read_xml(data, title)
    if ending in _HTML or (root == "html" and ending != ".txt"):
        return read_html(text, title)
    if ending in _DATA:
        raise NarrvizError("The file holds data, not a story. Choose the script or book itself.")
    return _read_plain(text, title, ending)


def _read_archive(archive: Archive, title: str) -> Document:
    if docx.BODY in archive.names:
        return docx.read_docx(archive, title)
    if epub.CONTAINER in archive.names:
        return epub.read_epub(archive, title)
    for member, remedy in _WORD_PROCESSORS.items():
        if member in archive.names:
            raise NarrvizError(f"The file is {remedy}.")
    raise NarrvizError(f"The file is a ZIP archive, but neither a DOCX nor an EPUB. {_SAVE_AS}")


def _read_xml(data: bytes, title: str) -> Document:
    root = parse_xml(data)
    if local_name(root) == "FinalDraft":
        return read_fdx(root, title)
    if local_name(root).lower().startswith("tei"):
        return read_tei(root, title)
    if local_name(root) == "html":
        return read_html(decode(data), title)
    raise NarrvizError(f"The file is XML, but neither Final Draft nor TEI. {_SAVE_AS}")


def _read_plain(text: str, title: str, ending: str) -> Document:
    check_limit(len(text), MOST_CHARACTERS, "characters")
    check_limit(text.count("\n"), MOST_LINES, "lines")
    if ending in _FOUNTAIN:
        return read_fountain(text, title)
    if ending in _MARKDOWN:
        from narrviz.readers.formats.markdown import read_markdown

        return read_markdown(text, title)
    return recognise(title, text)
