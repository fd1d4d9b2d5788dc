"""Which nouns WordNet (Miller 1995) takes for things, for animals and for people."""

import re
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

# A sense belongs to the class of the nearest of these that it descends from.
_ROOTS = {
    "animal": "animal.1",
    "person": "person.1 homo.2",
    "other": "body_part.1 body_covering.1 body_substance.1 body.1 body.3 celestial_body.1 "
    "structure.1 way.6 facility.1 surface.1 opening.10 excavation.3 chemical_element.1 gas.2 art.1",
    "thing": "artifact.1 food.1 food.2 plant.2 natural_object.1 material.1 fuel.1 fire.1 fire.3 "
    "letter.1 book.1 note.2 personal_letter.1 money.1 currency.1 barrier.1 window.1 meal.1 "
    "crystal.1",
}


class WordNet:
    """The files of WordNet 3.0, as Debian's `wordnet-base` installs them."""

    def __init__(self, folder: Path) -> None:
        self._senses = {row[0]: row[-int(row[2]) :] for row in _rows(folder / "index.noun")}
        self._parents = {
            row[0]: [row[i + 1] for i, field in enumerate(row[: row.index("|")]) if field == "@"]
            for row in _rows(folder / "data.noun")
        }
        self._uses: defaultdict[str, Counter[int]] = defaultdict(Counter)
        for key, sense, count in _rows(folder / "cntlist.rev"):
            lemma, _, rest = key.partition("%")
            if rest.startswith("1"):
                self._uses[lemma][int(sense) - 1] = int(count)
        self._roots = {
            self._senses[lemma][int(sense) - 1]: name
            for name, roots in _ROOTS.items()
            for lemma, sense in (root.split(".") for root in roots.split())
        }
        self._verbs = {row[0] for row in _rows(folder / "index.verb")}
        self._irregular = {row[0]: row[1] for row in _rows(folder / "verb.exc")}
        self.classify = cache(self._classify)

    def common_nouns(self, name: str) -> list[str]:
        """The one-word nouns of a class that WordNet's tagged texts use."""
        return [noun for noun in list(self._uses) if noun.isalpha() and self.classify(noun) == name]

    def present_tense(self, word: str) -> str:
        """What "he" does now, if the word is a verb in the past tense; otherwise the word."""
        stems = (word[:-1], word[:-2]) if word.endswith("ed") else ()
        verb = self._irregular.get(word) or next((s for s in stems if s in self._verbs), "")
        if verb in ("", "be", "have"):
            return {"was": "is", "were": "are", "had": "has"}.get(word, word)
        return re.sub("(?<=[^aeiou])y$", "ie", re.sub("([sxzo]|[cs]h)$", r"\1e", verb)) + "s"

    def _classify(self, lemma: str) -> str:
        """The class that most uses of the noun belong to, or "unsure" if only some are things."""
        votes: Counter[str] = Counter()
        for rank, sense in enumerate(self._senses.get(lemma, [])):
            votes[self._class_of(sense)] += self._uses[lemma][rank] + 2 * (rank == 0)
        best = max(votes, key=votes.__getitem__, default="other")
        mixed = 0.1 * votes.total() < votes["thing"] < 0.65 * votes.total()
        return "unsure" if mixed and best != "animal" else best

    def _class_of(self, sense: str) -> str:
        level = [sense]
        while level:
            if found := [self._roots[each] for each in level if each in self._roots]:
                return found[0]
            level = [parent for each in level for parent in self._parents[each]]
        return "other"


def _rows(path: Path) -> list[list[str]]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if not line.startswith(" ")]
