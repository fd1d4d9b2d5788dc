"""How marks, highlights and the gutter are drawn."""

from collections.abc import Iterable, Set

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from narrviz.gui.charts.paint import faded
from narrviz.gui.facts import TICK
from narrviz.gui.panes.text.marks import Mark, Style
from narrviz.gui.panes.text.rows import Aside
from narrviz.gui.panes.text.setting import SetRow
from narrviz.gui.theme import Theme
from narrviz.model.analysis import Analysis
from narrviz.model.document import Span
from narrviz.model.entities import Origin
from narrviz.model.palette import PALETTE

BAND = 5  # the story line's colour, at the left of the gutter
GUTTER = 19
MARGIN = 8
AMBER = PALETTE[1]


class RowPainter:
    """Draws rows on a painter that has been moved to their top left."""

    def __init__(self, painter: QPainter, theme: Theme, width: int) -> None:
        self.painter, self.theme, self.width = painter, theme, width
        self.strength = 1.5 if theme.dark else 1.0  # a tint shows less on a dark ground

    def gutter(self, row: SetRow, analysis: Analysis) -> None:
        """The story line's band, a rule where a scene starts, and a sign for the row."""
        painter, role = self.painter, row.row.role
        index = analysis.scene_at(row.row.start)
        scene, colour = analysis.scenes[index], QColor(analysis.plot.line_of(index).colour)
        first_line = row.layout.lineAt(0).rect()
        top = first_line.top() - 4 if role is Aside.SCENE else 0
        if role is not Aside.OTHER_SCENES and scene.start <= row.row.start < scene.end:
            painter.fillRect(QRectF(0, top, BAND, row.height - top), colour)
        if role is Aside.SCENE:
            guessed = scene.cut_origin is Origin.GUESSED
            weight = 3 if scene.cut_origin is Origin.USER else 1
            style = Qt.PenStyle.DashLine if guessed else Qt.PenStyle.SolidLine
            painter.setPen(QPen(colour, weight, style))
            painter.drawLine(QLineF(0, top + 0.5, self.width, top + 0.5))
        elif row.corrected or row.row.doubtful:
            painter.setPen(QColor(self.theme.accent if row.corrected else AMBER))
            box = QRectF(BAND, first_line.top(), GUTTER - BAND - 1, first_line.height())
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, TICK if row.corrected else "?")

    def wash(self, row: SetRow) -> None:
        colour = faded(self.theme.accent, 0.07 * self.strength)
        self.painter.fillRect(QRectF(0, 0, self.width, row.height), colour)

    def marks(self, row: SetRow, selected: Set[str]) -> None:
        if row.row.is_fold:
            self._fill([row.layout.boundingRect().adjusted(-3, -3, 3, 3)], QColor(self.theme.band))
        for mark, boxes in row.marks:
            self._mark(mark, boxes)
            if mark.entity in selected:
                self.tint(boxes, mark.colour or self.theme.muted, 0.3)
        for offset, tag in row.tags.items():
            boxes = [box.adjusted(0, 1.5, 0, 0) for box in row.tag_boxes(offset)]
            self.tint(boxes, tag.colour or self.theme.muted, 1 if tag.decided else 0.26)

    def _outline(self, boxes: list[QRectF], colour: str) -> None:
        self.painter.setPen(QPen(QColor(colour), 1.3))
        self.painter.setBrush(Qt.BrushStyle.NoBrush)
        for box in boxes:
            self.painter.drawRoundedRect(box.adjusted(-1, 0, 1, 0.5), 3, 3)

    def text(self, row: SetRow, selected: Iterable[Span] = ()) -> None:
        """The row's words, some of them light on the accent colour."""
        ranges = []
        for span in selected:
            self.tint(row.boxes(span), self.theme.accent, 1)
            ranged = row.format_range(span)
            ranged.format.setForeground(QColor(self.theme.background))
            ranges.append(ranged)
        self.painter.setPen(QColor(self.theme.muted if row.look.muted else self.theme.text))
        row.layout.draw(self.painter, QPointF(), ranges)

    def tint(self, boxes: list[QRectF], colour: str, opacity: float) -> None:
        self._fill(boxes, faded(colour, min(opacity * self.strength, 1)))

    def _fill(self, boxes: list[QRectF], colour: QColor) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(colour)
        for box in boxes:
            self.painter.drawRoundedRect(box, 2.5, 2.5)

    def _mark(self, mark: Mark, boxes: list[QRectF]) -> None:
        colour = mark.colour or self.theme.muted
        match mark.style:
            case Style.SPEECH:
                self.tint(boxes, colour, 0.09)
            case Style.CUE:
                self.tint([box.adjusted(-3, 0, 3, 0) for box in boxes], colour, 0.2)
            case Style.DECIDED:
                self._outline(boxes, colour)
            case Style.NAMED:
                self._underline(boxes, QColor(colour), 2)
            case Style.PRONOUN:
                self._underline(boxes, faded(colour, 0.7), 1)
            case Style.UNTRACKED:
                self._underline(boxes, QColor(self.theme.grid), 1)

    def _underline(self, boxes: list[QRectF], colour: QColor, weight: int) -> None:
        for box in boxes:
            self.painter.fillRect(
                QRectF(box.x(), round(box.bottom()) - 1, box.width(), weight), colour
            )
