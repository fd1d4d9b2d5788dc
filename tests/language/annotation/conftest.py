from functools import cache

import pytest

from narrviz.language.annotation import annotate
from narrviz.language.reading import read
from narrviz.model.corrections import RoleFix, only
from narrviz.model.document import Kind, Span
from narrviz.model.steps import Cache
from narrviz.readers import read_text, restructure
from narrviz.script import stage


@cache
def prepared(text, kind, roles):
    document = restructure(read_text(text), kind, roles)
    return document, stage(document), read(document.as_read)


class Work:
    """A text and its annotation, read by names and quotations instead of indices and offsets."""

    def __init__(self, text, kind, glossary=(), fixes=(), steps=None):
        self.text, self.kind, self.steps = text, kind, steps or Cache()
        with self.steps.run():
            self.annotation = annotate(
                *prepared(text, kind, only(RoleFix, fixes)), tuple(glossary), tuple(fixes)
            )
        self.entities = {entity.id: entity for entity in self.annotation.entities}

    def edited(self, glossary=(), fixes=()):
        return Work(self.text, self.kind, glossary, fixes, self.steps)

    def span(self, marked):
        """The span of some words, or of the part of them in square brackets."""
        start = self.text.index(marked.replace("[", "").replace("]", ""))
        if "[" in marked:
            return Span(start + marked.index("["), start + marked.index("]") - 1)
        return Span(start, start + len(marked))

    def names(self, entities):
        return " & ".join(self.annotation.entities[entity].name for entity in entities)

    def row(self, marked):
        rows = range(len(self.annotation.mentions))
        return next((row for row in rows if self.annotation.span(row) == self.span(marked)), None)

    def meant(self, marked):
        row = self.row(marked)
        return None if row is None else self.names([self.annotation.mentions.entity[row]])

    @property
    def spoken(self):
        return [self.text[speech.start : speech.end] for speech in self.annotation.speeches]

    @property
    def speakers(self):
        return [self.names(speech.speakers) for speech in self.annotation.speeches]

    @property
    def addressees(self):
        return [self.names(speech.addressees) for speech in self.annotation.speeches]

    @property
    def turns(self):
        return [speech.turn for speech in self.annotation.speeches]


@pytest.fixture(scope="session")
def prose():
    return lambda text: Work(text, Kind.PROSE)


@pytest.fixture(scope="session")
def screenplay():
    return lambda text: Work(text, Kind.SCREENPLAY)
