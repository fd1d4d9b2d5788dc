"""Follow pronouns and descriptions back to the people that they mean, in reading order.

A mention inherits its antecedents' doubts as well as their entities, so that one close call does
not decide a whole run of pronouns.
"""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from narrviz.language import lexicon
from narrviz.language.identities.descriptions import Description, describe
from narrviz.language.identities.kinship import Kin
from narrviz.language.identities.mentions import Assignment, Mentions, Referent, genders_agree
from narrviz.language.identities.roles import Affinities
from narrviz.language.reading.pairs import PARTICIPANT_PRONOUNS
from narrviz.model.entities import EntityType, Form
from narrviz.model.reading import Gender

SPOKEN_ANTECEDENT = 0.02  # the weight, in narration, of someone who was only spoken of
NEW_HE_OR_SHE = 0.02  # the weight of "nobody so far": a stranger is seldom brought in as "he"
NEW_DESCRIPTION = 2.0  # and of "nobody so far" for a description
USUAL_RELATIVE = 0.4  # added for whom "her mother" has mostly meant, with the same "her"
PRESUMED_RELATIVE = 3.0  # and for whom the family's titles make it out to be
INTRODUCED = 0.3  # the probability at which a stranger takes the name that follows
PROMINENCE = 0.2  # the power of its mentions so far by which an entity is favoured...
WELL_KNOWN = 50  # ...up to this many
LEAST_SHARE = 0.03  # of a mention, that is passed on to those which follow it
LIKELY_PARENT = 0.25  # of the weight of the likeliest antecedent that means the same
JUST_MENTIONED = 3  # rows
SURE_GENDER = 0.9
NEGLIGIBLE = 0.001
_PERSONAL = (Gender.MALE, Gender.FEMALE)

Shares = dict[Referent, float]


class _Antecedents:
    """Each mention's antecedents that count, as plain lists, which are quicker to walk."""

    def __init__(self, mentions: Mentions) -> None:
        rows, weights = mentions.reading.antecedents, mentions.reading.likelihoods.astype(float)
        counted = weights >= NEGLIGIBLE
        weights[mentions.spoken[rows] & ~mentions.spoken[:, None]] *= SPOKEN_ANTECEDENT
        self._rows: list[int] = rows[counted].tolist()
        self._weights: list[float] = weights[counted].tolist()
        self._edges: list[int] = [0, *counted.sum(axis=1).cumsum().tolist()]

    def of(self, row: int) -> Iterable[tuple[int, float]]:
        """Earlier rows with their weights, likeliest first."""
        first, last = self._edges[row], self._edges[row + 1]
        return zip(self._rows[first:last], self._weights[first:last], strict=True)


