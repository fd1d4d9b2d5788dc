"""The versions that a result depends on."""

import hashlib
import platform
from functools import cache
from importlib.metadata import version
from pathlib import Path

from narrviz import __version__
from narrviz.model.resources import RESOURCES


def versions() -> dict[str, str]:
    libraries = {name: version(name) for name in ("numpy", "scipy", "onnxruntime")}
    return {
        "narrviz": f"{__version__} ({_build()})",
        "Python": platform.python_version(),
        **libraries,
    }


@cache
def _build() -> str:
    """Tells apart two checkouts of one version, by their code and weights."""
    files = [*sorted(Path(__file__).parent.rglob("*.py")), *sorted(RESOURCES.rglob("*.*"))]
    return hashlib.sha256(
        b"".join(hashlib.sha256(f.read_bytes()).digest() for f in files)
    ).hexdigest()[:8]
