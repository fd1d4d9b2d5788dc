"""Doubts about who is who, who speaks and who is meant."""

from collections import Counter
from functools import partial

import numpy as np

from narrviz import edits
from narrviz.model.analysis import Analysis
from narrviz.model.arrays import FloatArray
from narrviz.model.document import Kind, Span
from narrviz.model.entities import EntityType, Form, Origin
from narrviz.review.base import SURE, Answer, Doubt, Other, entity_answers, excerpt, unsure
from narrviz.review.likely import likely_meanings, likely_speakers

MENTION_WORDS = 12  # what one mention counts for
TURN_WORDS = 20  # what a turn counts for, besides its own words
LONGEST_TURN = 150
UNTRACKED_STAKE = 0.1  # of a merge of two entities that no chart shows


class Merges:
    def weigh(self, analysis: Analysis) -> list[float]:
        counts, weights = analysis.mention_counts, []
        for rank, pair in enumerate(analysis.annotation.likely_merges):
            stake = UNTRACKED_STAKE if analysis.tracked.isdisjoint(pair) else 1
            moved = 1 + min(counts[entity] for entity in pair)
            chance = 1 / (2 + rank / 10)  # even for the likeliest, and less down the list
            weights.append(chance * stake * moved * MENTION_WORDS)
        return weights

    def subject(self, analysis: Analysis, case: int) -> frozenset[str]:
        return frozenset(analysis.entities[e].id for e in analysis.annotation.likely_merges[case])

    def ask(self, analysis: Analysis, case: int) -> Doubt:
        pair = analysis.annotation.likely_merges[case]
        kept, absorbed = (analysis.entities[entity] for entity in pair)
        counts = " and ".join(f"{analysis.mention_counts[entity]:,}" for entity in pair[::-1])
        rows = analysis.mentions.of(pair[1])
        named = rows[analysis.mentions.form[rows] != Form.PRONOUN]
        return Doubt(
            f"Is “{absorbed.name}” the same as “{kept.name}”?",
            analysis.annotation.span(int(named[0])) if len(named) else None,
            (
                Answer("No", edits.keep_apart(kept.id, absorbed.id)),
                Answer("Yes, merge them", edits.merge_entities(kept.id, absorbed.id)),
            ),
            f"They have {counts} mentions.",
        )


class Speakers:
    def weigh(self, analysis: Analysis) -> FloatArray:
        """A turn's weight falls on its first stretch."""
        firsts: dict[int, int] = {}
        words: Counter[int] = Counter()
        weights, speeches = np.zeros(len(analysis.speeches)), analysis.speeches
        for index, speech in enumerate(speeches):
            doubtful = speech.confidence < SURE or not speech.speakers
            if doubtful and speech.origin is Origin.GUESSED:
                words[firsts.setdefault(speech.turn, index)] += speech.words
        for index, count in words.items():
            doubt = unsure(speeches[index].confidence) if speeches[index].speakers else 1
            weights[index] = doubt * (TURN_WORDS + min(count, LONGEST_TURN))
        return weights

    def subject(self, analysis: Analysis, case: int) -> int:
        return analysis.speeches[case].start

    def ask(self, analysis: Analysis, case: int) -> Doubt:
        speech = analysis.speeches[case]
        span, speak = Span(speech.start, speech.end), partial(edits.set_speaker, speech.start)
        answers = entity_answers(analysis, likely_speakers(analysis, speech), speak)
        answers.insert(len(answers) if speech.speakers else 0, Answer("Unknown", speak(None)))
        if analysis.document.kind is Kind.PROSE:
            answers.append(Answer("Not speech", edits.mark_speech(*span, False)))
        other = Other("Other", EntityType.ACTOR, speak)
        return Doubt("Who says this?", span, tuple(answers), other=other)


class Meanings:
    def weigh(self, analysis: Analysis) -> FloatArray:
        mentions, tracked = analysis.mentions, np.zeros(len(analysis.entities), bool)
        tracked[list(analysis.tracked)] = True
        asked = (mentions.origin == Origin.GUESSED) & (mentions.confidence < SURE)
        doubt = np.where(asked & tracked[mentions.entity], 1 - mentions.confidence, 0)
        return doubt * MENTION_WORDS

    def subject(self, analysis: Analysis, case: int) -> Span:
        return analysis.annotation.span(case)

    def ask(self, analysis: Analysis, case: int) -> Doubt:
        span, guess = analysis.annotation.span(case), int(analysis.mentions.entity[case])
        mean = partial(edits.set_mention, *span)
        answers = entity_answers(analysis, likely_meanings(analysis, span, guess), mean)
        return Doubt(
            f"Who or what is “{excerpt(analysis.document, span, 40)}” here?",
            span,
            (*answers, Answer("Nothing", mean(None))),
            other=Other("Other", None, mean),
        )
