"""Failures that are the user's to know about, as opposed to bugs."""


class NarrvizError(Exception):
    """Says what is wrong and what to do about it, in words fit to show as they are."""


def explain(error: Exception) -> str:
    """One line on why something failed."""
    if isinstance(error, NarrvizError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}."
    return " ".join(f"Unexpected {type(error).__name__}: {error}".split())
