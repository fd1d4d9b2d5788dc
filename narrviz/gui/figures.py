"""Views as SVG, PDF and PNG figures.

A figure is painted by a twin of the pane that is never shown: it has the figure's size and the
light theme, so the screen is left alone. Call these from the main thread.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import shiboken6
from PySide6.QtCore import QBuffer, QMarginsF, QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import (
    QColor,
    QImage,
    QImageWriter,
    QPageSize,
    QPaintDevice,
    QPainter,
    QPdfWriter,
)
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from narrviz.files import replacing
from narrviz.gui.charts import legend
from narrviz.gui.charts.pane import ChartPane
from narrviz.gui.session import Session
from narrviz.model.errors import NarrvizError

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis

Size: TypeAlias = tuple[int, int]  # in pixels, 96 to the inch

VIEWS = ("timeline", "curves", "entities", "flow", "network")
SMALLEST, LARGEST = 100, 12_000  # of a side
CRAMPED = (600, 200)  # a smaller figure is this one, scaled down
MARGIN = 12
DPI = 96
PNG_DENSITY = 2  # of a PNG for which no size is given
_NOT_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")


class Figure(NamedTuple):
    pane: ChartPane
    title: str
    size: Size
    scale: float

    def paint(self, device: QPaintDevice) -> None:
        view, keys = self.pane.view, self.pane.legend.keys
        with QPainter(device) as painter:
            painter.fillRect(QRectF(0, 0, *self.size), QColor("white"))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self.scale, self.scale)
            painter.translate(MARGIN, MARGIN)
            view.paint_figure(painter)
            painter.translate(0, view.height() + MARGIN // 2)
            for key, box in zip(keys, legend.arrange(keys, view.width()), strict=True):
                legend.draw_key(painter, box, key, self.pane.session.theme)


def write_figure(analysis: Analysis, view: str, path: Path | str, size: Size | None = None) -> None:
    """Write one of the `VIEWS` of the whole work, in the format that the path's ending names."""
    _write(Path(path), _pane_class(view), analysis, None, size)


def write_pane(pane: ChartPane, path: Path | str, size: Size | None = None) -> None:
    """Write what a pane shows, with its zoom and choices."""
    if pane.session.analysis is None:
        raise NarrvizError("There is no analysis to draw yet.")
    _write(Path(path), type(pane), pane.session.analysis, pane, size)


def svg(analysis: Analysis, view: str, size: Size | None = None) -> str:
    """One of the `VIEWS` as an SVG document."""
    with _figure(_pane_class(view), analysis, None, size) as figure:
        return _as_svg(figure).decode()


def _pane_class(view: str) -> type[ChartPane]:
    if view not in VIEWS:
        raise NarrvizError(f"There is no view called {view!r}. Try: {', '.join(VIEWS)}.")
    found: type[ChartPane] = getattr(
        import_module(f"narrviz.gui.panes.{view}"), f"{view.capitalize()}Pane"
    )
    return found


def _write(
    path: Path,
    kind: type[ChartPane],
    analysis: Analysis,
    original: ChartPane | None,
    size: Size | None,
) -> None:
    if (encode := _FORMATS.get(path.suffix.lower())) is None:
        raise NarrvizError(f"A figure's name ends in {', '.join(_FORMATS)}; not {path.name!r}.")
    density = PNG_DENSITY if encode is _as_png else 1
    with _figure(kind, analysis, original, size, density) as figure:
        data = encode(figure)
    with replacing(path) as draft:
        draft.write_bytes(data)


@contextmanager
def _figure(
    kind: type[ChartPane],
    analysis: Analysis,
    original: ChartPane | None,
    size: Size | None,
    density: int = 1,
) -> Iterator[Figure]:
    if size and not all(SMALLEST <= side <= LARGEST for side in size):
        raise NarrvizError(f"A figure's sides are from {SMALLEST} to {LARGEST:,} pixels long.")
    if QApplication.instance() is None:
        # Windows always has a screen, and its offscreen platform has no fonts.
        QApplication(["narrviz", *([] if sys.platform == "win32" else ["-platform", "offscreen"])])
    session = Session()
    session.analysis = analysis
    twin = kind(session)
    try:
        if original:
            session.reference = original.session.reference
            session.viewport = original.session.viewport
            twin.adopt(original)
        if reason := twin.why_empty(analysis):
            raise NarrvizError(reason)
        twin.draw_unseen(*kind.figure_size)
        scale = _scale(size, kind.figure_size) if size else density
        width = round((size[0] / scale) if size else kind.figure_size[0]) - 2 * MARGIN
        twin.compose_figure(original)
        boxes = legend.arrange(twin.legend.keys, width)
        around = 2 * MARGIN + (ceil(boxes[-1].bottom()) + MARGIN // 2 if boxes else 0)
        size = size or (kind.figure_size[0] * density, (twin.figure_height() + around) * density)
        twin.draw_unseen(width, max(round(size[1] / scale) - around, SMALLEST // 2))
        twin.compose_figure(original)
        yield Figure(twin, f"{analysis.document.title}: {kind.title}", size, scale)
    finally:
        session.close()
        shiboken6.delete(twin)


def _scale(size: Size, natural: Size) -> float:
    """How much to magnify the lettering, so that it suits a very large or small figure."""
    larger = min(size[0] / natural[0], size[1] / natural[1])
    return max(larger, min(size[0] / CRAMPED[0], size[1] / CRAMPED[1], 1.0))


def _as_svg(figure: Figure) -> bytes:
    buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setResolution(DPI)
    generator.setSize(QSize(*figure.size))
    generator.setViewBox(QRect(0, 0, *figure.size))
    generator.setTitle(figure.title)
    generator.setDescription(f"{figure.pane.title}, drawn by narrviz")
    figure.paint(generator)
    return _NOT_XML.sub(b"", bytes(buffer.data().data()))


def _as_pdf(figure: Figure) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(DPI)
    inches = QSizeF(*figure.size) / DPI
    exact = QPageSize.SizeMatchPolicy.ExactMatch
    writer.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, matchPolicy=exact))
    writer.setPageMargins(QMarginsF())
    writer.setTitle(figure.title)
    writer.setCreator("narrviz")
    figure.paint(writer)
    return bytes(buffer.data().data())


def _as_png(figure: Figure) -> bytes:
    image, buffer = QImage(*figure.size, QImage.Format.Format_RGB32), QBuffer()
    figure.paint(image)
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


_FORMATS: dict[str, Callable[[Figure], bytes]] = {".svg": _as_svg, ".pdf": _as_pdf, ".png": _as_png}
