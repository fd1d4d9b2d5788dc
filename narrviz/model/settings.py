"""How a parameter is declared: once, for the form, the command-line flag and validation."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from narrviz.model.errors import NarrvizError

T = TypeVar("T")


@dataclass(frozen=True)
class Setting:
    label: str
    help: str  # what moving it does
    default: Any
    bounds: tuple[float, float] | None = None
    choices: Mapping[str, str] | None = None  # each value, and its name in the form
    zero: str = ""  # what 0 or "" stands for, if it is special: "Automatic"
    advanced: bool = False
    # It matters only while these other parameters have one of these values.
    when: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def shown(self, value: Any) -> str:
        if isinstance(value, bool):
            return "Yes" if value else "No"
        return self.choices[value] if self.choices else str(value or self.zero or value)

    def checked(self, value: object) -> Any:
        kind = type(self.default)
        value = value.item() if isinstance(value, np.generic) else value
        if kind is float and type(value) is int:
            value = float(value)
        if not isinstance(value, kind) or isinstance(value, bool) != (kind is bool):
            wanted = {int: "a whole number", float: "a number", bool: "true or false", str: "text"}
            raise NarrvizError(f"{self.label} must be {wanted[kind]}, not {value!r}.")
        if self.choices and value not in self.choices:
            raise NarrvizError(f"{self.label} must be one of {', '.join(self.choices)}.")
        if self.bounds and isinstance(value, int | float):
            low, high = self.bounds
            if not low <= value <= high:
                raise NarrvizError(f"{self.label} must be from {low:g} to {high:g}.")
        return value


def setting(default: T, label: str, help: str, **details: Any) -> T:
    """A field of a parameter group: a bool, int, float or str."""
    return field(default=default, metadata={"setting": Setting(label, help, default, **details)})
