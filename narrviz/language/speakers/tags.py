"""Speech tags: the mention that the narration names as a turn's speaker ("said Orla")."""

import numpy as np

from narrviz.language.lexicon import SPEECH_VERBS
from narrviz.language.quotes import Quotes
from narrviz.language.tokens import Tokens
from narrviz.model.arrays import BoolArray, IntArray

_NO_SUBJECTS = ("his", "her", "him", "my", "me", "himself", "herself", "myself", "their", "them")
_LEAD_IN = 14  # the most tokens between the subject of "Orla said, turning round:" and the speech


def can_be_subject(tokens: Tokens, first: IntArray, last: IntArray) -> BoolArray:
    oblique = tokens.among(_NO_SUBJECTS)[first] & (first == last)
    owns = tokens.among(["'"])[last + 1] & tokens.among(["s"])[last + 2 - len(tokens.word)]
    governed = tokens.among(["to", "at", "of", "with", "for", "from", "upon", "on", "by"])
    return ~oblique & ~owns & ~governed[first - 1]


def find_tags(tokens: Tokens, quotes: Quotes, first: IntArray, last: IntArray) -> IntArray:
    """Which of some mentions in narration, given by their tokens, is each turn's tag; or -1."""
    size = len(tokens.word)
    subjects = np.flatnonzero(can_be_subject(tokens, first, last))[::-1]
    starting = np.full(size + 3, -1)  # at each token, the longest mention that starts there
    starting[first[subjects]] = subjects
    last = np.append(last, size - 1)

    def ahead(flags: BoolArray, at: IntArray) -> BoolArray:
        return flags.take(at, mode="clip")

    verb = tokens.among(SPEECH_VERBS)
    adverb = tokens.among(w for w in tokens.vocabulary if w.endswith("ly") or w in ("then", "had"))
    opening, after = tokens.at(quotes.spans[:, 0]), tokens.at(quotes.spans[:, 1])
    block = tokens.block[opening]
    finished = tokens.among(["."])[after - 2]
    after += ahead(tokens.among([",", "--"]), after)

    def then_speaks(mention: IntArray) -> BoolArray:
        end = last[mention] + 1
        return (mention >= 0) & (ahead(verb, end) | (ahead(adverb, end) & ahead(verb, end + 1)))

    inverted = ahead(verb, after) | ahead(tokens.lower, after) & ~ahead(
        tokens.among(["and", "but", "as"]), after
    )
    particle = ahead(tokens.among(["in", "on", "out"]), after + 1)
    plain = starting[after]
    unfinished = ahead(tokens.lower, after) | tokens.among([","])[tokens.at(quotes.spans[:, 1]) - 2]
    following = np.where(
        (plain >= 0) & (unfinished | then_speaks(plain) & ~finished),
        plain,
        np.where(inverted & (plain < 0), starting[after + 1 + particle], -1),
    )
    following[tokens.block.take(after, mode="clip") != block] = -1

    speaking = np.flatnonzero(then_speaks(starting[:size]))
    nearest = np.append(speaking, -size)[speaking.searchsorted(opening) - 1].clip(-1)
    stops = np.r_[0, tokens.among([".", "!", "?", '"']).cumsum()]
    leading = starting[nearest]
    led = (opening - last[leading] <= _LEAD_IN) & (stops[last[leading]] == stops[opening])
    led &= tokens.among([",", ":", "--"])[opening - 1] | verb[opening - 1]

    tags = np.full(quotes.turns, -1)
    for found in (np.where(led, leading, -1), following):  # the first that follows holds
        stretches = np.flatnonzero(found >= 0)[::-1]
        tags[quotes.turn[stretches]] = found[stretches]
    return tags
