"""Labelled works, as the network sees them: the product's own entities, matched to the labels."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from narrviz.language.cast.detection import detect
from narrviz.language.speakers.layout import Layout, Meanings, People, find_people, lay_out
from narrviz.language.speech.quotes import Quotes, find_quotes, make_turns
from narrviz.language.tokens import Tokens, tokenise, words_of
from narrviz.model.arrays import BoolArray, IntArray
from narrviz.model.document import Document
from narrviz.model.entities import Entity, EntityType, Form
from narrviz.model.reading import Reading
from narrviz.model.script import Script

UNLABELLED = -1
NOT_CHARACTERS = {"_group", "_unknowable", "_narr"}

Labels = dict[str, Any]


@dataclass(frozen=True)
class Work:
    name: str
    tokens: Tokens
    quotes: Quotes
    people: People
    meanings: Meanings
    layout: Layout
    genders: IntArray
    speaker: IntArray  # by turn: a labelled character, or UNLABELLED
    addressed: BoolArray  # turn x character, with a last column for no character
    character: IntArray  # whom each entity is, or UNLABELLED; a last row for nobody
    chief: IntArray  # by turn: the entity that most stands for its speaker, or -1


def read_labels(path: Path) -> Labels:
    labels: Labels = json.loads(path.with_suffix(".gold.json").read_text(encoding="utf-8"))
    return labels


def _label_turns(quotes: Quotes, labels: Labels, ids: dict[str, int]) -> tuple[IntArray, BoolArray]:
    spoken = [u for u in labels["utterances"] if u["speaker"] in ids]
    turns = quotes.turn_at(np.array([(u["start"] + u["end"]) // 2 for u in spoken], int))
    speaker = np.full(quotes.turns, UNLABELLED)
    addressed = np.zeros((quotes.turns, len(ids) + 1), bool)
    for turn, utterance in zip(turns.tolist(), spoken, strict=True):
        if turn >= 0:
            speaker[turn] = ids[utterance["speaker"]]
            addressed[turn, [ids[a] for a in utterance.get("addressees", ()) if a in ids]] = True
    return speaker, addressed


def _votes(
    entities: tuple[Entity, ...], meant_at: dict[int, int], labels: Labels, ids: dict[str, int]
) -> Counter[tuple[int, int]]:
    """Which character each entity is, by shared names and by labelled mentions."""
    named = {
        words_of(name): ids[character["id"]]
        for character in labels["entities"]
        if character["id"] in ids
        for name in (*character.get("aliases", ()), character["name"])
    }
    votes: Counter[tuple[int, int]] = Counter()
    for number, entity in enumerate(entities):
        for name in (entity.name, *entity.aliases[:1]):
            if entity.type is EntityType.ACTOR and words_of(name) in named:
                votes[number, named[words_of(name)]] += 1
    for mention in labels.get("mentions", ()):
        if mention["end"] in meant_at and mention["entity"] in ids:
            votes[meant_at[mention["end"]], ids[mention["entity"]]] += 1
    return votes


def prepare(name: str, document: Document, reading: Reading, labels: Labels) -> Work | None:
    """None if the work has no speech."""
    tokens, found = tokenise(document), find_quotes(document, Script())
    if not found:
        return None
    cast = detect(document, Script(), reading, tokens)
    quotes, rows = make_turns(document, tokens, found, ()), cast.references
    is_actor = np.array([entity.type is EntityType.ACTOR for entity in cast.entities], bool)
    people, meanings = find_people(tokens, quotes, rows, is_actor)
    layout = lay_out(tokens, quotes, people)

    characters = [e["id"] for e in labels["entities"] if e["id"] not in NOT_CHARACTERS]
    ids = {id_: number for number, id_ in enumerate(characters)}
    speaker, addressed = _label_turns(quotes, labels, ids)
    meant_at = {
        end: e for end, e in zip(rows.end.tolist(), rows.entity.tolist(), strict=True) if e >= 0
    }
    votes = _votes(cast.entities, meant_at, labels, ids)
    tagged = meanings.entity[layout.tag]
    worded = np.append(people.form, -1)[layout.tag] != Form.PRONOUN
    for turn in np.flatnonzero((tagged >= 0) & (speaker >= 0)).tolist():
        votes[tagged[turn], speaker[turn]] += 2 if worded[turn] else 1

    character = np.full(len(cast.entities) + 1, UNLABELLED)
    chief = np.full(len(ids) + 1, -1)
    for (entity, who), _ in votes.most_common():
        if character[entity] == UNLABELLED:
            character[entity] = who
            chief[who] = entity if chief[who] < 0 else chief[who]
    return Work(
        name,
        tokens,
        quotes,
        people,
        meanings,
        layout,
        cast.genders,
        speaker,
        addressed,
        character,
        chief[speaker],
    )
