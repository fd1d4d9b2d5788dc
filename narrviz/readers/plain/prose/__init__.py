"""Prose as plain text."""

from narrviz.readers.plain.prose.parser import prose_blocks

__all__ = ["prose_blocks"]