class Chains:
    def __init__(self, mentions: Mentions, assignment: Assignment, kin: Kin) -> None:
        reading = mentions.reading
        self._mentions, self._assignment, self._kin = mentions, assignment, kin
        self._antecedents = _Antecedents(mentions)
        self._novelty: list[float] = reading.novelty.tolist()
        self._voice: list[int] = mentions.voice.tolist()
        sure = reading.gender.max(axis=1) > SURE_GENDER
        self._gender: list[int] = np.where(
            sure, reading.gender.argmax(axis=1), Gender.UNKNOWN
        ).tolist()
        self._shares: list[Shares] = [{}] * len(mentions)
        self._relatives: defaultdict[tuple[Referent, str], dict[Referent, int]] = defaultdict(dict)
        self._followers: defaultdict[Referent, int] = defaultdict(int)
        self._links: Affinities = {}

    def follow(self) -> Affinities:
        """Assign what is unassigned, and tell how strongly names and roles link to one another."""
        is_pronoun: list[bool] = (self._mentions.reading.form == Form.PRONOUN).tolist()
        for row in self._mentions.actors(*Form):
            wording = self._mentions.wording[row]
            if wording.noun in PARTICIPANT_PRONOUNS:
                continue
            if referent := self._assignment.referent[row]:
                self._known(row, referent)
            elif is_pronoun[row]:
                self._pronoun(row, lexicon.PRONOUNS.get(wording.noun, Gender.UNKNOWN))
            else:
                self._description(row, describe(wording))
        return self._links

    def _known(self, row: int, known: Referent) -> None:
        """A name or a role takes over the stranger whom it follows: "A girl came in. Orla sat."."""
        self._shares[row] = {known: 1}
        totals = self._weigh(row, known.gender)
        whole = sum(totals.values()) + self._novelty[row]
        totals.pop(known, None)
        for other, total in totals.items():
            if not other.is_stranger:
                pair = (other, known) if (other, known) in self._links else (known, other)
                self._links[pair] = self._links.get(pair, 0) + total
            elif total > INTRODUCED * whole:
                other.merged_into = known

    def _pronoun(self, row: int, gender: Gender) -> None:
        personal = gender in _PERSONAL
        if gender is Gender.NEUTER:  # "it" may be an animal of either sex
            gender = Gender.UNKNOWN
        none = self._novelty[row] * (NEW_HE_OR_SHE if personal else 1)
        referent = self._settle(row, self._weigh(row, gender), none)
        if referent is None:
            if personal:
                self._begin(row, gender)
        elif referent.is_stranger and referent.gender is Gender.UNKNOWN:
            referent.gender = gender

    def _description(self, row: int, description: Description) -> None:
        gender = description.gender
        if gender is Gender.UNKNOWN:
            gender = Gender(self._gender[row])
        totals = self._weigh(row, gender)
        owner = self._assignment.owner(self._mentions, row)
        meant = self._relatives[owner, description.noun] if owner else {}
        if owner and (presumed := self._kin.get((owner, description.noun))):
            totals[presumed] = totals.get(presumed, 0) + PRESUMED_RELATIVE
        if meant:
            usual = max(meant, key=meant.__getitem__).resolved()
            totals[usual] = totals.get(usual, 0) + USUAL_RELATIVE
        for other in self._others(row, description, totals):
            totals.pop(other, None)
        referent = self._settle(row, totals, (self._novelty[row] + NEGLIGIBLE) * NEW_DESCRIPTION)
        if referent or not (description.vague or description.noun in lexicon.ADDRESSES):
            referent = referent or self._begin(row, gender)
            meant[referent] = meant.get(referent, 0) + 1

    def _others(self, row: int, description: Description, totals: Shares) -> list[Referent]:
        """Whom "her mother" cannot mean: a Miss, or anyone whom the sentence has just mentioned."""
        is_mother = description.noun in lexicon.MOTHERS
        others = [who for who in totals if who.unmarried] if is_mother else []
        if description.owned:
            for earlier in range(max(row - JUST_MENTIONED, 0), row):
                who = self._assignment.referent[earlier]
                if who and self._voice[earlier] == self._voice[row]:
                    others.append(who.resolved())
        return others

    def _weigh(self, row: int, gender: Gender) -> Shares:
        """How much of the probability of a mention's antecedents falls to each entity that fits."""
        totals: Shares = {}
        for earlier, weight in self._antecedents.of(row):
            for referent, share in self._shares[earlier].items():
                if referent.merged_into:
                    referent = referent.resolved()
                totals[referent] = totals.get(referent, 0) + weight * share
        if gender is Gender.UNKNOWN:
            return totals
        return {who: total for who, total in totals.items() if genders_agree(gender, who.gender)}

    def _settle(self, row: int, totals: Shares, none: float) -> Referent | None:
        """Give a mention to the likeliest entity, if that is likelier than none."""
        for who in totals:
            totals[who] *= (1 + self._followers[who]) ** PROMINENCE
        best = max(totals, key=totals.__getitem__, default=None)
        if best is None or totals[best] <= none:
            return None
        whole = sum(totals.values())
        self._shares[row] = {who: t / whole for who, t in totals.items() if t > LEAST_SHARE * whole}
        self._assignment.give(row, best, totals[best] / (whole + none), self._parent(row, best))
        self._followers[best] = min(self._followers[best] + 1, WELL_KNOWN)
        return best

    def _parent(self, row: int, referent: Referent) -> int:
        """The nearest likely antecedent, so that a correction passes along a run of pronouns."""
        parent, least = -1, 0.0
        for earlier, weight in self._antecedents.of(row):
            if earlier > parent and weight >= least:
                own = self._assignment.referent[earlier]
                if own and own.resolved() is referent:
                    parent, least = earlier, max(least, LIKELY_PARENT * weight)
        return parent

    def _begin(self, row: int, gender: Gender) -> Referent:
        referent = Referent(EntityType.ACTOR, gender)
        self._shares[row] = {referent: 1}
        self._assignment.give(row, referent, self._novelty[row])
        return referent
