"""narrviz shows how a story is built. Start with `narrviz.open`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"
__all__ = ["SAMPLES", "Analysis", "Comparison", "NarrvizError", "Project", "open", "show"]

if TYPE_CHECKING:
    from narrviz.api import SAMPLES, Analysis, Comparison, NarrvizError, Project, open, show


def __getattr__(name: str) -> Any:
    """Load the API on first use, so that the window and `--help` start without it."""
    if name in __all__:
        return getattr(import_module("narrviz.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
