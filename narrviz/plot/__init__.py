"""Character networks, personality features and story lines."""

from narrviz.plot.features import measure_features
from narrviz.plot.identity import new_line
from narrviz.plot.lines import Material, find_story_lines
from narrviz.plot.networks import build_networks, character_network
from narrviz.plot.trends import Trend, fit_trend

__all__ = [
    "Material",
    "Trend",
    "build_networks",
    "character_network",
    "find_story_lines",
    "fit_trend",
    "measure_features",
    "new_line",
]
