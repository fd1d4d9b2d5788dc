"""The entities of a work as the machine alone finds them, with a script's cues and headings."""
