"""Writing results to files. The ending of a path picks the format."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from narrviz.exchange import glossary_xml
from narrviz.export import data, tables
from narrviz.files import replacing
from narrviz.model.analysis import Analysis
from narrviz.model.corrections import Note
from narrviz.model.document import Span
from narrviz.model.errors import NarrvizError
from narrviz.model.views import GRAPH_ENDINGS, GRAPH_VIEWS, IMAGE_ENDINGS, VIEWS

Size = tuple[int, int] | None


@dataclass(frozen=True, repr=False)
class Figure:
    """A drawn view, which a notebook shows inline."""

    svg: str

    def _repr_svg_(self) -> str:
        return self.svg


def draw(analysis: Analysis, view: str, size: Size = None) -> Figure:
    from narrviz.gui import figures  # a figure is the window's own drawing

    return Figure(figures.svg(analysis, _one_of(VIEWS, view, "a figure"), size))


def export(
    analysis: Analysis, path: Path, view: str | None = None, *, size: Size = None, text: bool = True
) -> None:
    write = _writer(analysis, path.suffix.lower(), view, size, text)
    protect_source(analysis, path)
    with replacing(path) as draft:
        write(draft)


def protect_source(analysis: Analysis, path: Path) -> None:
    source = Path(analysis.state.source.path)
    if path.is_file() and source.is_file() and path.samefile(source):
        raise NarrvizError(f"{path.name} is the story itself. Export under another name.")


def _writer(
    analysis: Analysis, ending: str, view: str | None, size: Size, text: bool
) -> Callable[[Path], object]:
    if ending in IMAGE_ENDINGS and view == "graphviz":
        from narrviz.export.graphs import write_laid_out

        return partial(write_laid_out, analysis, text=text)
    if ending in IMAGE_ENDINGS:
        from narrviz.gui import figures

        view = _one_of((*VIEWS, "graphviz"), view, ending)
        return partial(
            figures.write_figure, analysis if text else _wordless(analysis), view, size=size
        )
    if ending in GRAPH_ENDINGS:
        from narrviz.export.graphs import write_graph

        return partial(write_graph, analysis, _one_of(GRAPH_VIEWS, view, ending), text=text)
    if ending == ".zip":
        return partial(_write_archive, data.data_files(analysis, text=text))
    content = _content(analysis, ending, view, text)
    return lambda path: path.write_bytes(content)


def _content(analysis: Analysis, ending: str, view: str | None, text: bool) -> bytes:
    match ending:
        case ".csv":
            name = _one_of(tables.NAMES, view, ending)
            return tables.to_csv(tables.table(analysis, name, text=text))
        case ".json":
            return data.analysis_json(analysis, text=text)
        case ".xml":
            return glossary_xml(analysis, found=text).encode()
        case ".html":
            from narrviz.export.report import report

            shown = analysis if text else _wordless(analysis)
            return report(shown, lambda view: draw(shown, view).svg).encode()
        case ".txt" if text:
            return data.coreferenced_text(analysis).encode()
        case ".txt":
            raise NarrvizError("The coreferenced text has no form without the text.")
    endings = (*IMAGE_ENDINGS, ".html", ".csv", ".zip", ".json", ".xml", ".txt", *GRAPH_ENDINGS)
    raise NarrvizError(f"The file name must end in one of {' '.join(endings)}.")


def _wordless(analysis: Analysis) -> Analysis:
    """The same analysis with no summaries to quote, and no notes."""
    nothing, flow = Span(0, 0), analysis.flow
    vertices = tuple(vertex._replace(summary=nothing) for vertex in flow.vertices)
    flow = replace(flow, vertices=vertices, scene_summaries=(nothing,) * len(analysis.scenes))
    corrections = tuple(c for c in analysis.state.corrections if not isinstance(c, Note))
    return replace(analysis, flow=flow, state=replace(analysis.state, corrections=corrections))


def _one_of(choices: tuple[str, ...], view: str | None, purpose: str) -> str:
    if view is not None and view not in choices:
        raise NarrvizError(f"For {purpose} the view is one of {', '.join(choices)}; not {view!r}.")
    return view or choices[0]


def _write_archive(files: dict[str, bytes], path: Path) -> None:
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
