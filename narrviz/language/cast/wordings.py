"""What a script's action and dialogue call each character, and where those words mean them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import product, takewhile

import numpy as np

from narrviz.language.cast.entities import Draft
from narrviz.language.cast.stage import Stage
from narrviz.language.lexicon import FAMILY_TITLES, FULL_NAMES, PREPOSITIONS, TITLE_WORDS
from narrviz.language.references import References, stated
from narrviz.language.tokens import words_of
from narrviz.model.arrays import BoolArray, IntArray
from narrviz.model.entities import EntityType, Origin
from narrviz.script.castlist import cast_list

_CHIEF_SHARE = 0.85  # of the speeches of all who bear a name
_SHORTEST_NAME = 3  # letters
# The shares of a word's uses above which it counts as a plain word, a spoken name, and a role.
_IN_LOWER_CASE, _IN_DIALOGUE, _AFTER_DETERMINER = 0.05, 0.1, 0.3
# What a cast list says that someone is: "King of Britain", "a rich Countess".
_RANK = re.compile(r"(?:(?:an?|the) (?:[a-z]+ )?)?([A-Z][a-z]+)(?= of |[,.;]|$)")


def find_characters(stage: Stage, drafts: list[Draft], named: BoolArray) -> References:
    """Where a wording means a character. `named` has the tokens that end a detected name."""
    matches = [_matches(stage, named, *wording) for wording in _wordings(stage, drafts)]
    start, end, character = np.concatenate([np.empty((0, 3), int), *matches]).T
    return stated(stage.tokens, start, end, character, Origin.GUESSED)


def _is_ordinary(stage: Stage, wording: str) -> bool:
    """Whether the script also uses a name as a plain word: "will", "guard"."""
    _, last = stage.tokens.find(wording)
    return bool(stage.tokens.lower[last].sum() > _IN_LOWER_CASE * len(last))


def _is_spoken_name(stage: Stage, word: str) -> bool:
    """Whether people call someone so, as they do "Javi" and do not "CAMERA"."""
    first, _ = stage.tokens.find(word)
    spoken = first[stage.in_dialogue[first]]
    return bool(len(spoken) > _IN_DIALOGUE * len(first) and stage.tokens.capital[spoken].all())


def _chief_bearers(stage: Stage, borne: Iterable[tuple[str, int]]) -> dict[str, int]:
    """The character whom each word means: the only one to bear it, or by far the chief."""
    speeches = Counter(speaker for turn in stage.script.turns for speaker in turn.speakers)
    bearers: dict[str, Counter[int]] = defaultdict(Counter)
    for word, number in borne:
        bearers[word][number] = speeches[number] + 1
    return {
        word: number
        for word, counts in bearers.items()
        for number, count in counts.most_common(1)
        if count >= _CHIEF_SHARE * counts.total()
    }


def _name_words(stage: Stage) -> Iterator[tuple[str, int]]:
    """The words of the characters' names. "Orla's mother" bears none, and no duke his "Venice"."""
    for number, character in enumerate(stage.script.characters):
        words = words_of(character.name)
        if "s" in words:
            continue
        for word in takewhile(lambda word: word not in PREPOSITIONS, words):
            is_name = len(word) >= _SHORTEST_NAME and word.isalpha() and word not in TITLE_WORDS
            if is_name and not _is_ordinary(stage, word):
                yield word, number


def _ranks(stage: Stage) -> Iterator[tuple[str, int]]:
    """What characters are, by name ("Duke of Venice"), by the cast list or as "King Bram"."""
    numbers = {
        words_of(name): number
        for number, character in enumerate(stage.script.characters)
        for name in (character.name, *character.aliases)
    }
    entries = cast_list(stage.document)
    ranks = set()
    for words in (*numbers, *(words_of(entry.name) for entry in entries)):
        number = numbers.get(words, numbers.get(words[2:]))
        if words[1:2] == ("of",) and number is not None:
            ranks.add(words[0])
            yield words[0], number
    for rank, (words, number) in product(sorted(ranks & TITLE_WORDS), numbers.items()):
        if len(stage.tokens.find(" ".join((rank, *words)))[0]):
            yield rank, number
    for name, description in entries:
        said = _RANK.match(description)
        if said and said[1].lower() not in FAMILY_TITLES and words_of(name) in numbers:
            yield said[1].lower(), numbers[words_of(name)]


def _wordings(stage: Stage, drafts: list[Draft]) -> list[tuple[int, str]]:
    """A character's rank ("the King"), a word of their cue, its pet form ("Kate"), or the cue."""
    ranks, owners = (_chief_bearers(stage, borne(stage)) for borne in (_ranks, _name_words))
    found: dict[tuple[str, ...], tuple[int, str]] = {
        ("the", rank): (number, f"the {rank}") for rank, number in ranks.items()
    }
    found |= {(word,): (number, word) for word, number in (ranks | owners).items()}
    for draft in drafts[len(stage.script.characters) :]:
        short = draft.name.casefold()
        if draft.type is EntityType.ACTOR and len(short) >= _SHORTEST_NAME and short.isalpha():
            full = FULL_NAMES.get(short, ())
            longer = {n for word, n in owners.items() if word.startswith(short) or word in full}
            if len(longer) == 1 and _is_spoken_name(stage, short):
                found.setdefault((short,), (longer.pop(), short))
    for number, character in reversed(list(enumerate(stage.script.characters))):
        spelt_out = [alias for alias in character.aliases if not alias.endswith(".")]
        found |= {words_of(wording): (number, wording) for wording in (*spelt_out, character.name)}
    return list(found.values())


def _matches(stage: Stage, named: BoolArray, character: int, wording: str) -> IntArray:
    """Where a wording means a character: start, end, character.

    A name counts wherever it has its capital. A role ("the guard") counts only in the action
    around the character's speeches, since a script has many guards.
    """
    tokens = stage.tokens
    first, last = tokens.find(wording)
    action = stage.in_action[first]
    told = action | stage.in_dialogue[first]
    near = stage.speaks_near[character, stage.scene_at(tokens.start[first])]
    if not _is_ordinary(stage, wording):
        kept = told & ~tokens.lower[last]
    elif stage.after_determiner[first[told]].sum() > _AFTER_DETERMINER * told.sum():
        kept = action & near & (stage.after_determiner[first] | ~tokens.lower[last])
    else:
        kept = told & ~tokens.lower[last] & (action | named[last] | ~stage.opens_sentence[first])
    last = last + stage.introduces.take(last + 1)
    found = np.c_[tokens.start[first], tokens.end[last], np.full(len(first), character)]
    return found[kept]
