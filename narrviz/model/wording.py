"""Small turns of phrase that every part uses to speak to the user."""

from collections.abc import Sequence


def counted(count: int, thing: str) -> str:
    """ "1 scene", or "1,200 scenes"."""
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def shortened(text: str, length: int = 240) -> str:
    """On one line, and at most so many characters long."""
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def enumerated(items: Sequence[str], most: int | None = None) -> str:
    """ "Orla, Bram and Finn", or "Orla, Bram and 3 more"."""
    if most is not None and len(items) > most:
        items = [*items[:most], f"{len(items) - most:,} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
