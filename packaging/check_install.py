"""Install narrviz from a wheel and from a git URL, and run it on its samples outside the checkout.

    python packaging/check_install.py [PYTHON]

Another interpreter gets the dependencies afresh; without one, this one's are used.
"""

import json
import os
import site
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WINDOW = """
import narrviz, sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
app = QApplication([])
project = narrviz.open(narrviz.SAMPLES / "the-night-ferry.fountain")
timer = QTimer(interval=50, timeout=lambda: project.latest and app.closeAllWindows())
timer.start()
narrviz.show(project)
assert narrviz.__file__.startswith(sys.prefix), narrviz.__file__
print(narrviz.SAMPLES)
"""


def check(requirement: str, python: str | None, folder: Path) -> None:
    def run(*command: str | Path) -> str:
        return subprocess.run(
            command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True
        ).stdout

    folder.mkdir()
    run(python or sys.executable, "-m", "venv", "environment")
    scripts = folder / "environment" / ("Scripts" if sys.platform == "win32" else "bin")
    run(scripts / "python", "-m", "pip", "install", *([] if python else ["--no-deps"]), requirement)
    if not python:
        own = run(scripts / "python", "-c", "import site; print(site.getsitepackages()[-1])")
        Path(own.strip(), "dependencies.pth").write_text(site.getsitepackages()[-1])
    samples = Path(run(scripts / "python", "-c", WINDOW).strip())
    run(scripts / "narrviz", "analyze", samples, "-o", "results")
    run(scripts / "narrviz", "export", samples / "the-orchard-wall.txt", "-o", "report.html")
    for work in samples.iterdir():
        result = json.loads((folder / "results" / work.stem / "analysis.json").read_bytes())
        if not all(result[key] for key in ("mentions", "utterances", "scenes", "story_lines")):
            sys.exit(f"{requirement}: the analysis of {work.name} is incomplete.")
    print(f"Runs when installed from {requirement}")


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    python = sys.argv[1] if len(sys.argv) > 1 else None
    with tempfile.TemporaryDirectory() as scratch:
        build = [
            sys.executable,
            "-m",
            "pip",
            "wheel",
            "--quiet",
            "--no-deps",
            "-w",
            scratch,
            str(ROOT),
        ]
        subprocess.run(build, check=True)
        (wheel,) = Path(scratch).glob("narrviz-*.whl")
        check(str(wheel), python, Path(scratch, "wheel"))
        check(f"git+{ROOT.as_uri()}", python, Path(scratch, "git"))


if __name__ == "__main__":
    main()
