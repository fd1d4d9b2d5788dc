"""Follow pronouns and descriptions back to the people that they mean, in reading order.

A mention inherits its antecedents' doubts as well as their entities, so that one close call does
not decide a whole run of pronouns.
"""

from collections import Counter, defaultdict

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
PROMINENCE = 0.2  # the power of its mentions so far, up to 50, by which an entity is favoured
SURE_GENDER = 0.9
NEGLIGIBLE = 0.001

Shares = dict[Referent, float]


class Chains:
    def __init__(self, mentions: Mentions, assignment: Assignment, kin: Kin) -> None:
        reading = mentions.reading
        self._mentions, self._assignment, self._kin = mentions, assignment, kin
        self._antecedents, self._likelihoods = reading.antecedents, reading.likelihoods
        self._novelty: list[float] = reading.novelty.tolist()
        self._spoken: list[bool] = mentions.spoken.tolist()
        self._voice: list[int] = mentions.voice.tolist()
        sure = reading.gender.max(axis=1) > SURE_GENDER
        self._gender: list[int] = np.where(
            sure, reading.gender.argmax(axis=1), Gender.UNKNOWN
        ).tolist()
        self._shares: list[Shares] = [{}] * len(self._spoken)
        self._relatives: defaultdict[object, Counter[Referent]] = defaultdict(Counter)
        self._followers: Counter[Referent] = Counter()
        self._links: Affinities = {}

    def follow(self) -> Affinities:
        """Assign what is unassigned, and tell how strongly names and roles link to one another."""
        forms: list[int] = self._mentions.reading.form.tolist()
        for row in self._mentions.actors(*Form):
            wording = self._mentions.wording[row]
            if wording.noun in PARTICIPANT_PRONOUNS:
                continue
            if referent := self._assignment.referent[row]:
                self._known(row, referent)
            elif forms[row] == Form.PRONOUN:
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
            if other.name or other.recurs:
                pair = (other, known) if (other, known) in self._links else (known, other)
                self._links[pair] = self._links.get(pair, 0) + total
            elif total > INTRODUCED * whole:
                other.merged_into = known

    def _pronoun(self, row: int, gender: Gender) -> None:
        personal = gender in (Gender.MALE, Gender.FEMALE)
        gender = Gender.UNKNOWN if gender is Gender.NEUTER else gender
        none = self._novelty[row] * (NEW_HE_OR_SHE if personal else 1)
        referent = self._settle(row, self._weigh(row, gender), none)
        if not referent and personal:
            self._begin(row, gender)
        elif (
            referent
            and referent.gender is Gender.UNKNOWN
            and not (referent.name or referent.recurs)
        ):
            referent.gender = gender

    def _description(self, row: int, description: Description) -> None:
        gender = description.gender
        if gender is Gender.UNKNOWN:
            gender = Gender(self._gender[row])
        totals = self._weigh(row, gender)
        owner = self._assignment.owner(self._mentions, row)
        meant: Counter[Referent] = Counter()
        if owner:
            meant = self._relatives[owner, description.noun]
            if presumed := self._kin.get((owner, description.noun)):
                totals[presumed] = totals.get(presumed, 0) + PRESUMED_RELATIVE
        for usual, _ in meant.most_common(1):
            totals[usual.resolved()] = totals.get(usual.resolved(), 0) + USUAL_RELATIVE
        for other in self._others(row, description, totals):
            totals.pop(other, None)
        referent = self._settle(row, totals, (self._novelty[row] + NEGLIGIBLE) * NEW_DESCRIPTION)
        if referent or not (description.vague or description.noun in lexicon.ADDRESSES):
            referent = referent or self._begin(row, gender)
            meant[referent] += 1

    def _others(self, row: int, description: Description, totals: Shares) -> list[Referent]:
        """Whom "her mother" cannot mean: a Miss, or anyone whom the sentence has just mentioned."""
        others = [who for who in totals if who.unmarried and description.noun in lexicon.MOTHERS]
        if description.owned:
            before = (r for r in range(max(row - 3, 0), row) if self._voice[r] == self._voice[row])
            others += (who.resolved() for r in before if (who := self._assignment.referent[r]))
        return others

    def _weigh(self, row: int, gender: Gender) -> Shares:
        """How much of the probability of a mention's antecedents falls to each entity that fits."""
        totals: Shares = {}
        narrated = not self._spoken[row]
        links = zip(self._antecedents[row].tolist(), self._likelihoods[row].tolist(), strict=True)
        for earlier, likelihood in links:
            if likelihood < NEGLIGIBLE:
                break
            if narrated and self._spoken[earlier]:
                likelihood *= SPOKEN_ANTECEDENT
            for referent, share in self._shares[earlier].items():
                if referent.merged_into:
                    referent = referent.resolved()
                totals[referent] = totals.get(referent, 0) + likelihood * share
        return {who: total for who, total in totals.items() if genders_agree(gender, who.gender)}

    def _settle(self, row: int, totals: Shares, none: float) -> Referent | None:
        """Give a mention to the likeliest entity, if that is likelier than none."""
        for who in totals:
            totals[who] *= (1 + self._followers.get(who, 0)) ** PROMINENCE
        best = max(totals, key=totals.__getitem__, default=None)
        if best is None or totals[best] <= none:
            return None
        whole = sum(totals.values())
        self._shares[row] = {who: t / whole for who, t in totals.items() if t > 0.03 * whole}
        self._assignment.give(row, best, totals[best] / (whole + none), self._parent(row, best))
        self._followers[best] = min(self._followers[best] + 1, 50)
        return best

    def _parent(self, row: int, referent: Referent) -> int:
        for earlier in self._antecedents[row].tolist():
            if (
                earlier >= 0
                and (own := self._assignment.referent[earlier])
                and own.resolved() is referent
            ):
                return earlier
        return -1

    def _begin(self, row: int, gender: Gender) -> Referent:
        referent = Referent(EntityType.ACTOR, gender)
        self._shares[row] = {referent: 1}
        self._assignment.give(row, referent, self._novelty[row])
        return referent
