"""EPUB 2 and 3: the pages of the spine in order, under the titles that the book gives them."""

import posixpath
import re
from collections.abc import Iterator
from functools import cache
from itertools import dropwhile
from urllib.parse import unquote

from narrviz.model.document import Document, Role
from narrviz.model.errors import NarrvizError
from narrviz.readers.formats.containers import Archive, Element, decode, parse_xml
from narrviz.readers.formats.css import Opener
from narrviz.readers.formats.html import html_paragraphs
from narrviz.readers.formats.paragraphs import Paragraph
from narrviz.readers.formats.typeset import typeset
from narrviz.readers.plain.prose.chapters import title_key, title_rank

CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"
_PLACEHOLDER = re.compile(r"(?i)(?:unknown|untitled)(?: title| document)?|section \d+|start")
_OPENING = 3  # paragraphs, among which a page has its title if it has one


def read_epub(archive: Archive, title: str) -> Document:
    rootfile = parse_xml(archive.read(CONTAINER)).find(".//{*}rootfile")
    path = "" if rootfile is None else rootfile.get("full-path", "")
    package = parse_xml(archive.read(path))
    names = _spine(package, path)
    if not _encrypted(archive).isdisjoint(names):
        raise NarrvizError("The book is copy-protected (DRM). Open a copy that is not.")
    pages = html_paragraphs({name: decode(archive.read(name)) for name in names}, _opener(archive))
    titles = dict(_titles(archive, package, path))
    paragraphs = [
        paragraph
        for name, page in zip(names, pages, strict=True)
        for paragraph in _titled(page, _meant(titles.get(name, "")))
    ]
    return typeset(_meant(package.findtext(".//{*}title", "")) or title, paragraphs)


def _meant(title: str) -> str:
    """A title on one line, or nothing if it is one that programs fill in for want of any."""
    title = " ".join(title.split())
    return "" if _PLACEHOLDER.fullmatch(title) else title


def _member(link: str, source: str) -> str:
    """The member of the archive that a link in another one points to."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(source), unquote(link)))


def _opener(archive: Archive) -> Opener:
    """Of the style sheets in the book. One that is elsewhere, or damaged, is taken as empty."""

    @cache
    def sheet(name: str) -> str:
        try:
            return decode(archive.read(name))
        except NarrvizError:
            return ""

    return lambda link, source: (name := _member(link, source), sheet(name))


def _spine(package: Element, path: str) -> list[str]:
    """The members that make up the reading order, each once."""
    members = {
        item.get("id"): _member(item.get("href", ""), path)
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


def _titles(archive: Archive, package: Element, path: str) -> Iterator[tuple[str, str]]:
    """Members and their titles, from the NCX file of EPUB 2 or the navigation page of EPUB 3."""
    for item in package.iterfind("{*}manifest/{*}item"):
        if "ncx" in item.get("media-type", "") or "nav" in item.get("properties", "").split():
            name = _member(item.get("href", ""), path)
            try:
                contents = parse_xml(archive.read(name))
            except NarrvizError:
                return  # the pages can be read without it
            for point in contents.iter("{*}navPoint"):
                if (target := point.find("{*}content")) is not None:
                    yield _member(target.get("src", ""), name), point.findtext("*/{*}text", "")
            for link in contents.iterfind(".//{*}nav[1]//{*}a"):
                yield _member(link.get("href", ""), name), "".join(map(str, link.itertext()))
            return


def _titled(page: list[Paragraph], title: str) -> list[Paragraph]:
    """Many books set a chapter's title as a picture, or as a paragraph like any other."""
    page = list(dropwhile(lambda paragraph: not paragraph.text, page))
    opening = page[:_OPENING]
    if not title or all(paragraph.role is Role.OMITTED for paragraph in opening):
        return page
    if any(paragraph.role is Role.DIVISION or title_rank(paragraph.text) for paragraph in opening):
        return page
    repeated = title_key(page[0].text) == title_key(title)
    return [Paragraph(title, Role.DIVISION, level=1), *(page[1:] if repeated else page)]
