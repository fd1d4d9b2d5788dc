"""Variations on a labelled work, which teach what the corpora show too seldom."""

from dataclasses import fields, replace

import numpy as np

from narrviz.language.speakers.layout import Meanings, lay_out
from narrviz.language.tokens import Tokens
from narrviz.model.arrays import IntArray
from training.speakers.works import UNLABELLED, Work

_EXCERPT_SIZES = (7, 13.5)  # the least and most tokens, as powers of two
_SHORT_TAG = 8  # tokens
_RUN = 60  # turns; in one run of three, short tags go even where they were needed


def in_excerpts(work: Work, random: np.random.Generator) -> Work:
    """The work as a row of short stories, each with entities of its own.

    A novel says much of its characters, and the network must also do without that.
    """
    cuts = np.cumsum(2 ** random.uniform(*_EXCERPT_SIZES, len(work.tokens.word) // 200))
    cuts = cuts[cuts < len(work.tokens.word)]
    count, excerpts = len(work.genders), len(cuts) + 1

    def local(entity: IntArray, token: IntArray) -> IntArray:
        return np.where(entity < 0, entity, entity + count * cuts.searchsorted(token))

    return replace(
        work,
        meanings=replace(
            work.meanings, entity=local(work.meanings.entity, np.append(work.people.first, 0))
        ),
        genders=np.tile(work.genders, excerpts),
        character=np.append(np.tile(work.character[:-1], excerpts), UNLABELLED),
        chief=local(work.chief, work.layout.first),
    )


def with_fewer_tags(work: Work, random: np.random.Generator) -> Work:
    """The work without most of the tags that an author could have spared: those of paragraphs
    that hold little other narration, and whose speaker spoke two turns before."""
    tokens, people, layout = work.tokens, work.people, work.layout
    narration = work.quotes.turn_at(tokens.start) < 0
    block = tokens.block[layout.first]
    short = np.bincount(tokens.block[:-1], narration[:-1])[block] <= _SHORT_TAG
    expected = (work.speaker == np.roll(work.speaker, 2)) | (np.arange(len(block)) // _RUN % 3 == 0)
    bared = block[short & expected & (random.random(len(block)) < 0.9)]
    kept = ~(narration & np.isin(tokens.block, bared))

    columns = (getattr(tokens, field.name)[kept] for field in fields(tokens)[:-1])
    tokens = Tokens(*columns, vocabulary=tokens.vocabulary)
    rows, moved = np.flatnonzero(kept[people.first]), kept.cumsum() - 1
    people = type(people)(*(getattr(people, field.name)[rows] for field in fields(people)))
    people = replace(people, first=moved[people.first], last=moved[people.last])
    meanings = Meanings(*(getattr(work.meanings, f.name)[[*rows, -1]] for f in fields(Meanings)))
    layout = lay_out(tokens, work.quotes, people)
    return replace(work, tokens=tokens, people=people, meanings=meanings, layout=layout)
