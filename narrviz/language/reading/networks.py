"""The shipped networks, run by ONNX Runtime."""

import os
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from narrviz.language.reading.pieces import Vocabulary
from narrviz.model.arrays import FloatArray, IntArray
from narrviz.model.resources import RESOURCES

WEIGHTS = RESOURCES / "encoder"
VECTOR_SCALE = 127  # a mention's vector lies within ±1, and is kept as bytes


class Outputs(NamedTuple):
    """The encoder's answer, a row for each word."""

    label: FloatArray  # the probabilities of no mention, then of each type in each form
    gender: FloatArray
    before: IntArray  # how many words of the mention stand before this head
    after: IntArray
    vector: FloatArray
    meaning: FloatArray  # summed over a sentence, what the sentence means


class Networks:
    """Loads each file when it is first needed, so that a saved project opens without them."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @cached_property
    def fingerprint(self) -> str:
        return (self._folder / "fingerprint.txt").read_text(encoding="ascii").strip()

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary((self._folder / "pieces.txt").read_text(encoding="utf-8").split("\n"))

    @cached_property
    def _encoder(self) -> Any:
        return _session(self._folder / "encoder.onnx")

    @cached_property
    def _linker(self) -> Any:
        return _session(self._folder / "linker.onnx")

    def encode(self, words: list[str], gaps: bytes) -> Outputs:
        """Read one window. Always one, since rounding to 8 bits depends on the whole input."""
        return Outputs(*self._encoder.run(None, self.vocabulary.encode(words, gaps)))

    def link(self, **inputs: IntArray | FloatArray) -> FloatArray:
        """For each mention, the probabilities of no antecedent and of each candidate."""
        probabilities: FloatArray = self._linker.run(None, inputs)[0]
        return probabilities


@cache
def shipped() -> Networks:
    return Networks(WEIGHTS)


def _session(path: Path) -> Any:
    # Its official builds report to Microsoft from the moment that they load, unless this is set.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # windows are read side by side instead
    options.enable_mem_pattern = False  # no two windows have the same length
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
