"""Screenplays as plain text, however they are indented."""

from narrviz.readers.plain.screenplay.parser import screenplay_blocks

__all__ = ["screenplay_blocks"]
