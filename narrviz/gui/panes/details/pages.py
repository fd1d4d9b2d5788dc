"""What the details pane says of a scene, an entity, a story line and the whole work."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtWidgets import QMenu, QWidget

from narrviz import edits
from narrviz.gui import facts
from narrviz.gui.charts.wording import scene_title
from narrviz.gui.menus import entity_menu, line_menu, scene_menu
from narrviz.gui.page import Html, Page, joined
from narrviz.gui.session import Session
from narrviz.model.corrections import BoundaryFix, Pin, PlaceFix, PresenceFix, Touch
from narrviz.model.document import Span
from narrviz.model.entities import EntityType, Origin
from narrviz.model.pages import page_at, page_range
from narrviz.model.selection import Selection
from narrviz.model.wording import counted, shortened

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis
    from narrviz.model.plot import StoryLine
    from narrviz.readers import Passages, Summary

LISTED = 8
KINDS = {EntityType.ACTOR: "Character", EntityType.LOCATION: "Place", EntityType.OBJECT: "Object"}


def _scene_submenu(session: Session, scenes: list[int], owner: QWidget, title: str) -> QMenu:
    whole = scene_menu(session, scenes, owner)
    part = next(menu for menu in whole.findChildren(QMenu) if menu.title() == title)
    part.aboutToHide.connect(whole.deleteLater)
    return part


class Details(Page):
    """A page about one analysis. Its menus belong to `owner`."""

    def __init__(self, session: Session, analysis: Analysis, owner: QWidget) -> None:
        super().__init__(session.theme)
        self.session, self.analysis, self.owner = session, analysis, owner

    def _entities(self, entities: Sequence[int]) -> Html:
        listed = [self.analysis.entities[entity] for entity in entities[:LISTED]]
        links = [self.link(e.name, Selection(entities=frozenset([e.id]))) for e in listed]
        more = len(entities) - LISTED
        return joined([*links, f"{more:,} more" * (more > 0)], ", ")

    def _line(self, line: StoryLine) -> Html:
        return joined([self.dot(line.colour), self.link(line.name, Selection(line=line.id))])

    def _page(self, span: Span, line: str | None = None) -> Html:
        page = page_at(self.analysis.document, span.start)
        return self.link(f"p.\N{NO-BREAK SPACE}{page}", Selection(spans=(span,), line=line))

    def _subheading(self, *parts: str) -> None:
        self.say(self.quiet(joined([*parts, self.link("Whole work", Selection())], " · ")))

    def scenes(self, chosen: list[int]) -> None:
        """One scene, or what several have in common."""
        analysis, entities, lines = self.analysis, self.analysis.entities, self.analysis.plot.lines
        scenes = [analysis.scenes[index] for index in chosen]
        assigned = [analysis.plot.assignments[index] for index in chosen]
        one, span = len(chosen) == 1, Span(scenes[0].start, scenes[-1].end)
        words = np.diff(analysis.document.positions([at for s in scenes for at in s[:2]]))[
            ::2
        ].sum()
        self.heading(scene_title(analysis, chosen[0]) if one else counted(len(chosen), "scene"))
        self._subheading(
            page_range(analysis.document, span).capitalize(), counted(int(words), "word")
        )
        self.say(facts.what_happens(analysis, chosen[0]) * one)

        among = set(chosen)
        fixes = [c for c in analysis.state.corrections if analysis.scene_at(c.span.start) in among]

        def reset(kind: type) -> Html:
            own = [fix for fix in fixes if isinstance(fix, kind)]
            return self._reset(edits.reset_corrections(*own)) if own else Html()

        def field(value: str, title: str, kind: type) -> Html:
            menu = partial(_scene_submenu, self.session, chosen, self.owner, title)
            return joined([self.menu(value, menu), reset(kind)])

        places = _commonest([s.location for s in scenes if s.location is not None])
        present = _commonest([actor for scene in scenes for actor in scene.present])
        homes = [lines[line] for line in _commonest([each.line for each in assigned])]
        touched = [
            lines[line].name for line in _commonest([t for a in assigned for t in a.touches])
        ]
        home = field(", ".join(line.name for line in homes), "Story line", Pin)
        guessed = one and assigned[0].origin is not Origin.USER
        why = joined([f"{assigned[0].confidence:.0%} sure", assigned[0].reason], ". ")
        mentioned = [e for e in scenes[0].mentioned if e in analysis.tracked and e not in places]
        self.table(
            [
                (
                    "Place",
                    field(facts.names(entities, places, 3) or "Not known", "Place", PlaceFix),
                ),
                (
                    "Present",
                    field(
                        facts.names(entities, present) or "Nobody", "Who is present", PresenceFix
                    ),
                ),
                ("Story line", joined([self.dot(homes[0].colour), home])),
                ("Why", why if guessed and lines[1:] else ""),
                (
                    "Also touches",
                    field(", ".join(touched) or "No other line", "Also touches", Touch)
                    if lines[1:]
                    else "",
                ),
                ("Boundaries", reset(BoundaryFix)),
                ("Mentioned", self._entities(mentioned) if one else ""),
            ]
        )

    def _reset(self, edit: edits.Edit) -> Html:
        return self.quiet(f"{facts.TICK} set by you (", self.link("reset", edit), ")")

    def entities(self, chosen: list[int]) -> None:
        """One entity, or where several meet."""
        analysis, one = self.analysis, len(chosen) == 1
        entity, ids = analysis.entities[chosen[0]], [analysis.entities[e].id for e in chosen]
        there = [i for i, s in enumerate(analysis.scenes) if {*s.present, s.location} >= {*chosen}]
        named = sum(chosen[0] in scene.mentioned for scene in analysis.scenes)
        company = _commonest(
            [a for i in there for a in analysis.scenes[i].present if a not in chosen]
        )
        lines = _commonest([analysis.plot.assignments[index].line for index in there])
        title = shortened(facts.names(analysis.entities, chosen, 3))
        edit = partial(entity_menu, self.session, ids, self.owner)
        self.heading(self.dot(entity.colour) if one else "", self.menu(title, edit))
        tracked = "tracked" if chosen[0] in analysis.tracked else "not tracked"
        count = counted(int(analysis.mention_counts[chosen].sum()), "mention")
        self._subheading(f"{KINDS[entity.type]}, {tracked}" * one, count)

        rows = np.flatnonzero(np.isin(analysis.mentions.entity, chosen))
        first_last = [
            self._page(analysis.annotation.span(rows[end])) for end in (0, -1) if len(rows)
        ]
        spoken = [speech.words for speech in analysis.speeches if chosen[0] in speech.speakers]
        spans = Selection(spans=tuple(facts.scene_span(analysis, index) for index in there))
        scenes = [self.link(counted(len(there), "scene"), spans)] if there else []
        entered = one and any(entry.id == entity.id for entry in analysis.state.glossary)
        aliases = [alias for alias in entity.aliases if alias != entity.name][:LISTED]
        self.table(
            [
                ("In" if one else "Together in", joined(scenes) or "No scene" * (not one)),
                (
                    "Mentioned in",
                    counted(named, "other scene" if there else "scene") if one and named else "",
                ),
                ("Says", counted(sum(spoken), "word") if one and spoken else ""),
                ("First, last", joined(first_last, ", ")),
                ("Most with", self._entities(company[:4])),
                (
                    "Story lines",
                    joined([self._line(analysis.plot.lines[i]) for i in lines[:3]], ", "),
                ),
                ("Also called", shortened(", ".join(aliases)) * one),
                ("Glossary", self._reset(edits.reset_entity(entity.id)) if entered else ""),
            ]
        )

    def line(self, line: StoryLine) -> None:
        analysis, edit = self.analysis, partial(line_menu, self.session, line.id, self.owner)
        self.heading(self.dot(line.colour), self.menu(line.name, edit))
        self._subheading(counted(len(line.scenes), "scene"), f"{line.share:.0%} of the words")
        decided = any(e.id == line.id and e.main is not None for e in analysis.state.lines)
        reset = self._reset(edits.set_main_plot(line.id, None)) if decided else ""
        pins = [c for c in analysis.state.corrections if isinstance(c, Pin) and c.line == line.id]
        pinned = pins and joined(
            [counted(len(pins), "scene"), self._reset(edits.reset_corrections(*pins))]
        )
        absence = line.absence and self.link(
            facts.longest_absence(analysis, line), Selection(spans=(line.absence,))
        )
        self.table(
            [
                ("Rank", joined(["Main plot" if line.main else "Subplot", reset])),
                (
                    "Protagonist",
                    "" if line.protagonist is None else self._entities([line.protagonist]),
                ),
                ("Longest absence", absence or ""),
                ("Pinned", pinned or ""),
            ]
        )
        if line.key_scenes:
            self.heading("Key scenes")
        self.synopsis(line)

    def synopsis(self, line: StoryLine) -> None:
        """A sentence from each of a line's key scenes."""
        analysis = self.analysis
        for scene in line.key_scenes:
            told = facts.what_happens(analysis, scene) or analysis.scenes[scene].title
            self.say(self._page(facts.scene_span(analysis, scene), line.id), " ", told)
        if not line.scenes:
            self.say(self.quiet("No scenes yet. Drag some to its lane in the timeline."))

    def work(self, summary: Summary) -> None:
        analysis, lines = self.analysis, self.analysis.plot.lines
        self.heading(shortened(analysis.document.title))
        self.say(summary.found)
        for notice in analysis.notices:
            self.say("⚠ ", notice)
        leads = _commonest([actor for scene in analysis.scenes for actor in scene.present])
        shares = [joined([self._line(line), self.quiet(f" {line.share:.0%}")]) for line in lines]
        self.table(
            [
                ("Scenes", f"{len(analysis.scenes):,}"),
                ("Most seen", self._entities(leads[:5])),
                ("Story lines", joined(shares, "<br>")),
                ("Left out", self._remarks(summary.left_out)),
                ("Doubtful", self._remarks(summary.doubtful)),
            ]
        )

    def _remarks(self, remarks: Sequence[Passages]) -> Html:
        links = [self.link(shortened(r.text), Selection(spans=r.spans)) for r in remarks[:LISTED]]
        more = len(remarks) - LISTED
        return joined([*links, f"and {more:,} more" * (more > 0)], "<br>")


def _commonest(items: Sequence[int]) -> list[int]:
    return [item for item, _ in Counter(items).most_common()]
