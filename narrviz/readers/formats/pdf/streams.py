"""How far a PDF's compressed streams unpack, which PDFium has no setting to limit."""

import re
import zlib
from itertools import pairwise

from narrviz.files import MAX_BYTES
from narrviz.readers.limits import check_unpacked

_STREAM = re.compile(rb"stream(?<!endstream)\r?\n?")
_DICTIONARY = 400  # bytes before a stream that say what it is


def check_streams(data: bytes) -> None:
    """Pictures are never unpacked, so they do not count."""
    total = 0
    for start, end in pairwise([*(found.end() for found in _STREAM.finditer(data)), len(data)]):
        dictionary = data[max(start - _DICTIONARY, 0) : start].rpartition(b" obj")[2]
        stream = b"" if re.search(rb"/Subtype\s*/Image", dictionary) else data[start:end]
        while stream := _inflated(stream, MAX_BYTES - total + 1):  # filters may be stacked
            total += len(stream)
            check_unpacked(total)


def _inflated(stream: bytes, most: int) -> bytes:
    try:
        return zlib.decompressobj().decompress(stream, most)
    except zlib.error:
        return b""
