"""The parameters, as a form made from their declarations."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, cast

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QSlider,
    QSpinBox,
    QWidget,
)

from narrviz.gui.panes.base import Pane
from narrviz.gui.session import Session
from narrviz.gui.widgets import stack, tooltip
from narrviz.model.parameters import SETTINGS, Parameters
from narrviz.model.settings import Setting

SLIDER_STEPS = 100


class _WheelOnlyWithFocus(QObject):
    """Scrolling through the form must not change what passes under the pointer."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QWheelEvent) and not cast(QWidget, watched).hasFocus():
            event.ignore()
            return True
        return False


class _Field(NamedTuple):
    widget: QWidget
    show: Callable[[Any], object]


def _field(setting: Setting, changed: Callable[..., object]) -> _Field:
    if isinstance(setting.default, bool):
        box = QCheckBox(setting.label)
        box.toggled.connect(lambda on: changed(on))
        return _Field(box, box.setChecked)
    if setting.choices:
        values, combo = list(setting.choices), QComboBox(minimumContentsLength=8)
        combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        combo.addItems(list(setting.choices.values()))
        combo.activated.connect(lambda index: changed(values[index]))
        return _Field(combo, lambda value: combo.setCurrentIndex(values.index(value)))
    if setting.bounds is None:
        line = QLineEdit(placeholderText=setting.zero)
        line.editingFinished.connect(lambda: changed(line.text().strip()))
        return _Field(line, line.setText)
    low, high = setting.bounds
    if isinstance(setting.default, int):
        spin = QSpinBox(minimum=int(low), maximum=int(high))
        spin.setKeyboardTracking(False)
        spin.setSpecialValueText(setting.zero)
        spin.valueChanged.connect(lambda number: changed(number))
        return _Field(spin, spin.setValue)
    slider, unit = _Slider(), (high - low) / SLIDER_STEPS
    slider.valueChanged.connect(
        lambda n: changed(round(low + n * unit, 6), slider.continues_drag())
    )
    return _Field(slider, lambda value: slider.setValue(round((value - low) / unit)))


class _Slider(QSlider):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setMaximum(SLIDER_STEPS)
        self.setSingleStep(5)
        self._dragged = False
        self.sliderPressed.connect(self._begin)

    def continues_drag(self) -> bool:
        """Whether this change follows another in one drag, and so belongs to its undo step."""
        continues, self._dragged = self._dragged and self.isSliderDown(), True
        return continues

    def _begin(self) -> None:
        self._dragged = False


class ParametersPane(Pane):
    name = "parameters"
    title = "Parameters"
    help = "Point at one for help."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        page, wheel = QWidget(), _WheelOnlyWithFocus(self)
        self._form = QFormLayout(page, rowWrapPolicy=QFormLayout.RowWrapPolicy.WrapAllRows)
        self._form.setContentsMargins(8, 4, 8, 4)
        self._form.setVerticalSpacing(2)
        self.fields: dict[str, _Field] = {}
        self._shown: dict[str, object] = {}
        for name, setting in SETTINGS.items():
            widget, _ = self.fields[name] = _field(setting, partial(self._set, name))
            widget.setAccessibleName(setting.label)
            widget.setToolTip(tooltip([setting.help]))
            widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            widget.installEventFilter(wheel)
            if isinstance(widget, QCheckBox):
                self._form.addRow(widget)
            else:
                self._form.addRow(setting.label, widget)
        self.advanced = QCheckBox("Show more settings")
        self.advanced.toggled.connect(self.refresh)
        self.reset = QPushButton("Back to the defaults")
        self.reset.clicked.connect(self._reset)
        self._form.addRow(self.advanced)
        self._form.addRow(self.reset)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setFrameShape(QScrollArea.Shape.NoFrame)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setAccessibleName(self.title)
        scroll.setWidget(page)
        stack(self.body, scroll)
        session.state_changed.connect(self.refresh)

    def refresh(self) -> None:
        """The form follows the state, not the analysis: a parameter may be why there is none."""
        if (project := self.session.project) is None:
            super().refresh()
            return
        self.show_body()
        parameters, document = project.state.parameters, self.session.document
        values = parameters.values()
        facts = {**values, "kind": document.kind if document else None}
        for name, value in values.items():
            setting, (widget, show) = SETTINGS[name], self.fields[name]
            if value != self._shown.get(name):  # or a rerun would wipe what is being typed
                with QSignalBlocker(widget):
                    show(value)
            applies = all(facts[other] in wanted for other, wanted in setting.when.items())
            wanted = applies and (self.advanced.isChecked() or not setting.advanced)
            self._form.setRowVisible(widget, wanted or value != setting.default)
            if isinstance(label := self._form.labelForField(widget), QLabel):
                number = f": {value:g}" if isinstance(value, float) else ""
                label.setText(setting.label + number)
                label.setToolTip(widget.toolTip())
        self._shown = values
        self.reset.setEnabled(parameters != Parameters())

    def _set(self, name: str, value: object, join: bool = False) -> None:
        self.session.set_parameters(join=join, **{name: value})

    def _reset(self) -> None:
        self.session.set_parameters(**Parameters().values())
