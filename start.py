#!/usr/bin/env python3
"""Set narrviz up in .venv, if it is not yet, and run it.

python3 start.py [ARGUMENT...]          as `narrviz [ARGUMENT...]`
python3 start.py --test [ARGUMENT...]   as `pytest [ARGUMENT...]`, with no display
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install_system_libraries(window: bool) -> None:
    """Those that Qt needs, where there is apt. Elsewhere narrviz itself names what is missing."""
    from narrviz.gui.libraries import missing

    packages = list(missing(window).values())
    if packages and shutil.which("apt-get"):
        print("Qt needs these system packages:", *packages, flush=True)
        apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
        subprocess.run([*apt, "update", "-qq"], check=True)
        subprocess.run([*apt, "install", "-qq", "--yes", *packages], check=True)


def install(requirement: str) -> None:
    wanted = hashlib.sha256(requirement.encode() + (ROOT / "pyproject.toml").read_bytes())
    done = ENVIRONMENT / f"installed-{wanted.hexdigest()[:16]}"
    if not done.exists():
        print(
            f"Installing into {ENVIRONMENT}. This is done once, and takes a few minutes.",
            flush=True,
        )
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, "--editable", requirement], cwd=ROOT, check=True)
        done.touch()


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("narrviz needs Python 3.11 or later.")
    testing = sys.argv[1:2] == ["--test"]
    try:
        install_system_libraries(window=not testing)
        install(".[dev]" if testing else ".")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The set-up failed: {error}")
    if testing:
        return subprocess.run([str(PYTHON), "-m", "pytest", *sys.argv[2:]], cwd=ROOT).returncode
    return subprocess.run([str(PYTHON), "-m", "narrviz", *sys.argv[1:]]).returncode


if __name__ == "__main__":
    sys.exit(main())
