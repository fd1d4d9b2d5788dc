"""A project: a state with its history, its analysis and its file."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from inspect import Parameter, signature
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate, NamedTuple, ParamSpec, Self

from narrviz import edits, exchange, readers, storage
from narrviz.drafts.alignment import Alignment, align
from narrviz.drafts.carrying import carry
from narrviz.drafts.comparison import Comparison, compare, with_hindsight
from narrviz.edits.base import signed
from narrviz.edits.lines import remember
from narrviz.evaluation.reference import read_reference
from narrviz.evaluation.scores import score
from narrviz.export import Figure, draw, export, tables
from narrviz.files import digest
from narrviz.history import DRAFT_STEP, History
from narrviz.model.analysis import Analysis
from narrviz.model.document import Document
from narrviz.model.errors import NarrvizError
from narrviz.model.markup import printable
from narrviz.model.parameters import SETTINGS
from narrviz.model.reading import Reading
from narrviz.model.state import Source, State
from narrviz.model.steps import Progress
from narrviz.pipeline import Pipeline

if TYPE_CHECKING:
    import networkx as nx

P = ParamSpec("P")


class Draft(NamedTuple):
    alignment: Alignment
    source: Source


def _applied(make: Callable[P, edits.Edit]) -> Callable[Concatenate[Project, P], None]:
    @wraps(make)
    def method(self: Project, /, *args: P.args, **kwargs: P.kwargs) -> None:
        self.apply(make(*args, **kwargs))

    own = Parameter("self", Parameter.POSITIONAL_ONLY)
    return signed(method, [own, *signature(make).parameters.values()], None)


def _read(path: Path) -> tuple[Document, Source]:
    document = readers.read_file(path)
    document = replace(document, title=printable(document.title))  # it may be the file's name
    return document, Source(str(path.resolve()), digest(path))


class Project:
    """A work and all that the user has decided about it. `analysis` follows every edit."""

    def __init__(self, state: State, reading: Reading | None = None) -> None:
        self.history = History(state)
        self.pipeline = Pipeline(reading)
        self.latest: Analysis | None = None  # the last analysis that the user saw
        self.path: Path | None = None
        self._saved: State | None = state
        self._digest = ""  # of the file at `path`, when it was last read or written

    def __repr__(self) -> str:
        return f"<Project {self.state.document.title!r}>"

    @classmethod
    def open(cls, path: str | Path, **parameters: object) -> Self:
        """Open a story or a saved project, optionally with other parameters."""
        path = Path(path)
        if path.suffix.lower() == storage.ENDING and path.is_file():
            project = cls(*storage.read_project(path))
            project.path, project._digest = path.resolve(), digest(path)
        else:
            document, source = _read(path)
            project = cls(State(document, source=source))
        project.set_parameters(join=False, **parameters)
        return project

    @classmethod
    def recovered(cls, autosave: Path, source: str) -> Self:
        """Open an autosave, as a project that has yet to be saved."""
        state, reading = storage.read_project(autosave)
        project = cls(replace(state, source=state.source._replace(path=source)), reading)
        project._saved = None
        return project

    @property
    def state(self) -> State:
        return self.history.state

    @property
    def analysis(self) -> Analysis:
        return self._analysed()

    @property
    def modified(self) -> bool:
        return self.state is not self._saved

    def apply(self, edit: edits.Edit, seen: Analysis | None = None) -> None:
        """Make an edit to what `seen` shows, which is the current analysis unless given."""
        seen = seen or self.analysis
        self._commit(edit.label, lambda state: edit.change(state, seen))

    def set_parameters(self, *, join: bool = False, **values: object) -> None:
        """Change parameters by name. With `join`, as part of the last such step."""
        parameters = self.state.parameters.changed(**values)
        label = SETTINGS[next(iter(values))].label if len(values) == 1 else "Parameters"
        self._commit(
            f"Change {label[0].lower()}{label[1:]}",
            lambda state: replace(state, parameters=parameters),
            join=join,
        )

    def undo(self) -> None:
        self.history.undo()

    def redo(self) -> None:
        self.history.redo()

    def replace_source(self, path: str | Path) -> None:
        """Go on with a revised draft. Corrections follow their words, or else wait for review."""
        draft = self.read_draft(Path(path))
        self.latest = self.latest or self.analysis  # whose colours the new draft keeps
        self.adopt(draft)

    def read_draft(self, path: Path) -> Draft:
        """The slow half of `replace_source`, which changes nothing."""
        document, source = _read(path)
        return Draft(align(self.state.document, document), source)

    def adopt(self, draft: Draft) -> None:
        alignment = draft.alignment
        if alignment.old.document is not self.state.document:
            alignment = align(self.state.document, alignment.new.document)
        colours = dict(self.state.colours)
        if self.latest:  # the user's own colours stay in the glossary, where they can be reset
            chosen = {entry.id for entry in self.latest.state.glossary if entry.colour}
            colours |= {e.id: e.colour for e in self.latest.entities if e.id not in chosen}
        kept = tuple(colours.items())
        self._commit(
            DRAFT_STEP, lambda state: replace(carry(state, alignment, draft.source), colours=kept)
        )

    def copy(self, state: State | None = None) -> Project:
        """An unsaved project on this or another state, which borrows what has been worked out."""
        copy = Project(state or self.state, self.pipeline.reading)
        copy.latest = self.latest
        return copy

    def compare(self, later: Project, progress: Progress | None = None) -> Comparison:
        """What changed from this draft to a later one. Neither project is changed."""
        earlier = self.copy(with_hindsight(self.state, later.state))
        earlier.pipeline.reading = self.pipeline.reading or later.pipeline.reading
        old = earlier._analysed(progress)
        reading = later.pipeline.reading or earlier.pipeline.reading
        return compare(old, later.state, reading, progress)

    def evaluate(self, labels: str | Path) -> dict[str, float]:
        """Both papers' measures of the analysis against reference labels for the same text."""
        return score(self.analysis, read_reference(Path(labels), self.analysis))

    def save(self, path: str | Path | None = None, *, overwrite: bool = False) -> None:
        """Write the project file. Without `overwrite`, never over someone else's changes to it."""
        target = Path(path).resolve() if path else self.path
        if target is None or target.suffix.lower() != storage.ENDING:
            raise NarrvizError(f"A project needs a file name that ends in {storage.ENDING}.")
        ours = target == self.path and target.exists()
        if ours and not overwrite and digest(target) != self._digest:
            raise storage.ChangedOnDisk(f"{target.name} has changed on disk since it was opened.")
        storage.write_project(target, self.state, self.pipeline.reading)
        self.path, self._digest, self._saved = target, digest(target), self.state

    def export(
        self,
        path: str | Path,
        view: str | None = None,
        *,
        size: tuple[int, int] | None = None,
        text: bool = True,
    ) -> None:
        """Write a figure, graph, table or report, as the path's ending says.

        With `text=False` the work's own words are left out.
        """
        export(self.analysis, Path(path), view, size=size, text=text)

    def draw(self, view: str = "timeline", size: tuple[int, int] | None = None) -> Figure:
        """A view that shows inline in a notebook."""
        return draw(self.analysis, view, size)

    def table(self, name: str) -> tables.Table:
        """The columns of one of `tables.NAMES`, for `pandas.DataFrame`."""
        return tables.table(self.analysis, name)

    def network(self) -> nx.Graph[str]:
        """Who talks with whom."""
        from narrviz.export.graphs import character_graph

        return character_graph(self.analysis)

    def flow_graph(self) -> nx.MultiDiGraph[str]:
        """The narrative flow graph."""
        from narrviz.export.graphs import flow_graph

        return flow_graph(self.analysis)

    def _analysed(self, progress: Progress | None = None) -> Analysis:
        if self.latest is None or self.latest.state is not self.state:
            self.latest = self.pipeline.run(self.state, progress)
        return self.latest

    def _commit(self, label: str, change: Callable[[State], State], *, join: bool = False) -> None:
        before = self.state
        if self.latest and self.latest.state is before:
            before = remember(before, self.latest)
        if (after := change(before)) != before:
            self.history.push(label, after, join=join)

    add_alias = _applied(edits.add_alias)
    create_entity = _applied(edits.create_entity)
    keep_apart = _applied(edits.keep_apart)
    merge_entities = _applied(edits.merge_entities)
    recolour_entity = _applied(edits.recolour_entity)
    remove_alias = _applied(edits.remove_alias)
    rename_entity = _applied(edits.rename_entity)
    reset_entity = _applied(edits.reset_entity)
    retype_entity = _applied(edits.retype_entity)
    split_alias = _applied(edits.split_alias)
    split_mentions = _applied(edits.split_mentions)
    track = _applied(edits.track)

    add_line = _applied(edits.add_line)
    delete_line = _applied(edits.delete_line)
    merge_lines = _applied(edits.merge_lines)
    pin_scene = _applied(edits.pin_scene)
    pin_scenes = _applied(edits.pin_scenes)
    recolour_line = _applied(edits.recolour_line)
    rename_line = _applied(edits.rename_line)
    set_main_plot = _applied(edits.set_main_plot)
    touch_line = _applied(edits.touch_line)

    add_boundary = _applied(edits.add_boundary)
    move_boundary = _applied(edits.move_boundary)
    remove_boundary = _applied(edits.remove_boundary)
    set_note = _applied(edits.set_note)
    set_place = _applied(edits.set_place)
    set_present = _applied(edits.set_present)

    discard_waiting = _applied(edits.discard_waiting)
    leave_out = _applied(edits.leave_out)
    mark_speech = _applied(edits.mark_speech)
    place_waiting = _applied(edits.place_waiting)
    put_back = _applied(edits.put_back)
    reset_corrections = _applied(edits.reset_corrections)
    reset_passage = _applied(edits.reset_passage)
    set_addressees = _applied(edits.set_addressees)
    set_mention = _applied(edits.set_mention)
    set_mentions = _applied(edits.set_mentions)
    set_role = _applied(edits.set_role)
    set_similar_mentions = _applied(edits.set_similar_mentions)
    set_speaker = _applied(edits.set_speaker)

    import_glossary = _applied(exchange.import_glossary)
    import_coreference = _applied(exchange.import_coreference)
    import_booknlp = _applied(exchange.import_booknlp)
