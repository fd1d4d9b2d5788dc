"""Typesetting: one row, broken into lines for the pane's width."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QTextLayout, QTextLine, QTextOption

from narrviz.gui.charts.paint import ink_on
from narrviz.gui.display import LINE_BREAK, Display, units
from narrviz.gui.panes.text.marks import Mark, Tag
from narrviz.gui.panes.text.rows import Aside, Row
from narrviz.gui.theme import Theme
from narrviz.model.document import Role, Span

LEADING = 1.22  # times the font's height
SMALL = 0.82
HANGING = 1.0  # the indent, in heights of the font, of a line of verse that runs over


class Look(NamedTuple):
    """Lengths are in heights of the body font."""

    above: float = 0.5
    below: float = 0.0
    indent: float = 0.0
    size: float = 1.0
    bold: bool = False
    italic: bool = False
    muted: bool = False
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft


FOLD = Look(above=0.7, below=0.3, size=0.9, muted=True)
FURNITURE = Look(above=0.2, size=0.68, muted=True, align=Qt.AlignmentFlag.AlignRight)
LOOKS: dict[Role | Aside, Look] = {
    Role.DIVISION: Look(above=0.8, size=1.2, bold=True),
    Role.HEADING: Look(above=0.3, bold=True),
    Role.BREAK: Look(muted=True, align=Qt.AlignmentFlag.AlignHCenter),
    Role.ACTION: Look(),
    Role.CUE: Look(indent=1.2, size=0.88, bold=True),
    Role.PARENTHETICAL: Look(above=0, indent=1.2, italic=True, muted=True),
    Role.DIALOGUE: Look(above=0, indent=1.2),
    Role.TRANSITION: Look(size=0.88, muted=True, align=Qt.AlignmentFlag.AlignRight),
    Role.CAST: Look(above=0.2, muted=True),
    Role.OMITTED: Look(size=0.88, italic=True, muted=True),
    Aside.SCENE: Look(above=1.3, size=SMALL, muted=True),
    Aside.OTHER_SCENES: FOLD,
    Aside.LEFT_OUT: FOLD,
}


def styled(font: QFont, look: Look) -> QFont:
    font = QFont(font)
    font.setPointSizeF(font.pointSizeF() * look.size)
    font.setBold(look.bold)
    font.setItalic(look.italic)
    return font


def tag_text(tag: Tag) -> str:
    """Padded, and unbreakable from the words that follow."""
    return f" {tag.text}  ".replace(" ", "\u00a0")


class SetRow:
    """Coordinates start at the row's top left."""

    def __init__(self, row: Row, display: Display, tags: dict[int, Tag]) -> None:
        self.row, self.display, self.tags = row, display, tags
        self.look = FURNITURE if row.is_furniture else LOOKS[row.role]
        self.layout = QTextLayout(display.text)
        self.marks: list[tuple[Mark, list[QRectF]]] = []
        self.corrected = False
        self.height = 0.0

    def typeset(self, font: QFont, theme: Theme, left: float, width: float) -> None:
        look, layout, em = self.look, self.layout, QFontMetricsF(font).height()
        option = QTextOption(look.align)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        layout.setFont(styled(font, look))
        tags = (self._tag_format(offset, font, theme) for offset in self.tags)
        layout.setFormats([*map(self._italic_format, self.display.italics), *tags])
        y = 0.0 if self.row.continues else round(look.above * em)
        verses = self.display.text.split(LINE_BREAK)
        firsts = {0, *accumulate(units(verse) + 1 for verse in verses)}
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            runs_over = len(verses) > 1 and line.textStart() not in firsts
            indent = round((look.indent + HANGING if runs_over else look.indent) * em)
            line.setLineWidth(width - indent)
            line.setPosition(QPointF(left + indent, y))
            y += round(max(em * look.size * LEADING, line.height()))
        layout.endLayout()
        self.height = max(y + round(look.below * em), 1)

    def format_range(self, span: Span) -> QTextLayout.FormatRange:
        ranged = QTextLayout.FormatRange()
        ranged.start = self.display.at(span.start)
        ranged.length = self.display.before(span.end) - ranged.start
        return ranged

    def _italic_format(self, span: Span) -> QTextLayout.FormatRange:
        ranged = self.format_range(span)
        ranged.format.setFontItalic(not self.look.italic)
        return ranged

    def _tag_format(self, offset: int, font: QFont, theme: Theme) -> QTextLayout.FormatRange:
        tag, ranged = self.tags[offset], QTextLayout.FormatRange()
        ranged.start, ranged.length = self.display.before(offset), units(tag_text(tag))
        ink = ink_on(tag.colour or theme.muted) if tag.decided else theme.text
        ranged.format.setFont(styled(font, Look(size=SMALL * 0.92, bold=True)))
        ranged.format.setForeground(QColor(ink))
        return ranged

    def boxes(self, span: Span) -> list[QRectF]:
        """What a range of the text covers on each line."""
        return list(self._boxes(self.display.at(span.start), self.display.before(span.end)))

    def tag_boxes(self, offset: int) -> list[QRectF]:
        return list(self._boxes(self.display.before(offset), self.display.at(offset) - 1))

    def _boxes(self, first: int, last: int) -> Iterator[QRectF]:
        if first >= last:
            return
        for number in range(self._line(first).lineNumber(), self.layout.lineCount()):
            line = self.layout.lineAt(number)
            start, end = line.textStart(), line.textStart() + line.textLength()
            if start >= last:
                break
            left, right = sorted((_x(line, max(first, start)), _x(line, min(last, end))))
            yield QRectF(left, line.y(), right - left, line.height())

    def _line(self, unit: int) -> QTextLine:
        return self.layout.lineForTextPosition(unit)

    def line_at(self, offset: int) -> QTextLine:
        return self._line(self.display.at(offset) if self.row.is_text else 0)

    def caret_box(self, offset: int) -> QRectF:
        line = self.line_at(offset)
        x = _x(line, self.display.at(offset) if self.row.is_text else 0)
        return QRectF(x, line.y(), 1, line.height())

    def offset_at(self, point: QPointF, on_character: bool = False) -> int:
        """The offset of the gap between characters that is nearest to a point."""
        if not self.row.is_text:
            return self.row.start
        lines = map(self.layout.lineAt, range(self.layout.lineCount()))
        line = min(lines, key=lambda line: abs(line.rect().center().y() - point.y()))
        modes = QTextLine.CursorPosition
        mode = modes.CursorOnCharacter if on_character else modes.CursorBetweenCharacters
        return self.display.offset(line.xToCursor(point.x(), mode))

    def tag_at(self, point: QPointF) -> Tag | None:
        hit = (o for o in self.tags if any(box.contains(point) for box in self.tag_boxes(o)))
        return next(map(self.tags.get, hit), None)


def _x(line: QTextLine, unit: int) -> float:
    return float(line.cursorToX(unit)[0])  # type: ignore[index]
