"""Rewrite a passage at random, to teach what old novels lack: other words and typography."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import accumulate
from random import Random

from narrviz.language.lexicon import TITLES
from narrviz.language.reading.words import Gap
from training.encoder.passages import Mention, Passage
from training.encoder.wordnet import WordNet

_ANIMALS = (
    "dog dog horse cat wolf bird fox bear snake lion tiger rat mouse rabbit mare beast animal"
)
_NEUTER = {
    "he": "it",
    "she": "it",
    "him": "it",
    "his": "its",
    "himself": "itself",
    "herself": "itself",
}

# For each word to be changed, the words that take its place.
Edits = dict[int, list[str]]


@dataclass(frozen=True)
class Lexicon:
    things: list[str]
    animals: list[str]
    people: list[str]
    names: dict[str | None, list[str]]  # by gender
    present_tense: Callable[[str], str]


def build_lexicon(passages: Iterable[Passage], wordnet: WordNet) -> Lexicon:
    names: dict[str | None, set[str]] = {"male": set(), "female": set()}
    for passage in passages:
        for mention in passage.mentions:
            name = passage.words[mention.head].title()
            is_alone = (mention.type, mention.form, mention.first) == (
                "actor",
                "name",
                mention.head,
            )
            if is_alone and mention.gender in names and name.lower() not in TITLES:
                names[mention.gender].add(name)
    return Lexicon(
        wordnet.common_nouns("thing"),
        wordnet.common_nouns("animal") + 10 * _ANIMALS.split(),
        wordnet.common_nouns("person"),
        {gender: sorted(found) for gender, found in names.items()},
        wordnet.present_tense,
    )


def vary(passage: Passage, lexicon: Lexicon, chance: Random) -> Passage:
    passage = _edit(passage, _other_words(passage, lexicon, chance))
    if passage.complete and chance.random() < 0.25:
        passage = _with_animal(passage, chance.choice(lexicon.animals), chance)
    if chance.random() < 0.35:
        passage = _edit(passage, _present_tense(passage, lexicon))
    passage = _edit(passage, _unknown_words(passage, chance))
    return _edit(passage, _other_typography(passage, chance))


def with_hidden_names(passage: Passage, mask: str, chance: Random) -> Passage:
    """Hide some repeated names, so that their bearers must be told from the context."""
    edits: Edits = {}
    named = set()
    for mention in passage.mentions:
        if mention.form == "name" and mention.entity:
            if mention.entity in named and chance.random() < 0.15:
                edits |= {index: [] for index in range(mention.first, mention.last + 1)}
                edits[mention.head] = [mask]
            named.add(mention.entity)
    return _edit(passage, edits)


def _other_words(passage: Passage, lexicon: Lexicon, chance: Random) -> Edits:
    """Swap some head words, each in the same way wherever it heads a mention or is in a name."""
    swaps: dict[str, str] = {}
    edits = {}
    for mention in passage.mentions:
        word = passage.words[mention.head]
        if word not in swaps:
            choices, rate = _substitutes(mention, word, lexicon)
            swaps[word] = chance.choice(choices) if chance.random() < rate else word
        edits[mention.head] = [swaps[word]]
    capitalised = ((i, word) for i, word in enumerate(passage.words) if word.istitle())
    return edits | {index: [swaps[word]] for index, word in capitalised if word in swaps}


def _substitutes(mention: Mention, word: str, lexicon: Lexicon) -> tuple[list[str], float]:
    if mention.type == "actor" and mention.form == "name":
        names = lexicon.names.get(mention.gender, [])
        return names, 0.5 * bool(names and word.istitle() and word.lower() not in TITLES)
    if mention.form != "description" or word.endswith("s") or mention.gender == "plural":
        return [], 0
    if mention.type == "object":
        return lexicon.things, 0.4
    if mention.entity.startswith("noun "):
        return lexicon.animals, 0.4
    return lexicon.people, 0.08 * (mention.type == "actor" and word in lexicon.people)


def _with_animal(passage: Passage, animal: str, chance: Random) -> Passage:
    """Turn one man into "the dog" or the like, who is "it" in most cases."""
    by_entity = defaultdict(list)
    for mention in passage.mentions:
        if mention.gender == "male" and mention.type == "actor":
            by_entity[mention.entity].append(mention)
    groups = [group for group in by_entity.values() if 3 <= len(group) <= 60]
    if not groups:
        return passage
    chosen, pronouns = chance.choice(groups), _NEUTER if chance.random() < 0.7 else {}
    edits: Edits = {}
    for mention in chosen:
        word = passage.words[mention.head]
        if mention.form == "name":
            opens = (
                passage.gaps[mention.first] == Gap.PARAGRAPH
                or passage.words[mention.first - 1] == "."
            )
            edits |= {index: [] for index in range(mention.first, mention.last + 1)}
            edits[mention.head] = ["The" if opens else "the", animal]
        elif mention.form == "description":
            edits[mention.head] = [animal]
        elif neuter := pronouns.get(word.lower()):
            edits[mention.head] = [neuter.title() if word.istitle() else neuter]
    described = {
        mention: replace(mention, gender=None, form=mention.form.replace("name", "description"))
        for mention in chosen
    }
    return _edit(replace(passage, mentions=[described.get(m, m) for m in passage.mentions]), edits)


def _present_tense(passage: Passage, lexicon: Lexicon) -> Edits:
    """As in a script, where "Orla swims" must not be taken for a compound noun."""
    subjects = (
        m
        for m in passage.mentions
        if m.gender != "plural" and passage.words[m.head].lower() not in ("i", "you", "his", "her")
    )
    verbs = (m.last + 1 for m in subjects if m.last + 1 < len(passage.words))
    return {index: [lexicon.present_tense(passage.words[index])] for index in verbs}


def _unknown_words(passage: Passage, chance: Random) -> Edits:
    """Hide a few words outside mentions, so that no passage can be learned by heart."""
    kept = {index for m in passage.mentions for index in range(m.first, m.last + 1)}
    plain = (i for i, word in enumerate(passage.words) if word.islower() and i not in kept)
    return {index: ["\N{REPLACEMENT CHARACTER}"] for index in plain if chance.random() < 0.05}


def _other_typography(passage: Passage, chance: Random) -> Edits:
    """Single quotation marks, lost apostrophes and dashes, and a script's names in capitals."""
    single, lost, capitals = (chance.random() < rate for rate in (0.15, 0.1, 0.25))
    edits: Edits = {}
    for index, word in enumerate(passage.words):
        if single and word == '"':
            edits[index] = ["'"]
        elif lost and word in {"'", "—"}:
            edits[index] = []
    for mention in passage.mentions:
        if capitals and mention.form != "pronoun" and chance.random() < 0.3:
            first = mention.first if mention.form == "name" else mention.head
            edits |= {i: [passage.words[i].upper()] for i in range(first, mention.head + 1)}
    return edits


def _edit(passage: Passage, edits: Edits) -> Passage:
    replacements = [edits.get(index, [word]) for index, word in enumerate(passage.words)]
    gaps, owed = bytearray(), 0
    for replacement, gap in zip(replacements, passage.gaps, strict=True):
        if replacement:
            gaps += bytes([max(gap, owed)] + [Gap.SPACE] * (len(replacement) - 1))
        owed = 0 if replacement else max(gap, owed, Gap.SPACE)
    at = [0, *accumulate(map(len, replacements))]
    mentions = [
        replace(m, first=at[m.first], head=at[m.head + 1] - 1, last=at[m.last + 1] - 1)
        for m in passage.mentions
        if replacements[m.head]
    ]
    return Passage(
        [word for each in replacements for word in each], bytes(gaps), mentions, passage.complete
    )
