"""Activity, scene boundaries, places, presence and the proposed glossary."""

from narrviz.scenes.activity import measure_activity
from narrviz.scenes.finding import find_scenes
from narrviz.scenes.glossary import tracked_entities

__all__ = ["find_scenes", "measure_activity", "tracked_entities"]
