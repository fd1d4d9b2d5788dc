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
def code_fingerprint() -> str:
    """Tells apart two versions, and two checkouts of one version."""
    return _digest(__version__, sorted(Path(__file__).parent.rglob("*.py")))


@cache
def _build() -> str:
    """Likewise, by the weights too."""
    return _digest(code_fingerprint(), sorted(RESOURCES.rglob("*.*")))[:8]


def _digest(start: str, files: list[Path]) -> str:
    digest = hashlib.sha256(start.encode())
    for file in files:
        digest.update(file.read_bytes())
    return digest.hexdigest()
