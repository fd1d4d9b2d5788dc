"""Which of our entities is which of a reference's, going by their names."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from narrviz.model.arrays import FloatArray
from narrviz.model.entities import Entity

# The signs that a found entity is a reference one. Each outweighs all those after it.
SAME_NAME, SAME_WORDINGS, SAME_LAST_WORD = 4, 2, 1
_DETERMINER = re.compile(r"^(?:the|an?|his|her|their|my) ")


def pair_up(table: FloatArray) -> list[tuple[int, int]]:
    """The rows and columns, each used once, whose cells have the largest sum; none with a 0."""
    from scipy.optimize import linear_sum_assignment

    rows, columns = linear_sum_assignment(table, maximize=True)
    return [(int(i), int(j)) for i, j in zip(rows, columns, strict=True) if table[i, j]]


def match_entities(reference: Sequence[Entity], found: Mapping[int, Entity]) -> dict[int, int]:
    """For each of some found entities, the reference entity that it is by type and names, if any.

    No reference entity is matched twice.
    """
    keys = list(found)
    return {keys[row]: column for row, column in pair_up(likeness(reference, list(found.values())))}


def likeness(reference: Sequence[Entity], found: Sequence[Entity]) -> FloatArray:
    """A row for each found entity: how strongly its names say that it is each reference entity.

    The best evidence is that the reference knows its name, then half of its wordings, then the
    last word of its name.
    """
    known = [set(_wordings(entity)) for entity in reference]
    ending_in: dict[str, set[int]] = defaultdict(set)
    for column, wordings in enumerate(known):
        for wording in wordings:
            ending_in[_last_word(wording)].add(column)

    table = np.zeros((len(found), len(reference)))
    for row, entity in enumerate(found):
        own = _wordings(entity)
        for column in {column for wording in own for column in ending_in[_last_word(wording)]}:
            if reference[column].type is entity.type:
                table[row, column] = (
                    SAME_NAME * (own[0] in known[column])
                    + SAME_WORDINGS * (2 * len(known[column].intersection(own)) >= len(own))
                    + SAME_LAST_WORD * (column in ending_in[_last_word(own[0])])
                )
    return table


def _wordings(entity: Entity) -> list[str]:
    """Its name and then its aliases, without case, punctuation or determiner."""
    spaced = (re.sub(r"\W+", " ", name.lower()).strip() for name in (entity.name, *entity.aliases))
    return list(dict.fromkeys(_DETERMINER.sub("", name) for name in spaced if name))


def _last_word(wording: str) -> str:
    return wording.rpartition(" ")[2]
