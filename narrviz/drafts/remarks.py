"""What changed between two drafts for each story line and character, in plain words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from narrviz.drafts.matching import Change, SceneMatch
from narrviz.drafts.parts import Casting
from narrviz.model.analysis import Analysis
from narrviz.model.document import Span
from narrviz.model.pages import page_range
from narrviz.model.scenes import longest_absence
from narrviz.model.wording import counted, enumerated

# Smaller changes are no news, and in prose they are mostly the model's own wavering.
NOTABLE_RATIO = 0.05  # of the figure that changed
NOTABLE_SHARE = 0.01  # of the work
NOTABLE_SPEECHES = 3
NOTABLE_ABSENCE = 0.05  # of the work


class Remark(NamedTuple):
    id: str  # of the story line or the entity
    name: str
    colour: str
    text: str

    def __str__(self) -> str:
        return f"{self.name} {self.text}"


def line_remarks(old: Analysis, new: Analysis, matches: Sequence[SceneMatch]) -> tuple[Remark, ...]:
    before, after = ({line.id: line.scenes for line in a.plot.lines} for a in (old, new))
    old_gaps, new_gaps = ({line.id: line.absence for line in a.plot.lines} for a in (old, new))
    remarks = []
    for line in {line.id: line for line in (*old.plot.lines, *new.plot.lines)}.values():
        was, now = before.get(line.id, ()), after.get(line.id, ())
        changes = Counter(m.change for m in matches if m.old in was or m.new in now)
        scenes = [
            f"{counted(n, 'scene')} {change}"
            for change in Change
            if (n := changes[change]) and change is not Change.KEPT
        ]
        clauses = [
            *_share_change(old, was, new, now),
            *([f"has {enumerated(scenes)}"] if scenes and was and now else []),
            *(_new_absence(old, old_gaps.get(line.id), new, new_gaps.get(line.id)) if was else ()),
        ]
        if clauses:
            remarks.append(Remark(line.id, f"“{line.name}”", line.colour, _sentence(clauses)))
    return tuple(remarks)


def character_remarks(casting: Casting, matches: Sequence[SceneMatch]) -> tuple[Remark, ...]:
    old, new, successor = casting.old, casting.new, casting.successor
    pairs: list[tuple[int | None, int | None]] = [(a, successor.get(a)) for a in _cast(old)]
    known = set(successor.values())
    pairs += [(None, actor) for actor in _cast(new) if actor not in known]
    before, after = casting.before, casting.after(matches)
    remarks = []
    for was, now in pairs:
        entity = old.entities[was] if was is not None else new.entities[now or 0]
        old_scenes, new_scenes = _of(before.scenes, was), _of(after.scenes, now)
        clauses = [*_share_change(old, old_scenes, new, new_scenes)]
        if old_scenes:
            clauses += _new_absence(old, _absence(old, old_scenes), new, _absence(new, new_scenes))
        if was is not None and now is not None:
            if _is_renamed(old, was, new, now):
                clauses.insert(0, f"is now called {new.entities[now].name}")
            if _is_notable(before.turns[was], after.turns[now], NOTABLE_SPEECHES):
                clauses.append(f"goes from {before.turns[was]} to {after.turns[now]} speeches")
        if clauses:
            remarks.append(Remark(entity.id, entity.name, entity.colour, _sentence(clauses)))
    return tuple(remarks)


def _is_notable(before: float, after: float, least: float) -> bool:
    return abs(after - before) >= max(least, NOTABLE_RATIO * before)


def _share_change(
    old: Analysis, was: Sequence[int], new: Analysis, now: Sequence[int]
) -> Iterator[str]:
    """A clause on how much of the work some scenes take, if that has changed."""
    before, after = _share(old, was), _share(new, now)
    if was and not now:
        yield f"is gone, having been in {before:.0%} of the work"
    elif now and not was:
        yield f"is new, and in {after:.0%} of the work"
    elif _is_notable(before, after, NOTABLE_SHARE):
        moves = "rises" if after > before else "falls"
        yield f"{moves} from {before:.0%} to {after:.0%} of the work"


def _new_absence(old: Analysis, was: Span | None, new: Analysis, now: Span | None) -> Iterator[str]:
    """A clause on a longest absence, if it is long and has grown."""
    before, after = (
        draft.document.length(*gap) / len(draft.document.words) if gap else 0.0
        for draft, gap in ((old, was), (new, now))
    )
    grown = after > before and _is_notable(before, after, NOTABLE_SHARE)
    if now and grown and after >= NOTABLE_ABSENCE:
        yield f"is absent on {page_range(new.document, now)}"


def _share(analysis: Analysis, scenes: Sequence[int]) -> float:
    return sum(end - start for start, end in map(analysis.extent, scenes))


def _absence(analysis: Analysis, scenes: Sequence[int]) -> Span | None:
    return longest_absence(analysis.document, [analysis.scenes[scene] for scene in scenes])


def _cast(analysis: Analysis) -> list[int]:
    """The tracked characters who speak. Whether the others are found at all is too noisy."""
    actors = analysis.tracked & {s for speech in analysis.speeches for s in speech.speakers}
    return sorted(actors, key=lambda actor: (-analysis.mention_counts[actor], actor))


def _of(scenes: dict[int, list[int]], actor: int | None) -> list[int]:
    return [] if actor is None else scenes.get(actor, [])


def _is_renamed(old: Analysis, was: int, new: Analysis, now: int) -> bool:
    before, after = old.entities[was], new.entities[now]
    return before.name not in (after.name, *after.aliases) and after.name not in before.aliases


def _sentence(clauses: list[str]) -> str:
    return ", and ".join(filter(None, (", ".join(clauses[:-1]), clauses[-1]))) + "."
