"""TEI P5: plays as DraCor encodes them, and prose."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby

from narrviz.model.document import Block, Document, Kind, Role
from narrviz.readers.conventions import LONGEST_LABEL, NUMBERED_SCENE
from narrviz.readers.formats.containers import Element, check_paragraphs, local_name
from narrviz.readers.formats.paragraphs import RULE, Paragraph, Typesetter, is_script
from narrviz.readers.formats.typeset import typeset
from narrviz.readers.plain.matter import BACK_MATTER, FRONT_MATTER, NOTES
from narrviz.readers.spelling import well_cased

_ID = "{http://www.w3.org/XML/1998/namespace}id"
_PARAGRAPHS = ("p", "l", "ab", "head", "stage", "item", "label", "salute", "signed", "titlePart")
_UNREAD = frozenset(["teiHeader", "standOff", "note", "fw", "figure", "del", "rdg", "speaker"])
_LONGEST_NAME = 5  # words; the header describes some minor parts instead of naming them
_UNCHOSEN = frozenset(("sic", "orig", "abbr"))
_NOT_STORY = frozenset(("dedication", "titlepage", "title_page", "contents", "notes", "liminal"))


def read_tei(root: Element, title: str) -> Document:
    check_paragraphs(root, "sp", *_PARAGRAPHS)
    named = root.find(".//{*}titleStmt/{*}title")
    title = title if named is None else _words(named) or title
    paragraphs = list(_Walk(root).paragraphs(root, depth=0, matter=""))
    if not is_script(paragraphs):
        prose = [p._replace(role=None) if p.role is Role.CUE else p for p in paragraphs]
        return typeset(title, [p for p in prose if p.text])
    setter = Typesetter()
    for paragraph in paragraphs:
        if paragraph.text:
            in_speech = paragraph.role in (Role.DIALOGUE, Role.PARENTHETICAL, Role.CAST)
            setter.add(paragraph, "\n" if in_speech else "\n\n")
    return Document(title, Kind.PLAY, setter.text, tuple(_joined(setter.blocks)))


def _joined(blocks: list[Block]) -> Iterator[Block]:
    """The blocks, with lines of dialogue that follow each other as one."""
    for role, group in groupby(blocks, key=lambda block: block.role):
        run = list(group)
        yield from [run[0]._replace(end=run[-1].end)] if role is Role.DIALOGUE else run


class _Walk:
    def __init__(self, root: Element) -> None:
        self.names = _names(root)

    def paragraphs(self, element: Element, depth: int, matter: str) -> Iterator[Paragraph]:
        """`depth` counts the divisions around it. `matter` is what they are, unless story."""
        tag = local_name(element)
        if tag == "castItem" or (tag == "label" and matter == FRONT_MATTER):
            yield Paragraph(_cast_entry(element), Role.CAST)
        elif tag == "note":
            yield Paragraph(_words(element), Role.OMITTED, label=NOTES)
        elif tag == "sp":
            yield from self._speech(element)
        elif tag == "milestone" and element.get("unit") not in ("page", "line", "ftln"):
            yield Paragraph(RULE, Role.BREAK)
        elif tag in _PARAGRAPHS or (tag == "lg" and element.find(".//{*}sp") is None):
            yield from _paragraph(element, matter)
        elif tag not in _UNREAD:
            yield from self._container(element, tag, depth, matter)

    def _container(
        self, element: Element, tag: str, depth: int, matter: str
    ) -> Iterator[Paragraph]:
        kind = element.get("type", "").lower()
        if tag in ("front", "back") or kind in _NOT_STORY:
            matter = BACK_MATTER if tag == "back" else matter or FRONT_MATTER
        if tag.startswith("div") and element.find("{*}sp") is not None:
            matter = ""
        children = list(element)
        if tag.startswith("div") and not matter and not _is_whole_play(element):
            heads = [child for child in children if local_name(child) == "head"]
            children = [child for child in children if local_name(child) != "head"]
            depth += 1
            yield _title(" ".join(map(_words, heads)), kind, element.get("n", ""), depth)
        for child in children:
            yield from self.paragraphs(child, depth, matter)

    def _speech(self, element: Element) -> Iterator[Paragraph]:
        who = [self.names[key] for key in _keys(element) if key in self.names]
        speaker = element.find("{*}speaker")
        cue = "" if speaker is None else _words(speaker)
        yield Paragraph(cue or " and ".join(who).upper() or "[?]", Role.CUE, label="\n".join(who))
        for is_direction, pieces in groupby(_pieces(element), key=lambda piece: piece[0]):
            if words := _tidy("".join(text for _, text in pieces)):
                role = Role.PARENTHETICAL if is_direction else Role.DIALOGUE
                yield Paragraph(_bracketed(words) if is_direction else words, role)


def _is_whole_play(division: Element) -> bool:
    return division.get("type") == "play" and division.find("{*}div") is not None


def _title(head: str, kind: str, number: str, depth: int) -> Paragraph:
    numbered = f"{kind.title()} {number}".strip()
    if kind in ("scene", "configuration") or NUMBERED_SCENE.match(head):
        if head and number and not NUMBERED_SCENE.match(head):
            head = f"Scene {number}. {head}"
        return Paragraph(head or f"Scene {number}".strip(), Role.HEADING)
    untitled = numbered if kind in ("act", "chapter", "part", "book") else ""
    return Paragraph(head or untitled, Role.DIVISION, depth)


def _paragraph(element: Element, matter: str) -> Iterator[Paragraph]:
    words = _tidy("".join(text for _, text in _pieces(element)))
    if matter:
        yield Paragraph(words, Role.OMITTED, label=matter)
    else:
        is_direction = local_name(element) == "stage" and words
        yield Paragraph(_bracketed(words) if is_direction else words, Role.ACTION)
    for note in element.iterfind(".//{*}note"):
        yield Paragraph(_words(note), Role.OMITTED, label=NOTES)


def _pieces(element: Element, in_stage: bool = False) -> Iterator[tuple[bool, str]]:
    """The text inside an element, and whether each piece is a stage direction."""
    yield in_stage, re.sub(r"\s+", " ", element.text or "")
    for child in element:
        tag = local_name(child)
        if tag == "lb":
            yield in_stage, "" if child.get("break") == "no" else " "
        elif tag not in _UNREAD and not (tag in _UNCHOSEN and local_name(element) == "choice"):
            yield from _pieces(child, in_stage or tag == "stage")
            if tag in ("l", "p", "ab"):
                yield in_stage, "\n"
        yield in_stage, re.sub(r"\s+", " ", child.tail or "")


def _tidy(text: str) -> str:
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))


def _words(element: Element) -> str:
    return " ".join("".join(text for _, text in _pieces(element)).split())


def _bracketed(direction: str) -> str:
    return direction if direction[0] in "[(" else f"[{direction.lstrip(', ')}]"


def _cast_entry(element: Element) -> str:
    role, description = element.find("{*}role"), element.find("{*}roleDesc")
    if role is None or description is None:
        return _words(element)
    return f"{_words(role).rstrip(',')}, {_words(description)}"


def _keys(speech: Element) -> list[str]:
    return [key.lstrip("#") for key in speech.get("who", "").split()]


def _names(root: Element) -> dict[str, str]:
    """A name of its own for each id that speaks: the header's, or else its usual cue."""
    declared = {
        person.get(_ID): _words(person[0])[:LONGEST_LABEL]
        for person in root.iter("{*}person", "{*}personGrp")
        if len(person)
    }
    cues: dict[str, Counter[str]] = defaultdict(Counter)
    for speech in root.iter("{*}sp"):
        keys, speaker = _keys(speech), speech.find("{*}speaker")
        alone = [] if speaker is None or len(keys) > 1 else [_words(speaker).strip(".:")]
        for key in keys:
            cues[key].update(alone)
    names: dict[str, str] = {}
    taken: Counter[str] = Counter()
    for key, written in cues.items():
        name = declared.get(key, "")
        if name == key or not name[:1].isupper() or len(name.split()) > _LONGEST_NAME:
            usual = max(written, key=written.__getitem__, default=re.split(r"[._]", key)[0])
            name = well_cased(usual[:LONGEST_LABEL]) or "?"
        taken[name] += 1
        names[key] = name if taken[name] == 1 else f"{name} ({taken[name]})"
    return names
