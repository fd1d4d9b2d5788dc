"""Choosing what to export, and in what form."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QListWidget,
    QSpinBox,
    QVBoxLayout,
)

from narrviz.export import export, protect_source
from narrviz.files import replacing
from narrviz.gui import figures
from narrviz.gui.charts.pane import ChartPane
from narrviz.gui.dialogs.base import Dialog
from narrviz.gui.menus.dialogs import CloseWithText
from narrviz.gui.widgets import named
from narrviz.model.errors import NarrvizError, explain
from narrviz.model.views import GRAPH_ENDINGS, IMAGE_ENDINGS, VIEWS

if TYPE_CHECKING:
    from narrviz.gui.shell.window import Window

FORMATS = {
    ".html": "Web page",
    ".svg": "SVG figure",
    ".pdf": "PDF figure",
    ".png": "PNG picture",
    ".gv": "Graphviz graph",
    ".graphml": "GraphML graph",
    ".gexf": "GEXF graph, for Gephi",
    ".csv": "CSV table",
    ".zip": "ZIP archive",
    ".json": "JSON data",
    ".xml": "XML glossary",
    ".txt": "Plain text",
}


class Product(NamedTuple):
    title: str
    about: str
    endings: tuple[str, ...]
    view: str | None = None
    quotes: bool = True  # whether it holds words of the work that can be left out


_SHOWN = "As the pane shows it now, with its legend, on white."
_BOTH = (*IMAGE_ENDINGS, *GRAPH_ENDINGS)
_EITHER = "A figure of the pane as it is now, or the whole work as a graph for other programs."


def _table(name: str, title: str, row: str, quotes: bool = True) -> Product:
    about = f"A row for {row}. For Excel, R or pandas."
    return Product(f"Table of {title}", about, (".csv",), name, quotes)


PRODUCTS = (
    Product(
        "Report", "One page to send on: figures, story lines, your notes and the cast.", (".html",)
    ),
    Product("Timeline", _SHOWN, IMAGE_ENDINGS, "timeline", quotes=False),
    Product("Curves", _SHOWN, IMAGE_ENDINGS, "curves", quotes=False),
    Product("Entities", _SHOWN, IMAGE_ENDINGS, "entities", quotes=False),
    Product("Character network", _EITHER, _BOTH, "network", quotes=False),
    Product("Flow graph", _EITHER, _BOTH, "flow"),
    Product(
        "Flow graph by Graphviz",
        "The whole flow graph as boxes and arrows. Slow for long works.",
        IMAGE_ENDINGS,
        "graphviz",
    ),
    Product("All data", "Every table and the analysis, or the analysis alone.", (".zip", ".json")),
    _table("scenes", "scenes", "each scene"),
    _table("lines", "story lines", "each story line"),
    _table("entities", "entities", "each character, place and object"),
    _table("mentions", "mentions", "each time that a character, place or object is mentioned"),
    _table("speeches", "speeches", "each speech, with who speaks and to whom"),
    _table("features", "character features", "each character in each scene", quotes=False),
    _table("edges", "character ties", "each pair who talk in a scene", quotes=False),
    Product("Glossary", "To use again for another draft or a sequel.", (".xml",)),
    Product(
        "Coreferenced text",
        "The text, with tracked characters, places and objects called by name throughout.",
        (".txt",),
        quotes=False,
    ),
)


def _announce(window: Window, path: Path) -> None:
    show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(path))
    window.banner.mention("done", f"Exported {path.name} to {path.parent}.", {"Open it": show})


def write_now(window: Window, path: Path, write: Callable[[], object]) -> None:
    """Write something with a figure in it, which only the UI thread can paint."""
    QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        write()
    except (NarrvizError, OSError) as error:
        window.session.failed.emit(f"{path.name}: {explain(error)}")
    else:
        _announce(window, path)
    finally:
        QGuiApplication.restoreOverrideCursor()


class ExportDialog(Dialog):
    def __init__(self, window: Window) -> None:
        super().__init__(window, "Export")
        self.setModal(True)
        self._window = window
        CloseWithText(window.session, self)
        self.products = named(QListWidget(), "What to export")
        self.products.addItems([product.title for product in PRODUCTS])
        self.about = QLabel(wordWrap=True, alignment=Qt.AlignmentFlag.AlignTop)
        self.about.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 6)  # so nothing jumps
        self.format = QComboBox()
        self.fitted = QCheckBox("Fit the size to what is &drawn")
        self.fitted.setChecked(True)
        self.sides = [
            QSpinBox(
                minimum=figures.SMALLEST, maximum=figures.LARGEST, value=value, suffix=" pixels"
            )
            for value in (1200, 600)
        ]
        self.wordless = QCheckBox("&Leave the work's own words out")
        self.wordless.setToolTip("For works in copyright: no text, summaries or notes.")

        self._form = QFormLayout()
        self._form.addRow(self.about)
        self._form.addRow("&Format", self.format)
        self._form.addRow(self.fitted)
        self._form.addRow("&Width", self.sides[0])
        self._form.addRow("&Height", self.sides[1])
        self._form.addRow(self.wordless)
        row = QHBoxLayout()
        row.addWidget(self.products, 2)
        row.addLayout(self._form, 3)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        go = buttons.addButton("&Export…", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        column.addLayout(row)
        column.addWidget(buttons)
        go.setDefault(True)  # which counts only once the button is in the dialog
        self.resize(600, 400)

        self.products.itemDoubleClicked.connect(self.accept)
        self.products.currentRowChanged.connect(self._list_formats)
        self.format.currentIndexChanged.connect(self._show_options)
        self.fitted.toggled.connect(self._show_options)
        self.products.setCurrentRow(0)

    @property
    def product(self) -> Product:
        return PRODUCTS[self.products.currentRow()]

    @property
    def _pane(self) -> ChartPane | None:
        """The pane to take the figure from, if that is what is asked for."""
        if self.product.view not in VIEWS or self.format.currentData() not in IMAGE_ENDINGS:
            return None
        pane = self._window.workspace.docks[self.product.view].pane
        return pane if isinstance(pane, ChartPane) else None

    def accept(self) -> None:
        window, ending = self._window, self.format.currentData()
        name = f" {self.product.title.lower()}{ending}"
        if path := window.files.pick_export(self, name, FORMATS[ending]):
            super().accept()
            window.activateWindow()  # with two dialogs gone at once, X11 may focus nothing
            self._write(path)

    def _write(self, path: Path) -> None:
        window, pane = self._window, self._pane
        text = not (self.product.quotes and self.wordless.isChecked())
        if (analysis := window.session.analysis) is None:
            return
        size = None if self.fitted.isChecked() else (self.sides[0].value(), self.sides[1].value())
        write = partial(export, analysis, path, self.product.view, size=size, text=text)

        def write_shown(pane: ChartPane) -> None:
            protect_source(analysis, path)
            with replacing(path) as draft:
                figures.write_pane(pane, draft, size)

        if pane and not window.workspace.docks[pane.name].isHidden():
            window.reveal(pane.name)  # behind a tab it has not been drawn
        if pane and pane.isVisible() and not pane.empty and text:
            write_now(window, path, partial(write_shown, pane))
        elif pane or path.suffix.lower() == ".html":
            write_now(window, path, write)
        else:
            window.session.write(path, write, partial(_announce, window, path))

    def _list_formats(self) -> None:
        self.about.setText(self.product.about)
        self.format.clear()
        for ending in self.product.endings:
            self.format.addItem(f"{FORMATS[ending]} ({ending})", ending)

    def _show_options(self) -> None:
        is_figure = self._pane is not None
        self._form.setRowVisible(self.fitted, is_figure)
        for side in self.sides:
            self._form.setRowVisible(side, is_figure and not self.fitted.isChecked())
        self._form.setRowVisible(self.wordless, self.product.quotes)
