"""Each character's part in two drafts: who became whom, where they are and how often they speak.

In prose these are guesses, and a change elsewhere can tip one. So where the words are as they
were, the old draft's guess stands for both.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from narrviz.drafts.alignment import UNMATCHED, Alignment
from narrviz.drafts.matching import SceneMatch
from narrviz.model.analysis import Analysis
from narrviz.model.document import Kind, Span
from narrviz.model.entities import Speech


class Parts(NamedTuple):
    """By actor."""

    scenes: dict[int, list[int]]
    turns: Counter[int]


@dataclass(frozen=True)
class Casting:
    old: Analysis
    new: Analysis
    alignment: Alignment

    @cached_property
    def before(self) -> Parts:
        present = (scene.present for scene in self.old.scenes)
        return Parts(_scenes_of(present), _turns(self.old.speeches))

    def after(self, matches: Sequence[SceneMatch]) -> Parts:
        present = [set(scene.present) for scene in self.new.scenes]
        speeches = list(self.new.speeches)
        if self.new.document.kind is Kind.PROSE:
            for was, now, likeness, *_ in sorted(matches, key=lambda match: match.likeness):
                if was is not None and now is not None:
                    present[now] = self._still_present(was, now, untouched=likeness == 1)
            for was, now in self._same_speeches:
                if self._is_untouched(speeches[now]):
                    speakers = tuple(self._heirs(self.old.speeches[was].speakers))
                    speeches[now] = speeches[now]._replace(speakers=speakers)
        return Parts(_scenes_of(present), _turns(speeches))

    @cached_property
    def successor(self) -> dict[int, int]:
        """Each old entity's new self: the one with its id, or else whoever speaks its speeches."""
        old, new = self.old, self.new
        before, after = self.before.turns, _turns(new.speeches)
        # The glossary is both drafts', so the old one may list somebody who is not in it yet.
        known = {e.id: i for i, e in enumerate(old.entities) if old.mention_counts[i] or before[i]}
        found = {i: new.entity_index[id_] for id_, i in known.items() if id_ in new.entity_index}
        pairs = (
            (old.speeches[a].speakers, new.speeches[b].speakers) for a, b in self._same_speeches
        )
        votes = Counter((was[0], now[0]) for was, now in pairs if was and now)
        for (was, now), count in votes.most_common():
            is_free = new.entities[now].id not in known or was not in found
            if is_free and 2 * count > max(before[was], after[now]):
                found[was] = now
        return found

    @cached_property
    def _same_speeches(self) -> list[tuple[int, int]]:
        """Each old speech, and the new one that holds the first of its words that are left."""
        alignment, pairs = self.alignment, []
        for was, speech in enumerate(self.old.speeches):
            images = alignment.match[alignment.old.within(Span(speech.start, speech.end))]
            if len(images := images[images != UNMATCHED]):
                now = self.new.speech_at(int(alignment.new.start[images[0]]))
                if now is not None:
                    pairs.append((was, now))
        return pairs

    def _heirs(self, entities: Iterable[int]) -> set[int]:
        return {self.successor[entity] for entity in entities if entity in self.successor}

    def _still_present(self, was: int, now: int, untouched: bool) -> set[int]:
        """One joins or leaves a rewritten scene only if it starts or stops mentioning them."""
        before, after = self.old.scenes[was], self.new.scenes[now]
        present = self._heirs(before.present)
        if untouched:
            return present
        stayed = present & {*after.present, *after.mentioned}
        return stayed | set(after.present) - self._heirs(before.mentioned)

    def _is_untouched(self, speech: Speech) -> bool:
        """Whether the paragraph of a new speech has no new word, not even in its tag."""
        paragraph = self.new.document.opening(speech.start)
        words = self.alignment.new.within(Span(paragraph.start, paragraph.end))
        return bool((self.alignment.origin[words] != UNMATCHED).all())


def _scenes_of(present: Iterable[Iterable[int]]) -> dict[int, list[int]]:
    scenes = defaultdict(list)
    for scene, actors in enumerate(present):
        for actor in actors:
            scenes[actor].append(scene)
    return scenes


def _turns(speeches: Iterable[Speech]) -> Counter[int]:
    turns = {(actor, speech.turn) for speech in speeches for actor in speech.speakers}
    return Counter(actor for actor, _ in turns)
