"""EPUB 2 and 3: the documents of the spine, in order."""

import posixpath
from urllib.parse import unquote

from narrviz.model.document import Document
from narrviz.model.errors import NarrvizError
from narrviz.readers.formats.containers import Archive, Element, decode, parse_xml
from narrviz.readers.formats.html import read_html

CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"


def read_epub(archive: Archive, title: str) -> Document:
    rootfile = parse_xml(archive.read(CONTAINER)).find(".//{*}rootfile")
    path = "" if rootfile is None else rootfile.get("full-path", "")
    package = parse_xml(archive.read(path))
    chapters = _spine(package, posixpath.dirname(path))
    if not _encrypted(archive).isdisjoint(chapters):
        raise NarrvizError("The book is copy-protected (DRM). Open a copy that is not.")
    title = " ".join((package.findtext(".//{*}title") or title).split())
    return read_html([decode(archive.read(name)) for name in chapters], title)


def _spine(package: Element, folder: str) -> list[str]:
    """The members that make up the reading order, each once."""
    members = {
        item.get("id"): posixpath.normpath(posixpath.join(folder, unquote(item.get("href", ""))))
        for item in package.iterfind("{*}manifest/{*}item")
        if "html" in item.get("media-type", "html")
    }
    references = package.iterfind("{*}spine/{*}itemref")
    keys = [reference.get("idref") for reference in references if reference.get("linear") != "no"]
    return list(dict.fromkeys(members[key] for key in keys if key in members))


def _encrypted(archive: Archive) -> set[str]:
    """Books without copy protection list their fonts here too."""
    if _ENCRYPTION not in archive.names:
        return set()
    references = parse_xml(archive.read(_ENCRYPTION)).iter("{*}CipherReference")
    return {unquote(reference.get("URI", "")) for reference in references}
