"""Limits above anything real. Input past them is refused before it costs time or memory."""

from narrviz.model.errors import NarrvizError

MOST_CHARACTERS = 25_000_000
MOST_BYTES = 200_000_000  # of a file, and of all that it unpacks to
MOST_PAGES = 5_000


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise NarrvizError(
            f"The file holds more than {MOST_BYTES // 1_000_000} MB, which is the limit. "
            "Save it without its pictures, or split it."
        )


def check_length(length: int) -> None:
    if length > MOST_CHARACTERS:
        raise NarrvizError(
            f"The text is longer than {MOST_CHARACTERS // 1_000_000} million characters, "
            "which is the limit. Split it into parts."
        )
