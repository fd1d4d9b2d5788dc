import struct
import zlib

import pytest

from narrviz.model.errors import NarrvizError
from narrviz.readers import read_file, read_text
from narrviz.readers.limits import MOST_CHARACTERS, MOST_LINES, MOST_PAGES
from tests.readers.samples import archive, docx, docx_paragraph, epub, pdf, pdf_text, story, tei

BOOK = docx(docx_paragraph("Orla swam."))
LOCK = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'11' * 32}> /U <{'22' * 32}> >>"
DRM = {"META-INF/encryption.xml": '<e><CipherReference URI="book/part%201.xhtml"/></e>'}
ENTITIES = "".join(f'<!ENTITY e{i} "{f"&e{i - 1};" * 10}">' for i in range(1, 12))
ENDLESS = f'<!DOCTYPE TEI [<!ENTITY e0 "Orla">{ENTITIES}]>'.encode() + tei("<p>&e11;</p>")


def with_size(data, size):
    """A ZIP whose directory gives its first member this size."""
    at = data.index(b"PK\1\2") + 24
    return data[:at] + struct.pack("<I", size) + data[at + 4 :]


CASES = {
    "empty": (b"", ".txt", "empty"),
    "empty PDF": (b"", ".pdf", "empty"),
    "blank": (b" \r\n\t\n", ".fountain", "empty"),
    "no text in the body": (docx(), ".docx", "empty"),
    "picture": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), ".txt", "picture"),
    "binary": (bytes(range(256)) * 20, ".txt", "no text"),
    "zeros": (bytes(500), ".txt", "no text"),
    "cut-off ZIP": (BOOK[: len(BOOK) // 2], ".docx", "cut-off ZIP"),
    "other ZIP": (archive({"a.txt": "Orla"}), ".docx", "neither a DOCX nor an EPUB"),
    "ZIP that unpacks too far": (with_size(BOOK, 2**30), ".docx", "limit of 200 MB"),
    "ZIP that hides its size": (with_size(BOOK, 20), ".docx", "damaged"),
    "old Word": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99), ".docx", "old Word"),
    "RTF": (rb"{\rtf1 Orla}", ".rtf", "RTF"),
    "ODT": (archive({"content.xml": "<a/>"}), ".odt", "OpenDocument.*as DOCX"),
    "Pages": (archive({"Index/Document.iwa": ""}), ".pages", "Pages.*to Word"),
    "exported graph": (b'<?xml version="1.0"?><gexf/>', ".gexf", "not a story"),
    "DRM": (epub(["<p>x</p>"], DRM), ".epub", "copy-protected"),
    "endless XML": (ENDLESS, ".xml", "expand without end"),
    "cut-off XML": (tei("<p>Orla</p>")[:-9], ".xml", "damaged"),
    "other XML": (b"<svg/>", ".xml", "neither Final Draft nor TEI"),
    "scan": (pdf("0 0 612 792 re f"), ".pdf", "scanned"),
    "password": (pdf(pdf_text(72, 72, "Orla"), trailer=LOCK), ".pdf", "password"),
    "cut-off PDF": (pdf(pdf_text(72, 72, "Orla"))[:90], ".pdf", "damaged"),
    "failed download": (b"<html><body>Not found</body></html>", ".pdf", "no PDF"),
    "too many pages": (pdf(*[""] * (MOST_PAGES + 1)), ".pdf", "5,000 pages"),
    "too many lines": (b"a\n" * (MOST_LINES + 1), ".txt", "1,000,000 lines"),
}


@pytest.mark.parametrize("case", CASES)
def test_a_refusal_names_its_cause(read, case):
    data, ending, cause = CASES[case]
    with pytest.raises(NarrvizError, match=cause):
        read(data, ending)


def test_a_text_past_the_limit():
    with pytest.raises(NarrvizError, match="25,000,000 characters"):
        read_text("a" * (MOST_CHARACTERS + 1))


def test_a_pdf_that_unpacks_too_far(read):
    stream = b"9 0 obj << /Filter /FlateDecode >> stream\n%b\nendstream endobj\n"
    megabytes = stream % zlib.compress(bytes(10_000_000))
    with pytest.raises(NarrvizError, match="limit of 200 MB"):
        read(pdf(pdf_text(72, 72, "Orla")) + megabytes * 21, ".pdf")


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(NarrvizError, match="no such file"):
        read_file(tmp_path / "gone.txt")
    with pytest.raises(NarrvizError, match="folder"):
        read_file(tmp_path)


def test_no_file_can_read_another(read, tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("Bram hid.")
    doctype = f'<!DOCTYPE TEI [<!ENTITY other SYSTEM "{other.as_uri()}">]>'.encode()
    with pytest.raises(NarrvizError, match="other files"):
        read(doctype + tei("<p>&other;</p>"), ".xml")
    page = f'<p>Orla swam.</p><iframe src="{other.as_uri()}"></iframe>'
    assert story(read(page, ".html")) == "Orla swam."
