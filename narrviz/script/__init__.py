"""What a script's blocks say, whichever format they came from: who speaks, where and when."""

from narrviz.script.staging import stage

__all__ = ["stage"]
