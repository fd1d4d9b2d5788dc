"""Where the shipped weights, samples, icon and manual are."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]

# The wheel carries these folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent
RESOURCES = _ROOT / "resources"
SAMPLES = RESOURCES / "samples"
DOCS = _ROOT / "docs"
