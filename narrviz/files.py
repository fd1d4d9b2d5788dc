"""Reading files within bounds, and writing them without risk to what was there."""

import hashlib
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from narrviz.model.errors import NarrvizError

MAX_BYTES = 200_000_000


def home() -> Path:
    """The folder for settings, autosaves and the log."""
    folder = Path(os.environ.get("NARRVIZ_HOME") or platformdirs.user_data_path("narrviz", False))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def log_path() -> Path:
    return home() / "narrviz.log"


def read_bytes(path: Path) -> bytes:
    if path.stat().st_size > MAX_BYTES:
        raise NarrvizError(f"The file is larger than the limit of {MAX_BYTES // 10**6} MB.")
    return path.read_bytes()


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def text_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a path to write to, which takes the place of `path` only once it is whole on disk."""
    path = path.resolve()
    draft = path.with_name(f".{secrets.token_hex(4)}.part{path.suffix}")
    try:
        draft.touch(exist_ok=False)
        if path.exists():
            shutil.copymode(path, draft)
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
