"""Build the desktop bundle for this platform into dist/.

python -m pip install ".[bundle]"
python packaging/build.py
"""

import platform
import shutil
import subprocess
import sys
from pathlib import Path

import PyInstaller.__main__
from licences import NAME as LICENCES
from PySide6.QtGui import QImageReader

from narrviz import __version__

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
ICON = ROOT / "resources" / "icon.svg"


def main() -> None:
    BUILD.mkdir(exist_ok=True)
    if not QImageReader(str(ICON)).read().save(str(BUILD / "icon.png")):
        sys.exit("The icon could not be drawn.")
    folders = ["--workpath", str(BUILD), "--distpath", str(DIST)]
    PyInstaller.__main__.run([str(HERE / "narrviz.spec"), "--noconfirm", *folders])
    name = f"narrviz-{__version__}-{platform.system()}-{platform.machine()}".lower()
    papers = (ROOT / "LICENSE", BUILD / LICENCES)
    if sys.platform == "darwin":
        (BUILD / "image").mkdir(exist_ok=True)
        shutil.move(DIST / "narrviz.app", BUILD / "image")
        for paper in papers:
            shutil.copy(paper, BUILD / "image")
        create = ["hdiutil", "create", "-ov", "-volname", "narrviz", "-srcfolder"]
        subprocess.run([*create, BUILD / "image", DIST / f"{name}.dmg"], check=True)
        shutil.rmtree(BUILD / "image")
        return
    extras = (ICON, *(HERE / "linux").iterdir()) if sys.platform == "linux" else ()
    for file in (*papers, *extras):
        shutil.copy(file, DIST / "narrviz")
    if sys.platform == "win32":
        options = [f"/DVersion={__version__}", f"/O{DIST}", f"/F{name}"]
        subprocess.run(["iscc", *options, HERE / "windows" / "narrviz.iss"], check=True)
    else:
        shutil.make_archive(str(DIST / name), "gztar", DIST, "narrviz")


if __name__ == "__main__":
    main()
