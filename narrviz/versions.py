"""The versions that a result depends on."""

import platform
from importlib.metadata import version

from narrviz import __version__


def versions() -> dict[str, str]:
    libraries = {name: version(name) for name in ("numpy", "scipy", "onnxruntime")}
    return {"narrviz": __version__, "Python": platform.python_version(), **libraries}
