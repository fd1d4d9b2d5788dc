"""Gathers the licence of everything that goes into a bundle."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

NAME = "THIRD-PARTY-LICENCES.txt"
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_COMMON = Path("/usr/share/common-licenses")


def write_licences(sources: Iterable[str | None], folder: Path) -> None:
    bundled = {Path(source).resolve() for source in sources if source}
    texts = [Path(__file__).with_name("notices.txt").read_text(encoding="utf-8")]
    python = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    texts += _sections("Python", [path / "LICENSE.txt" for path in python])
    for package in sorted(distributions(), key=lambda package: package.name.lower()):
        files = {Path(str(file.locate())).resolve() for file in package.files or ()}
        if files & bundled:
            bundled -= files
            texts += [
                _heading(package),
                *_sections(package.name, sorted(filter(_is_licence, files))),
            ]
    texts += _system_licences(bundled)
    (folder / NAME).write_text("\n\n".join(texts), encoding="utf-8")


def _is_licence(file: Path) -> bool:
    named = _LICENCE_FILE.search(file.name) or "licenses" in file.parts
    return bool(named) and file.suffix not in (".py", ".pyc", ".pyi")


def _heading(package: Distribution) -> str:
    terms = package.metadata.get("License-Expression") or package.metadata.get("License") or ""
    return f"======== {package.name} {package.version}\n{terms}"


def _sections(owner: str, files: Iterable[Path]) -> Iterator[str]:
    for file in filter(Path.is_file, files):
        yield f"-------- {owner}: {file.name}\n{file.read_text(encoding='utf-8', errors='replace')}"


def _system_licences(files: set[Path]) -> Iterator[str]:
    """Of the libraries taken from a Debian system, and the full texts that those refer to."""
    if not shutil.which("dpkg-query"):
        return
    patterns = [f"*/{file.name}" for file in files if ".so" in file.suffixes]
    owners = subprocess.run(["dpkg-query", "-S", *patterns], capture_output=True, text=True).stdout
    for package in sorted({line.partition(":")[0] for line in owners.splitlines()}):
        yield from _sections(package, [Path("/usr/share/doc", package, "copyright")])
    yield from _sections("Full text", (f for f in sorted(_COMMON.iterdir()) if not f.is_symlink()))
