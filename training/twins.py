"""Fits the weights with which merges are suggested, to the aliases that PDNC lists."""

import argparse
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from sklearn.linear_model import LogisticRegression

from narrviz.language.identities import group
from narrviz.language.identities.mentions import Referent
from narrviz.language.identities.twins import Candidate, Clues, worth_asking
from narrviz.language.speech.quotes import spoken_spans
from narrviz.language.tokens import tokenise, words_of
from narrviz.model.entities import Form
from narrviz.model.script import Script
from narrviz.readers import read_file
from training.readings import cached_reading
from training.speakers.works import NOT_CHARACTERS, read_labels

FOLDS = 6
LEAST_LISTED = 1 / 3  # the share of an entity's names that must be one character's aliases


class Novel(NamedTuple):
    candidates: list[Candidate]
    character: dict[Referent, str]  # of the entities that the labels know
    splinters: dict[Referent, int]  # each character's entities but the largest, with their mentions

    def is_right(self, candidate: Candidate) -> bool:
        kept, absorbed = map(self.character.get, candidate[:2])
        return kept is not None and kept == absorbed


def _load(path: Path, readings: Path | None) -> Novel:
    document = read_file(path)
    reading = cached_reading(document, readings)
    quotes = spoken_spans(document, Script())
    mentions, assignment, _, candidates = group(document, tokenise(document), reading, quotes)
    listed = {
        words_of(name): entity["id"]
        for entity in reversed(read_labels(path)["entities"])
        if entity["id"] not in NOT_CHARACTERS
        for name in (entity["name"], *entity.get("aliases", ()))
    }
    votes: defaultdict[Referent, Counter[str]] = defaultdict(Counter)
    for row in mentions.actors(Form.NAME):
        if who := assignment.referent[row]:
            name = words_of(document.text[slice(*reading.span[row])])
            votes[who.resolved()][listed.get(name, "")] += 1

    character, splinters = dict[Referent, str](), {}
    for who, count in Counter(who.resolved() for who in assignment.referent if who).most_common():
        best = max(filter(None, votes[who]), key=votes[who].__getitem__, default=None)
        if best and votes[who][best] >= LEAST_LISTED * votes[who].total():
            if best in character.values():
                splinters[who] = count
            character[who] = best
    return Novel(candidates, character, splinters)


def _fit(novels: list[Novel]) -> tuple[Clues, float]:
    """A pair of whom the labels know neither says nothing."""
    examples = [
        (candidate.clues, novel.is_right(candidate))
        for novel in novels
        for candidate in novel.candidates
        if candidate.kept in novel.character or candidate.absorbed in novel.character
    ]
    model = LogisticRegression(C=10, solver="newton-cholesky").fit(*zip(*examples, strict=True))
    return Clues(*model.coef_[0].round(2).tolist()), round(float(model.intercept_[0]), 2)


def _cross_validate(novels: list[Novel]) -> None:
    offers = []
    for fold in range(FOLDS):
        model = _fit([novel for index, novel in enumerate(novels) if index % FOLDS != fold])
        offers += [(novel, worth_asking(novel.candidates, *model)) for novel in novels[fold::FOLDS]]
    at_stake = sum(sum(novel.splinters.values()) for novel in novels)
    for first in (5, 10):
        asked = [(novel, each) for novel, offered in offers for each in offered[:first]]
        right = [(novel, each) for novel, each in asked if novel.is_right(each)]
        joined = {
            who: novel.splinters[who]
            for novel, each in right
            for who in [min(each[:2], key=lambda who: novel.splinters.get(who, at_stake))]
        }
        print(
            f"First {first}: {len(right)} of {len(asked)} are right, and they join "
            f"{sum(joined.values()) / at_stake:.2f} of {at_stake} split-off mentions"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="holds pdnc/train/")
    parser.add_argument("--readings", type=Path, help="a folder that keeps the encoder's results")
    arguments = parser.parse_args()
    paths = sorted(arguments.corpora.glob("pdnc/train/*.txt"))
    novels = [_load(path, arguments.readings) for path in paths]
    _cross_validate(novels)
    print("WEIGHTS = {}\nBIAS = {}".format(*_fit(novels)))


if __name__ == "__main__":
    main()
