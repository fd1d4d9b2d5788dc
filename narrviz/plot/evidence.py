"""What each scene offers for telling story lines apart: cast, setting, things and meaning."""

import re
from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from narrviz.model.arrays import BoolArray, Columns, FloatArray, IntArray, add_rows, stretch_at
from narrviz.model.document import Document, Kind
from narrviz.model.entities import Annotation, EntityType, Form, Mentions, Speech
from narrviz.model.reading import Reading
from narrviz.model.scenes import Scene
from narrviz.model.steps import step
from narrviz.plot.outline import Outline, Part
from narrviz.plot.vectors import TINY, directions, members, shares

MOST_ACTORS = 100
MOST_TERMS = 300
WORDS_A_MENTION = 20  # speaking this many words counts like being named once in the narration
STANDING_BY = 0.5  # mentions: the least that someone who is there does
UNPEOPLED = 1e-3  # what a word counts for where nobody is
SLUGS = (r"(?i)CONTINU|MOMENTS", r"\bEXT\b", r"\bINT\b")  # continuous, outside, inside


@dataclass(frozen=True, eq=False)
class Evidence(Columns):
    """Counts, with a row a scene. Columns are whatever comes up in two scenes or more."""

    words: FloatArray
    acting: FloatArray  # by actor who is there: named in the narration, or speaking
    discussed: FloatArray  # by the same actors: named in speech, or while absent
    setting: FloatArray  # by place, and by word of a heading
    things: FloatArray  # by object or place mentioned
    meaning: FloatArray  # the sum of the sentences' vectors
    slugs: FloatArray  # by pattern of SLUGS: whether the heading has it

    def pooled(self, firsts: IntArray) -> Self:
        """The same for the runs of scenes that start at `firsts`."""
        return type(self)(*(np.add.reduceat(getattr(self, f.name), firsts) for f in fields(self)))

    @property
    def prominence(self) -> FloatArray:
        """How much each actor does in the whole work, against the one who does most."""
        done = self.acting.sum(axis=0)
        return done / done.max(initial=TINY)

    def line_weights(self, labels: IntArray) -> FloatArray:
        """Each line's words. Those of a scene count for more, the more prominent its cast is."""
        cast = shares(self.acting) @ np.sqrt(self.prominence)
        return np.bincount(labels, self.words * (cast + UNPEOPLED)).astype(float)

    def shared_cast(self, labels: IntArray) -> FloatArray:
        """For each two lines, the share of what is done in them that the same actors do."""
        casts = shares(members(labels, int(labels.max()) + 1).T @ self.acting)
        return np.minimum(casts, casts[:, None]).sum(axis=2)

    def views(self) -> dict[str, FloatArray]:
        """Unit vectors to compare scenes by. What is rare counts for more."""
        cast, setting, things = np.log1p(self.acting), np.sign(self.setting), np.log1p(self.things)
        meaning = directions(self.meaning)
        return {
            "cast": directions(cast * np.sqrt(rarity(cast))),
            "setting": directions(setting * rarity(setting)),
            "things": directions(things * rarity(things)),
            "meaning": directions(meaning - meaning.mean(axis=0)),
        }


def rarity(table: FloatArray) -> FloatArray:
    """Each column's inverse document frequency."""
    return -np.log(0.01 + 0.9 * np.sign(table).mean(axis=0))


def find_evidence(
    document: Document,
    reading: Reading,
    annotation: Annotation,
    scenes: tuple[Scene, ...],
    outline: Outline,
) -> Evidence:
    # In prose a title is made from entities' names, which are the user's to change.
    headings = tuple("" if document.kind is Kind.PROSE else scene.title for scene in scenes)
    is_actor = np.array([entity.type is EntityType.ACTOR for entity in annotation.entities], bool)
    meaning = _sum_meanings(outline.starts, reading.sentences, reading.meanings)
    return _gather(outline, headings, annotation.mentions, annotation.speeches, is_actor, meaning)


