"""Keep the encoder's slow results between runs of the trainers and the benchmarks."""

import hashlib
from pathlib import Path

import numpy as np

from narrviz.language.reading import read
from narrviz.model.document import Document
from narrviz.model.reading import Reading


def cached_reading(document: Document, folder: Path | None) -> Reading:
    if folder is None:
        return read(document)
    path = folder / f"{hashlib.sha256(document.text.encode()).hexdigest()[:16]}.npz"
    known = Reading.from_arrays(np.load(path)) if path.exists() else None
    reading = read(document, known=known)
    if reading is not known:
        folder.mkdir(parents=True, exist_ok=True)
        np.savez(path, allow_pickle=False, **reading.to_arrays())
    return reading
