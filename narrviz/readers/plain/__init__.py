"""Text that carries no markup, read by its layout and wording."""

from narrviz.readers.plain.recognition import count_cues, is_prose, recognise

__all__ = ["count_cues", "is_prose", "recognise"]
