"""Where the shipped weights, samples and icon are."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]

# The wheel carries the folder inside the package; a checkout has it beside.
RESOURCES = (_PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent) / "resources"
SAMPLES = RESOURCES / "samples"
