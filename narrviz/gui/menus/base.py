"""A menu whose items make edits, and whose labels are never taken for markup."""

from collections.abc import Callable
from functools import cache, partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QColor, QIcon, QKeyEvent, QPainter, QPixmap
from PySide6.QtWidgets import QColorDialog, QMenu, QWidget

from narrviz.edits import Edit
from narrviz.gui.menus.dialogs import CloseWithText, Question, launch, pick_entity
from narrviz.gui.session import Session
from narrviz.gui.widgets import key_name
from narrviz.model.entities import EntityType
from narrviz.model.palette import PALETTE
from narrviz.model.wording import shortened

LONGEST_LABEL = 60
COLOUR_NAMES = "Blue,Orange,Green,Pink,Sky,Red,Olive,Violet,Wine,Teal,Brown,Slate"


@cache
def swatch(colour: str) -> QIcon:
    pixmap = QPixmap(32, 32)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawEllipse(5, 5, 22, 22)
    return QIcon(pixmap)


def _literal(label: str, key: str) -> str:
    text = shortened(label, LONGEST_LABEL).replace("&", "&&")
    return f"{text}\t{key}" if key else text


class Menu(QMenu):
    """Deletes itself once it has been shown and closed. Its dialogs belong to `owner`."""

    def __init__(self, session: Session, owner: QWidget, above: QMenu | None = None) -> None:
        super().__init__(above or owner)
        self.session, self.owner = session, owner
        CloseWithText(session, self)
        if above is None:
            self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def heading(self, subject: str) -> None:
        """Say what the items after it are about, unless a submenu's own title does."""
        if not self.title():
            self.addSection(_literal(subject, ""))

    def add(
        self,
        label: str,
        do: Edit | Callable[[], object],
        *,
        checked: bool | None = None,
        colour: str = "",
        key: str = "",
    ) -> QAction:
        """Add an item. One with a `key` shows it, and can be `run` by it."""
        action = self.addAction(_literal(label, key))
        action.setData(key or None)
        call = partial(self.session.apply, do) if isinstance(do, Edit) else do
        action.triggered.connect(lambda: call())
        if checked is not None:
            action.setCheckable(True)
            action.setChecked(checked)
        if colour and not checked:  # an icon would hide the tick
            action.setIcon(swatch(colour))
        return action

    def sub(self, label: str, key: str = "") -> "Menu":
        menu = Menu(self.session, self.owner, self)
        menu.setTitle(_literal(label, key))
        self.addMenu(menu).setData(key or None)
        return menu

    def run(self, key: str, at: QPoint) -> bool:
        """In place of showing the menu, do what has this key, or show just that submenu."""
        action = self._keyed(key)
        if menu := self._opened_by(action):
            menu.aboutToHide.connect(self.deleteLater)
            menu.popup(at)
        else:
            self.deleteLater()
            if action:
                action.trigger()
        return action is not None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """An item's key works while the menu is open, too."""
        if action := self._keyed(key_name(event)):
            self.setActiveAction(action)  # which opens a submenu
            if not self._opened_by(action):
                self.close()
                action.trigger()
        else:
            super().keyPressEvent(event)

    def _keyed(self, key: str) -> QAction | None:
        return next((action for action in self.actions() if action.data() == key), None)

    def _opened_by(self, action: QAction | None) -> "Menu | None":
        return next((menu for menu in self.findChildren(Menu) if menu.menuAction() is action), None)

    def ask(self, question: Question) -> QAction:
        """Add an item that asks for some words."""
        return self.add(f"{question.title}…", partial(question.ask, self.session, self.owner))

    def pick(
        self,
        label: str,
        edit: Callable[[str], Edit],
        kind: EntityType | None = None,
        *,
        new: bool = True,
        prompt: str = "",
    ) -> QAction:
        """Add an item that asks for an entity: by a `prompt`, or else by the menu's title."""
        prompt = prompt or self.title().partition("\t")[0].replace("&&", "&") or label
        ask = partial(pick_entity, self.session, self.owner, prompt, self._applying(edit))
        return self.add(f"{label}…", partial(ask, kind, new=new))

    def colours(self, current: str, edit: Callable[[str], Edit]) -> None:
        menu, done = self.sub("Colour"), self._applying(edit)
        session, owner = self.session, self.owner
        for name, colour in zip(COLOUR_NAMES.split(","), PALETTE, strict=True):
            menu.add(name, edit(colour), colour=colour, checked=colour == current)

        def choose() -> None:
            dialog = QColorDialog(QColor(current), owner)
            dialog.colorSelected.connect(lambda colour: done(colour.name()))
            launch(session, dialog)

        menu.add("Other…", choose)

    def _applying(self, edit: Callable[[str], Edit]) -> Callable[[str], None]:
        """A dialog outlives its menu, so what it calls must not hold the menu."""
        session = self.session
        return lambda answer: session.apply(edit(answer))
