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
from xml.sax.saxutils import quoteattr

import shiboken6
from PySide6.QtCore import QBuffer, QMarginsF, QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontInfo,
    QImage,
    QImageWriter,
    QPageSize,
    QPaintDevice,
    QPainter,
    QPdfWriter,
)
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication, QWidget

from narrviz.files import replacing
from narrviz.gui.charts import legend, paint
from narrviz.gui.charts.pane import ChartPane
from narrviz.gui.session import Session, Viewport
from narrviz.model.errors import NarrvizError
from narrviz.model.markup import printable
from narrviz.model.views import VIEWS

if TYPE_CHECKING:
    from narrviz.drafts.comparison import Comparison
    from narrviz.model.analysis import Analysis

Size: TypeAlias = tuple[int, int]  # in pixels, 96 to the inch

SMALLEST, LARGEST = 100, 12_000  # of a side
CRAMPED = (600, 200)  # a smaller figure is this one, scaled down
MARGIN = 12
DPI = 96
PNG_DENSITY = 2  # of a PNG for which no size is given
_FAMILY = re.compile(r'(<[^<>]*\s)font-family="[^"]*"')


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
            with paint.clipped(painter, view.frame):
                self.pane.paint_chart(painter)
            painter.translate(0, view.height() + MARGIN // 2)
            for key, box in zip(keys, legend.arrange(keys, view.width()), strict=True):
                legend.draw_key(painter, box, key, self.pane.theme)


class Subject(NamedTuple):
    """What a figure is to show."""

    kind: type[ChartPane]
    analysis: Analysis
    comparison: Comparison | None = None
    original: ChartPane | None = None  # the pane on screen whose zoom and choices it takes


def write_figure(analysis: Analysis, view: str, path: Path | str, size: Size | None = None) -> None:
    """Write one of the `VIEWS` of the whole work, in the format that the path's ending names."""
    _write(_view(analysis, view), Path(path), size)


def svg(analysis: Analysis, view: str, size: Size | None = None) -> str:
    """One of the `VIEWS` as an SVG document."""
    return _encoded(_view(analysis, view), _as_svg, size).decode()


def write_comparison(comparison: Comparison, path: Path | str, size: Size | None = None) -> None:
    _write(_drafts(comparison), Path(path), size)


def comparison_svg(comparison: Comparison, size: Size | None = None) -> str:
    return _encoded(_drafts(comparison), _as_svg, size).decode()


def write_pane(pane: ChartPane, path: Path | str, size: Size | None = None) -> None:
    """Write what a pane shows, with its zoom and choices."""
    session = pane.session
    if session.analysis is None:
        raise NarrvizError("There is no analysis to draw yet.")
    _write(Subject(type(pane), session.analysis, session.comparison, pane), Path(path), size)


def _view(analysis: Analysis, view: str) -> Subject:
    if view not in VIEWS:
        raise NarrvizError(f"There is no view called {view!r}. Try: {', '.join(VIEWS)}.")
    return Subject(_pane_class(view), analysis)


def _drafts(comparison: Comparison) -> Subject:
    return Subject(_pane_class("comparison"), comparison.old, comparison)


def _pane_class(name: str) -> type[ChartPane]:
    module = import_module(f"narrviz.gui.panes.{name}")
    found: type[ChartPane] = getattr(module, f"{name.capitalize()}Pane")
    return found


def _write(subject: Subject, path: Path, size: Size | None) -> None:
    if (encode := _FORMATS.get(path.suffix.lower())) is None:
        raise NarrvizError(f"A figure's name ends in {', '.join(_FORMATS)}; not {path.name!r}.")
    data = _encoded(subject, encode, size)
    with replacing(path) as draft:
        draft.write_bytes(data)


def _encoded(subject: Subject, encode: Callable[[Figure], bytes], size: Size | None) -> bytes:
    if size and not all(SMALLEST <= side <= LARGEST for side in size):
        raise NarrvizError(f"A figure's sides are from {SMALLEST} to {LARGEST:,} pixels long.")
    with _twin(subject) as twin:
        density = PNG_DENSITY if encode is _as_png else 1
        size, scale = _compose(twin, subject.original, size, density)
        return encode(Figure(twin, f"{subject.analysis.document.title}: {twin.title}", size, scale))


@contextmanager
def _twin(subject: Subject) -> Iterator[ChartPane]:
    if QApplication.instance() is None:
        # Windows always has a screen, and its offscreen platform has no fonts.
        QApplication(["narrviz", *([] if sys.platform == "win32" else ["-platform", "offscreen"])])
    window = QWidget()  # a twin that was a window would make the offscreen platform warn
    session = Session(window)
    session.analysis, session.comparison = subject.analysis, subject.comparison
    session.viewport = Viewport.first(subject.analysis.document)
    if original := subject.original:
        session.reference, session.viewport = original.session.reference, original.session.viewport
    twin = subject.kind(session)
    twin.setParent(window)
    try:
        if original:
            twin.adopt(original)
        if reason := twin.why_empty(subject.analysis):
            raise NarrvizError(reason)
        yield twin
    finally:
        session.close()
        shiboken6.delete(window)


def _compose(
    twin: ChartPane, original: ChartPane | None, size: Size | None, density: int
) -> tuple[Size, float]:
    """Fit a twin and its legend to a size, or find one. Returns it, and the magnification."""
    natural = twin.figure_size
    scale = _scale(size, natural) if size else density
    width = round(size[0] / scale if size else natural[0]) - 2 * MARGIN
    # A first drawing tells how much room the legend needs, and what height suits the chart.
    twin.draw_unseen(width, round(size[1] / scale if size else natural[1]) - 2 * MARGIN)
    twin.compose_figure(original)
    boxes = legend.arrange(twin.legend.keys, width)
    around = 2 * MARGIN + (ceil(boxes[-1].bottom()) + MARGIN // 2 if boxes else 0)
    size = size or (natural[0] * density, (twin.figure_height() + around) * density)
    twin.draw_unseen(width, max(round(size[1] / scale) - around, SMALLEST // 2))
    twin.compose_figure(original)
    return size, scale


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
    drawn = printable(bytes(buffer.data().data()).decode())
    return _FAMILY.sub(rf"\1font-family={quoteattr(_families())}", drawn).encode()


def _families() -> str:
    """Qt names its own alias for the system's font, for which a browser would take Times."""
    return f"'{QFontInfo(QFont()).family()}', Helvetica, Arial, sans-serif"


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
