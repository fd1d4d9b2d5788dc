"""Seeded revisions of a text that know where each of its words went."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple


class Word(NamedTuple):
    text: str  # with the white space that follows it
    origin: int | None  # its offset in the first draft


@dataclass(frozen=True)
class Revision:
    text: str
    offsets: dict[int, int]  # of each surviving word: old, new
    reworded: set[int]  # the parts whose words changed
    order: list[int | None]  # for each new part, the old one that it is
    starts: list[int]  # of the new parts


def revise(
    text: str,
    starts: Sequence[int],
    seed: int,
    *,
    moves: int = 0,
    cuts: int = 0,
    insertions: int = 0,
    rewordings: int = 0,
    rename: tuple[str, str] | None = None,
) -> Revision:
    """Move, cut, insert and reword the parts of a text that begin at `starts`."""
    chance = random.Random(seed)
    spans = pairwise([*starts, len(text)])
    parts = [
        (index, [Word(m[0], a + m.start()) for m in re.finditer(r"\S+\s*", _closed(text[a:b]))])
        for index, (a, b) in enumerate(spans)
    ]
    vocabulary = re.findall(r"\b[a-z]+\b", text)
    reworded = set(chance.sample(range(len(parts)), rewordings))
    for index in sorted(reworded):
        parts[index] = (
            index,
            _reword(parts[index][1], chance.uniform(0.05, 0.3), vocabulary, chance),
        )
    draft: list[tuple[int | None, list[Word]]] = list(parts)
    for _ in range(cuts):
        del draft[chance.randrange(len(draft))]
    for _ in range(moves):
        part = draft.pop(chance.randrange(len(draft)))
        draft.insert(chance.randrange(len(draft) + 1), part)
    for _ in range(insertions):
        other = _reword(chance.choice(parts)[1], 1, vocabulary, chance)
        draft.insert(chance.randrange(len(draft) + 1), (None, [Word(w.text, None) for w in other]))

    pieces, offsets, new_starts, length = [text[: starts[0]]], {}, [], starts[0]
    for _, words in draft:
        new_starts.append(length)
        for word, origin in words:
            written = _renamed(word, *rename) if rename else word
            if origin is not None and written == word:
                offsets[origin] = length
            pieces.append(written)
            length += len(written)
    return Revision("".join(pieces), offsets, reworded, [index for index, _ in draft], new_starts)


def _closed(part: str) -> str:
    return part if "\n\n" in re.sub(r"[ \t]", "", part[len(part.rstrip()) :]) else part + "\n\n"


def _reword(
    words: list[Word], rate: float, vocabulary: list[str], chance: random.Random
) -> list[Word]:
    """Replace, drop or add to a share of the words, but for headings and cues, in capitals."""
    result = []
    for word in words:
        plain = re.fullmatch(r"(\W*)[A-Z]?[a-z][\w'’-]*(\W*)", word.text, re.DOTALL)
        if not plain or chance.random() >= rate:
            result.append(word)
            continue
        other = Word(plain[1] + chance.choice(vocabulary) + plain[2], None)
        if other.text.casefold() == word.text.casefold():
            result.append(word)
        elif rate == 1 or word.text != word.text.strip('"“”') or plain[1] or plain[2] != " ":
            result.append(other)
        else:
            result += chance.choice([[other], [], [word, other]])
    return result


def _renamed(word: str, old: str, new: str) -> str:
    word = re.sub(rf"\b{re.escape(old.upper())}\b", new.upper(), word)
    return re.sub(rf"\b{re.escape(old)}\b", new, word)
