"""Limits above anything real. Input past them is refused before it costs time or memory."""

from narrviz.files import MAX_BYTES
from narrviz.model.errors import NarrvizError

MOST_CHARACTERS = 25_000_000
MOST_LINES = 1_000_000
MOST_TAGS = 5_000_000
MOST_PAGES = 5_000


def check_unpacked(size: int) -> None:
    if size > MAX_BYTES:
        raise NarrvizError(
            f"The file unpacks to more than the limit of {MAX_BYTES // 10**6} MB. "
            "Save it without its pictures, or split it up."
        )


def check_limit(count: int, limit: int, unit: str) -> None:
    if count > limit:
        raise NarrvizError(f"The work has more than the limit of {limit:,} {unit}. Split it up.")