@step("Gathering what scenes share")
def _gather(
    outline: Outline,
    headings: tuple[str, ...],
    mentions: Mentions,
    speeches: tuple[Speech, ...],
    is_actor: BoolArray,
    meaning: FloatArray,
) -> Evidence:
    count, scene, entity = len(outline), outline.scenes_at(mentions.start), mentions.entity
    named = _is_named(mentions)
    person, thing = named & is_actor[entity], named & ~is_actor[entity]
    told, said = person & ~mentions.spoken, person & mentions.spoken
    rows = [(s.start, actor, s.words) for s in speeches if not s.voice_over for actor in s.speakers]
    offset, speaker, words = np.array(rows, int).reshape(-1, 3).T

    acts = np.r_[scene[told], outline.scenes_at(offset)]
    actor = np.r_[entity[told], speaker]
    weight = np.r_[np.ones(told.sum()), words / WORDS_A_MENTION]
    actors = recurring(acts, actor, MOST_ACTORS)
    acting = tally(count, acts, actor, actors, weight)
    there = outline.part == Part.PRESENT
    present = tally(count, outline.scene[there], outline.entity[there], actors)
    return Evidence(
        words=outline.words.astype(np.float32) + 1,
        acting=np.maximum(acting, STANDING_BY) * present,
        discussed=tally(count, scene[said], entity[said], actors) + acting * (1 - present),
        setting=_terms(count, *_settings(outline, headings)),
        things=_terms(count, scene[thing], entity[thing]),
        meaning=meaning,
        slugs=np.array([[bool(re.search(s, h)) for s in SLUGS] for h in headings], np.float32),
    )


def _is_named(mentions: Mentions) -> BoolArray:
    return np.asarray((mentions.form == Form.NAME) | (mentions.form == Form.DESCRIPTION))


def renown(annotation: Annotation) -> IntArray:
    """How often each entity is named in speech."""
    mentions = annotation.mentions
    said = mentions.entity[_is_named(mentions) & mentions.spoken]
    return np.bincount(said, minlength=len(annotation.entities))


@step("Gathering what scenes share")
def _sum_meanings(starts: IntArray, sentences: IntArray, meanings: FloatArray) -> FloatArray:
    """For the scenes that begin at `starts`, their sentences' vectors, the long ones weightier."""
    vectors = meanings.astype(np.float32)
    vectors -= vectors.sum(axis=0) / max(len(vectors), 1)
    vectors *= np.sqrt(np.diff(sentences), dtype=np.float32)
    sums = np.zeros((len(starts), meanings.shape[1]), np.float32)
    add_rows(sums, stretch_at(starts, sentences[:, 0]), vectors)
    return sums


def _settings(outline: Outline, headings: tuple[str, ...]) -> tuple[IntArray, IntArray]:
    """Pairs of a scene and a term: its place, and each word of its heading."""
    placed = outline.part == Part.SETTING
    pairs = list(zip(outline.scene[placed].tolist(), outline.entity[placed].tolist(), strict=True))
    for scene, heading in enumerate(headings):
        pairs += [(scene, word) for word in re.findall(r"[^\W\d]{3,}", heading.casefold())]
    terms: dict[object, int] = {}
    numbered = [(scene, terms.setdefault(term, len(terms))) for scene, term in pairs]
    scenes, numbers = np.array(numbered, int).reshape(-1, 2).T
    return scenes, numbers


def _terms(count: int, scene: IntArray, term: IntArray) -> FloatArray:
    return tally(count, scene, term, recurring(scene, term, MOST_TERMS))


def recurring(scene: IntArray, term: IntArray, most: int) -> IntArray:
    """The terms that are in the most scenes, if in more than one."""
    width = int(term.max(initial=0)) + 1
    spread = np.bincount(np.unique(scene * width + term) % width)
    commonest = np.argsort(-spread, kind="stable")[:most]
    return commonest[spread[commonest] > 1]


def tally(
    count: int, scene: IntArray, term: IntArray, terms: IntArray, weight: FloatArray | None = None
) -> FloatArray:
    """How often each of `terms` comes up in each of `count` scenes."""
    width = len(terms) + 1  # the last column takes all other terms
    column = np.full(max(term.max(initial=0), terms.max(initial=0)) + 1, width - 1)
    column[terms] = np.arange(len(terms))
    table = np.bincount(scene * width + column[term], weight, count * width)
    return table.reshape(count, width)[:, :-1].astype(np.float32)
