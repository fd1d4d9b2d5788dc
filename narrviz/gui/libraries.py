"""Says which system libraries Qt lacks, which Qt itself would report by aborting."""

import ctypes
import os
import sys

# Each library, and its package on Debian and Ubuntu.
FOR_DRAWING = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
FOR_X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def missing(window: bool) -> dict[str, str]:
    """The libraries, with their packages, that are lacking for a window or for figures alone."""
    if sys.platform != "linux":
        return {}
    on_x11 = window and _platform() == "xcb"
    needed = FOR_DRAWING | (FOR_X11 if on_x11 else {})
    return {library: package for library, package in needed.items() if not _loads(library)}


def obstacle(window: bool) -> str:
    """Why Qt cannot start here and what to do about it; "" if it can."""
    if lacking := missing(window):
        return (
            f"This system lacks {', '.join(lacking)}. On Debian or Ubuntu, install them with: "
            f"sudo apt install {' '.join(lacking.values())}"
        )
    if window and sys.platform == "linux" and not _platform():
        return "There is no display to open a window on. For what works without: narrviz --help"
    return ""


def _platform() -> str:
    """The Qt platform that a window would open on; "" if there is no display."""
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        return chosen
    if os.environ.get("WAYLAND_DISPLAY"):
        return "wayland"
    return "xcb" if os.environ.get("DISPLAY") else ""


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
