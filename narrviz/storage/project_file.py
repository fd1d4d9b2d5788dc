"""The .narrviz file: a ZIP of the state as JSON and, as a disposable cache, the reading."""

import io
import os
import re
import zlib
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec
import numpy as np

from narrviz import __version__
from narrviz.files import replacing
from narrviz.model import corrections as fixes
from narrviz.model.document import Document
from narrviz.model.entities import Entry
from narrviz.model.errors import NarrvizError
from narrviz.model.markup import printable
from narrviz.model.palette import COLOUR
from narrviz.model.parameters import SETTINGS, Parameters
from narrviz.model.plot import LineEntry
from narrviz.model.reading import Reading
from narrviz.model.state import Source, State

ENDING = ".narrviz"
FORMAT = 1
MAX_UNPACKED_BYTES = 1_000_000_000

# These names are part of the format.
_KINDS: dict[str, type[fixes.Correction]] = {
    "role": fixes.RoleFix,
    "mention": fixes.MentionFix,
    "speech": fixes.SpeechFix,
    "speaker": fixes.SpeakerFix,
    "addressees": fixes.AddresseeFix,
    "boundary": fixes.BoundaryFix,
    "place": fixes.PlaceFix,
    "presence": fixes.PresenceFix,
    "pin": fixes.Pin,
    "touch": fixes.Touch,
    "note": fixes.Note,
}
_KIND_OF = {kind: name for name, kind in _KINDS.items()}
_DAMAGE = (BadZipFile, EOFError, KeyError, ValueError, RuntimeError, zlib.error)

_Tagged = tuple[str, Any]  # a correction's kind, and its fields


class _Version(msgspec.Struct):
    format: int
    written_by: str


class _Contents(_Version):
    source: Source  # its path is relative to the project file
    document: Document
    parameters: dict[str, Any]  # those that the user changed
    glossary: tuple[Entry, ...]
    lines: tuple[LineEntry, ...]
    corrections: list[_Tagged]
    waiting: list[tuple[_Tagged, str, str, str]]
    colours: tuple[tuple[str, str], ...] = ()


def write_project(path: Path, state: State, reading: Reading | None) -> None:
    values = state.parameters.values()
    contents = _Contents(
        FORMAT,
        __version__,
        state.source._replace(path=printable(_relative(state.source.path, path))),
        state.document,
        {name: value for name, value in values.items() if value != SETTINGS[name].default},
        state.glossary,
        state.lines,
        [_tagged(correction) for correction in state.corrections],
        [(_tagged(w.correction), w.before, w.quote, w.after) for w in state.waiting],
        state.colours,
    )
    with replacing(path) as draft, ZipFile(draft, "w") as archive:
        archive.writestr("project.json", msgspec.json.encode(contents), ZIP_DEFLATED, 1)
        for name, column in (reading.to_arrays() if reading else {}).items():
            with archive.open(f"reading/{name}.npy", "w") as member:
                np.save(member, column, allow_pickle=False)


def read_project(path: Path) -> tuple[State, Reading | None]:
    try:
        with ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise NarrvizError("This project unpacks to more than the limit of 1 GB.")
            return _state(archive.read("project.json"), path), _reading(archive)
    except _DAMAGE as error:
        raise NarrvizError(
            "This project file is damaged, or is no narrviz project. Open an earlier copy of it."
        ) from error


def _state(data: bytes, path: Path) -> State:
    version = msgspec.json.decode(data, type=_Version)
    if version.format > FORMAT:
        raise NarrvizError(
            f"This project was saved by narrviz {version.written_by}, which is newer than this "
            f"one ({__version__}). Update narrviz to open it."
        )
    saved = msgspec.json.decode(data, type=_Contents)
    state = State(
        saved.document,
        Parameters().changed(**saved.parameters),
        saved.glossary,
        saved.lines,
        tuple(_untagged(correction) for correction in saved.corrections),
        tuple(fixes.Waiting(_untagged(tagged), *words) for tagged, *words in saved.waiting),
        saved.source._replace(path=_absolute(saved.source.path, path)),
        saved.colours,
    )
    _check(state)
    return state


def _check(state: State) -> None:
    """What the types alone cannot promise."""
    spans = [*(c.span for c in state.corrections), *(b[:2] for b in state.document.blocks)]
    if not all(0 <= start <= end <= len(state.document.text) for start, end in spans):
        raise ValueError("a range lies outside the text")
    colours = [*(entry.colour for entry in state.glossary), *(line.colour for line in state.lines)]
    colours += dict(state.colours).values()
    if not all(colour is None or re.fullmatch(COLOUR, colour) for colour in colours):
        raise ValueError("a colour is none")


def _reading(archive: ZipFile) -> Reading | None:
    members = [name for name in archive.namelist() if name.startswith("reading/")]
    with suppress(*_DAMAGE, TypeError):  # it is only a cache
        return Reading.from_arrays(
            {
                Path(m).stem: np.load(io.BytesIO(archive.read(m)), allow_pickle=False)
                for m in members
            }
        )
    return None


def _tagged(correction: fixes.Correction) -> _Tagged:
    return _KIND_OF[type(correction)], correction


def _untagged(tagged: _Tagged) -> fixes.Correction:
    return msgspec.convert(tagged[1], _KINDS[tagged[0]])


def _relative(source: str, project: Path) -> str:
    """So that the two can move together. A path from further off would give folders away."""
    folder = project.resolve().parent
    if source and Path(source).is_relative_to(folder.parent):
        return Path(os.path.relpath(source, folder)).as_posix()
    return Path(source).name


def _absolute(source: str, project: Path) -> str:
    # We write no path with a root. One could name another machine, so it is not followed.
    if not source or PureWindowsPath(source).anchor:
        return ""
    return os.path.normpath(project.resolve().parent / source)
