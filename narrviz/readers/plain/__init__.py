"""Text that carries no markup, read by its layout and wording."""

from narrviz.readers.plain.recognition import count_cues, recognise, recognise_script

__all__ = ["count_cues", "recognise", "recognise_script"]
