"""Plays and transcripts as plain text."""

from narrviz.readers.plain.play.parser import play_blocks

__all__ = ["play_blocks"]
