"""The stages of training: a large teacher learns from the labels, a small student from it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

from narrviz.language.reading.words import sentence_starts
from training.encoder.batches import Batch, batch_of
from training.encoder.fit import fit
from training.encoder.labelling import find_mentions, with_entities
from training.encoder.losses import imitation_loss, label_loss
from training.encoder.network import Model
from training.encoder.passages import Passage, Stretch, excerpt
from training.encoder.spelling import Speller, StudentSpeller, TeacherSpeller
from training.encoder.variants import Lexicon, vary, with_hidden_names

Source = Callable[[Random], Passage]  # draws a passage, varied at random


@dataclass(frozen=True)
class Recipe:
    litbank: list[Passage]
    lexicon: Lexicon
    student_speller: StudentSpeller
    teacher_speller: TeacherSpeller

    def teach(self, teacher: Model, stretches: list[Stretch], steps: list[int]) -> list[Passage]:
        """Train on LitBank, find the novels' mentions, and train on both. Returns the novels."""
        speller = self.teacher_speller
        draw = self._mixture({self._half: 4}, speller)
        fit(teacher, draw, label_loss, steps=steps[0], rate=3e-5, linker_rate=1.5e-3)

        novels = [with_entities(each, find_mentions(teacher, speller, each)) for each in stretches]
        identified = [passage for passage in novels if any(m.entity for m in passage.mentions)]

        def puzzle(chance: Random) -> Passage:
            return with_hidden_names(self._varied(identified, chance), speller.mask, chance)

        draw = self._mixture({self._half: 2, puzzle: 5}, speller)
        fit(teacher, draw, label_loss, steps=steps[1], rate=2e-5, linker_rate=1e-3)
        return novels

    def distil(self, teacher: Model, student: Model, novels: list[Passage], steps: int) -> None:
        """Both read the same varied text, so the student never meets one example twice."""
        counts: dict[Source, int] = {self._half: 2, partial(self._varied, novels): 10}
        draw = self._mixture(counts, self.student_speller, self.teacher_speller)
        loss = partial(imitation_loss, teacher)
        fit(student, draw, loss, steps=steps, rate=2.5e-4, linker_rate=1.5e-3)

    def _mixture(self, counts: dict[Source, int], *spellers: Speller) -> Callable[[Random], Batch]:
        """Batches with so many passages from each source."""
        sources = [source for source, count in counts.items() for _ in range(count)]
        return lambda chance: batch_of([source(chance) for source in sources], spellers, chance)

    def _varied(self, passages: list[Passage], chance: Random) -> Passage:
        return vary(chance.choice(passages), self.lexicon, chance)

    def _half(self, chance: Random) -> Passage:
        """The beginning or the end of one of LitBank's passages."""
        passage = self._varied(self.litbank, chance)
        length = len(passage.words)
        wanted = length * chance.uniform(0.3, 0.7)
        cut = min(sentence_starts(passage.words, passage.gaps), key=lambda at: abs(at - wanted))
        return excerpt(passage, *chance.choice([(0, cut), (cut, length)]))
