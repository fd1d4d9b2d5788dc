"""What the language model found in a text, and whom it takes each mention to mean."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from enum import IntEnum
from typing import Any, NamedTuple, Self

import msgspec
import numpy as np
from numpy.typing import NDArray

from narrviz.model.arrays import Columns, FloatArray, IntArray
from narrviz.model.entities import EntityType

TYPES = tuple(EntityType)  # what a number in a `type` column stands for
_WHO = "identities-"  # before the names of their columns, among a reading's

Arrays = dict[str, NDArray[Any]]


class Gender(IntEnum):
    """Which pronouns fit."""

    MALE = 0
    FEMALE = 1
    PLURAL = 2
    NEUTER = 3
    UNKNOWN = 4


class Identity(NamedTuple):
    name: str  # as it should be shown: "Elizabeth Bennet", "The dog", "Marjorie's room"
    type: EntityType
    gender: Gender
    narrator: bool = False


@dataclass(frozen=True, eq=False)
class Identities(Columns):
    """The entities of a whole work, and one row a mention.

    Rows are sorted by start; of two that start together, the longer comes first. No two have the
    same span. "I" in speech, "you", "we" and pronouns that fit nobody have the entity -1. So have
    forms of address ("sir"), and no other names or descriptions.
    """

    entities: tuple[Identity, ...]
    start: IntArray
    end: IntArray
    form: IntArray  # Form
    entity: IntArray  # into `entities`, or -1
    parent: IntArray  # the row that this one's entity was taken from, or -1; there are no cycles
    confidence: FloatArray
    likely_merges: tuple[tuple[int, int], ...] = ()  # (kept, absorbed): perhaps one, left as two
    source: str = ""  # a fingerprint of all that they were made from

    def to_arrays(self) -> Arrays:
        entities = np.frombuffer(msgspec.json.encode(self.entities), np.uint8)
        return _columns(self, but="entities") | {"entities": entities}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        values = _values(cls, arrays, but="entities")
        values["source"] = str(values["source"])
        values["likely_merges"] = tuple(map(tuple, values["likely_merges"].tolist()))
        entities = msgspec.json.decode(arrays["entities"].tobytes(), type=tuple[Identity, ...])
        return cls(entities, **values)


@dataclass(frozen=True, eq=False)
class Reading(Columns):
    """The slow step's result. It covers prose, action, dialogue and parentheticals, but no cues."""

    model: str  # a fingerprint of the weights, or the name of the spaCy pipeline
    source: str  # a fingerprint of the text that was read
    notices: tuple[str, ...]

    # One row a sentence.
    sentences: IntArray  # start, end
    meanings: FloatArray  # float16 of unit length; with a spaCy pipeline, one column of zeros

    # One row a mention, in the order of their head words. Mentions may nest.
    span: IntArray  # start, end
    head: IntArray  # start, end
    type: IntArray  # into TYPES; a name has the same one throughout
    form: IntArray  # Form
    certainty: FloatArray  # that it is a mention
    gender: FloatArray  # the probabilities of male, female and plural
    antecedents: IntArray  # earlier rows, likeliest first; -1 where there are no more
    likelihoods: FloatArray  # of each of those
    novelty: FloatArray  # the probability that it has no antecedent nearby

    # What a later reading needs to borrow the windows that have not changed.
    window_keys: IntArray
    window_ends: IntArray  # one row a window: the mention and sentence rows after its last
    words: IntArray  # one row a mention: its first, head and last word, counted in its window
    local_type: IntArray  # one row a mention: its type, going by its window alone
    vectors: IntArray  # one row a mention: what the linker compares

    identities: Identities | None = None  # once they have been worked out

    def to_arrays(self) -> Arrays:
        """For `np.savez`, with no pickled objects."""
        identities = self.identities.to_arrays() if self.identities else {}
        return _columns(self, but="identities") | {_WHO + k: v for k, v in identities.items()}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> Self:
        """Raises KeyError if a column is missing."""
        values = _values(cls, arrays, but="identities")
        values["model"], values["source"] = str(values["model"]), str(values["source"])
        values["notices"] = tuple(map(str, values["notices"]))
        who = {name.removeprefix(_WHO): arrays[name] for name in arrays if name.startswith(_WHO)}
        return cls(**values, identities=Identities.from_arrays(who) if who else None)


def _columns(table: Columns, but: str) -> Arrays:
    return {f.name: np.asarray(getattr(table, f.name)) for f in fields(table) if f.name != but}


def _values(kind: type[Columns], arrays: Mapping[str, NDArray[Any]], but: str) -> dict[str, Any]:
    return {f.name: arrays[f.name] for f in fields(kind) if f.name != but}
