"""Tell English from the languages that the built-in model cannot read."""

from collections import Counter

# Words that are common in English and not in its neighbours, and the other way round.
_ENGLISH = frozenset(
    {"the", "and", "of", "to", "that", "it", "you", "she", "his", "with", "is", "not", "they"}
    | {"what", "this", "at", "from", "out", "up", "him", "be", "my", "have", "would", "said"}
)
_NEIGHBOURS = frozenset(
    {"der", "das", "und", "nicht", "ist", "sie", "ein", "le", "les", "et", "est", "elle", "une"}
    | {"el", "la", "los", "que", "en", "una", "un", "il", "che", "het", "een", "och", "nie", "się"}
)
_LAST_LATIN_LETTER = "\u024f"
_LEAST_SHARE = 0.05  # English prose has five times that
_VARIED = 40  # different words; a text with fewer may lack the common ones by chance


def is_foreign(words: list[str]) -> bool:
    counts = Counter({word: count for word, count in Counter(words).items() if word.isalpha()})
    english, neighbours = (
        sum(count for word, count in counts.items() if word.lower() in common)
        for common in (_ENGLISH, _NEIGHBOURS)
    )
    other_alphabet = 2 * sum(min(word) > _LAST_LATIN_LETTER for word in counts) > len(counts)
    telling = len(counts) >= _VARIED or neighbours >= 2 or other_alphabet
    return telling and english < _LEAST_SHARE * counts.total()
