"""The few colours that are not data."""

from typing import NamedTuple


class Theme(NamedTuple):
    dark: bool
    background: str
    band: str  # a slightly different background, for alternate lanes
    grid: str
    muted: str
    text: str
    accent: str  # the selection


LIGHT = Theme(False, "#ffffff", "#f4f5f7", "#dde0e5", "#667080", "#1c2128", "#1a66d6")
DARK = Theme(True, "#1d2025", "#25292f", "#3a4049", "#9aa4b2", "#e6e9ee", "#6aa9ff")
