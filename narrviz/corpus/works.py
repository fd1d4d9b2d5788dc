"""Which files a run covers, and the folder that each one's results get."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from narrviz import readers, storage


class Work(NamedTuple):
    name: str
    path: Path


def find_works(paths: Iterable[Path], out: Path) -> list[Work]:
    """Each file once, named by its stem and, where stems clash, by what tells them apart."""
    files = list({file.resolve(): file for path in paths for file in _files(path, out)}.values())
    stems = Counter(file.stem.casefold() for file in files)
    names = Counter(file.name.casefold() for file in files)
    taken = {stem for stem, uses in stems.items() if uses == 1}
    works = []
    for file in files:
        name = file.stem
        if stems[name.casefold()] > 1 or not name.strip("."):
            same_name = names[file.name.casefold()] > 1
            base = f"{name}-{file.resolve().parent.name if same_name else file.suffix[1:]}"
            numbered = (base if n == 1 else f"{base}-{n}" for n in count(1))
            name = next(name for name in numbered if name.casefold() not in taken)
            taken.add(name.casefold())
        works.append(Work(name, file))
    return works


def _files(path: Path, out: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    endings, out = {*readers.ENDINGS, storage.ENDING}, out.resolve()
    results_inside = path.resolve() in out.parents
    for file in sorted(path.rglob("*")):
        hidden = any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
        ours = results_inside and out in file.resolve().parents
        if file.suffix.lower() in endings and file.is_file() and not hidden and not ours:
            yield file
