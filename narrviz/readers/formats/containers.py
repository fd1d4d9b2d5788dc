"""Bytes to text, XML and ZIP members, with nothing fetched and nothing unbounded."""

import io
import zipfile
import zlib
from typing import cast

from lxml import etree

from narrviz.model.errors import NarrvizError
from narrviz.readers.limits import (
    MOST_CHARACTERS,
    MOST_LINES,
    MOST_TAGS,
    check_limit,
    check_unpacked,
)

Element = etree._Element

# Left to choose among all, the library takes English in Windows-1252 for Baltic or DOS text.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_32", "cp1252"]


def decode(data: bytes) -> str:
    """The text in some bytes, with `\\n` for line ends and no byte-order mark."""
    from charset_normalizer import from_bytes

    text = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1).best()
    if text is None:
        raise NarrvizError("The file holds no text that can be read. Save it as UTF-8 text.")
    return with_plain_line_ends(str(text))


def with_plain_line_ends(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def parse_xml(data: bytes) -> Element:
    """No DTD or external entity is loaded, and libxml2 bounds how far internal ones expand."""
    check_limit(data.count(b"<"), MOST_TAGS, "tags")
    parser = etree.XMLParser(
        resolve_entities="internal",  # type: ignore[arg-type]
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        if "entit" in error.msg.lower():
            raise NarrvizError(
                "The XML uses entities that are undefined, lie in other files or expand without "
                "end. Export it again with its entities written out."
            ) from error
        raise NarrvizError(f"The XML is damaged ({error.msg}). Export it again.") from error
    check_limit(int(cast(float, root.xpath("string-length()"))), MOST_CHARACTERS, "characters")
    return root


def check_paragraphs(root: Element, *tags: str) -> None:
    """Counting them is far quicker than reading up to the limit."""
    check_limit(sum(1 for _ in root.iter(*(f"{{*}}{tag}" for tag in tags))), MOST_LINES, "lines")


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


class Archive:
    """A ZIP file, from which no more than the limit is ever unpacked."""

    def __init__(self, data: bytes) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
            raise _damaged() from error
        self.names = frozenset(self._zip.namelist())
        check_unpacked(sum(member.file_size for member in self._zip.infolist()))

    def read(self, name: str) -> bytes:
        if name not in self.names:
            raise _damaged()
        member = self._zip.getinfo(name)
        if member.flag_bits & 1:
            raise NarrvizError("The file has a password. Save a copy without one.")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _damaged()
        try:
            with self._zip.open(member) as file:
                return file.read(member.file_size)  # with no size given, a lie would be believed
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
            raise _damaged() from error


def _damaged() -> NarrvizError:
    return NarrvizError("The file is a damaged or cut-off ZIP archive. Download or save it again.")
