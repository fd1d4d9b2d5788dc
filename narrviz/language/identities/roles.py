"""People known by a recurring description: "the man", "the dog", "the general".

Like a name, such a description is first taken to mean one person throughout a stretch. Whether
that is someone known otherwise is decided afterwards, on the evidence of all its uses.
"""

from collections import defaultdict

import numpy as np

from narrviz.language import lexicon
from narrviz.language.identities.descriptions import describe
from narrviz.language.identities.mentions import (
    Assignment,
    Mentions,
    Referent,
    genders_agree,
    likely_gender,
)
from narrviz.model.entities import EntityType, Form
from narrviz.model.reading import Gender

LONGEST_SILENCE = 200  # sentences, after which "the man" is another man
LEAST_AFFINITY = 0.4  # the summed probability of the links that make two one...
AFFINITY_A_USE = 0.05  # ...and how much more it takes for each use of a role
MOST_CLASHES = 0.15  # the share of the rarer one's uses that may be in a sentence with the other
_SAME_WORDS = 0.8

Affinities = dict[tuple[Referent, Referent], float]


def assign_roles(mentions: Mentions, assignment: Assignment) -> dict[Referent, list[int]]:
    """Each role, with its rows."""
    sentence: list[int] = mentions.sentence.tolist()
    runs: defaultdict[tuple[str, ...], list[list[int]]] = defaultdict(list)
    for row in mentions.actors(Form.NAME, Form.DESCRIPTION):
        description = describe(mentions.wording[row])
        if description.definite and not assignment.referent[row]:
            earlier = runs[description.words]
            if not earlier or sentence[row] - sentence[earlier[-1][-1]] > LONGEST_SILENCE:
                earlier.append([])
            earlier[-1].append(row)

    roles = {}
    for rows in (run for each in runs.values() for run in each if len(run) > 1):
        gender = describe(mentions.wording[rows[0]]).gender
        if gender is Gender.UNKNOWN:
            gender = likely_gender(mentions.reading.gender[rows].sum(axis=0, dtype=np.float32))
        role = Referent(EntityType.ACTOR, gender, recurs=True)
        roles[role] = rows
        for row in rows:
            assignment.give(row, role, _SAME_WORDS)
    return roles


def join_roles(
    mentions: Mentions, assignment: Assignment, roles: dict[Referent, list[int]], links: Affinities
) -> None:
    """Merge a role into the person, or other role, that its uses are most strongly linked with."""
    voice: list[int] = mentions.voice.tolist()
    voices: defaultdict[Referent, set[int]] = defaultdict(set)
    titled: defaultdict[str, dict[Referent, list[int]]] = defaultdict(lambda: defaultdict(list))
    for row in mentions.actors(Form.NAME, Form.DESCRIPTION):
        if (referent := assignment.referent[row]) and not referent.is_stranger:
            voices[referent].add(voice[row])
            wording = mentions.wording[row]
            for word in wording.folded[: wording.head] if referent.name else ():
                titled[lexicon.title(word)][referent].append(row)

    affinities = defaultdict(float, links)
    for role, rows in roles.items():  # "the general" is General Zaroff, if no other is about
        bearers = titled[lexicon.title(mentions.wording[rows[0]].noun)]
        near = [who for who, own in bearers.items() if _overlap(mentions, own, rows)]
        if len(near) == 1:
            affinities[role, near[0]] += 1 + 2 * AFFINITY_A_USE * len(rows)

    for pair, affinity in sorted(affinities.items(), key=lambda item: -item[1]):
        uses = sum(len(roles.get(referent, ())) for referent in pair)
        fewer = min(len(voices[referent]) for referent in pair)
        absorbed, kept = sorted((referent.resolved() for referent in pair), key=lambda r: r.name)
        if (
            affinity >= LEAST_AFFINITY + AFFINITY_A_USE * uses
            and absorbed is not kept
            and not absorbed.name
            and genders_agree(absorbed.gender, kept.gender)
            and len(voices[absorbed] & voices[kept]) <= MOST_CLASHES * fewer
        ):
            absorbed.merged_into = kept
            voices[kept] |= voices[absorbed]


def _overlap(mentions: Mentions, rows: list[int], run: list[int]) -> bool:
    """Whether any of some rows is within a run of others, or not long before or after it."""
    first, last = mentions.sentence[[run[0], run[-1]]]
    start, end = mentions.sentence[rows].searchsorted(
        [first - LONGEST_SILENCE, last + LONGEST_SILENCE]
    )
    return bool(start < end)
