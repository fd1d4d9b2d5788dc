"""Tell English from the languages that the built-in model cannot read."""

from collections import Counter

# Words that are common in English and are no common word in its neighbours.
_ENGLISH = frozenset(
    {"the", "and", "of", "to", "that", "it", "you", "she", "his", "with", "is", "not", "they"}
    | {"what", "this", "at", "from", "out", "up", "him", "be", "my", "have", "would", "said"}
)
_FEWEST_WORDS = 25  # a shorter text may lack them by chance
_LEAST_SHARE = 0.05  # English prose has five times that


def is_foreign(words: list[str]) -> bool:
    counts = {word: count for word, count in Counter(words).items() if word.isalpha()}
    total = sum(counts.values())
    english = sum(count for word, count in counts.items() if word.lower() in _ENGLISH)
    return total >= _FEWEST_WORDS and english < _LEAST_SHARE * total
