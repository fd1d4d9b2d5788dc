"""How the turns of speech lie in the text: their paragraphs, tags and neighbours."""

from dataclasses import dataclass

import numpy as np

from narrviz.language.lexicon import PAPERS, SPEECH_VERBS
from narrviz.language.references import NOBODY, Pronoun, References
from narrviz.language.speakers.habits import Usage, list_usage
from narrviz.language.speakers.tags import find_tags
from narrviz.language.speech.quotes import Quotes
from narrviz.language.tokens import Tokens, vocatives
from narrviz.model.arrays import BoolArray, Columns, FloatArray, IntArray, appended
from narrviz.model.entities import Form, Origin
from narrviz.model.steps import step

_SHIFTS = (-1, 1, -2, 2, -3, 3, -4, 4)
BEFORE, AFTER = 2, 3  # among a turn's neighbours, those in the paragraphs on either side
_SHORT_TAG = 6  # tokens
_LONGEST_BYLINE = 40  # tokens
_FADING = 40  # tokens of narration in paragraphs of their own, over which turn-taking fades


@dataclass(frozen=True, eq=False)
class People(Columns):
    """The mentions that may show who speaks, without whom they mean."""

    first: IntArray  # token
    last: IntArray
    form: IntArray
    pronoun: IntArray
    turn: IntArray  # that it is spoken in, or -1
    called: BoolArray  # a vocative


@dataclass(frozen=True, eq=False)
class Meanings(Columns):
    """Whom each of `People` means. One more row, found by -1, means nobody."""

    row: IntArray  # into `References`
    entity: IntArray
    confidence: FloatArray
    origin: IntArray


@step("Finding the people")
def find_people(
    tokens: Tokens, quotes: Quotes, rows: References, is_actor: BoolArray
) -> tuple[People, Meanings]:
    """Mentions of actors, and pronouns that may be; in speech, only names and descriptions."""
    turn = quotes.turn_at(rows.start)
    actor = appended(is_actor, False)[rows.entity]
    personal = np.isin(rows.pronoun, (Pronoun.FIRST, Pronoun.HE, Pronoun.SHE))
    chosen = np.flatnonzero((actor | personal) & ((turn < 0) | (rows.form != Form.PRONOUN)))
    first, last = tokens.at(rows.start[chosen]), tokens.at(rows.end[chosen]) - 1
    called = (turn[chosen] >= 0) & vocatives(tokens, first, last)
    people = People(first, last, rows.form[chosen], rows.pronoun[chosen], turn[chosen], called)
    return people, Meanings(
        row=appended(chosen, -1),
        entity=appended(np.where(actor, rows.entity, NOBODY)[chosen], NOBODY),
        confidence=appended(rows.confidence[chosen], np.float32(0)),
        origin=appended(rows.origin[chosen], Origin.GUESSED),
    )


@dataclass(frozen=True, eq=False)
class Layout(Columns):
    """One row a turn, but for `usage`."""

    first: IntArray  # token
    pause: IntArray  # the token after its first stretch
    last: IntArray
    exchange: IntArray  # counts the paragraphs that hold speech
    silence: IntArray  # tokens so far in paragraphs that hold none
    answers: BoolArray  # it opens a paragraph, with at most a short tag since the turn before
    tag: IntArray  # into `People`, or -1
    explicit: BoolArray  # a verb of speech stands right beside the tag, or it is a letter's writer
    usage: Usage


def _signatures(tokens: Tokens, people: People, first: IntArray, last: IntArray) -> IntArray:
    """The names that sign letters: they end a turn of several paragraphs, in a short last one.

    A postscript may follow.
    """
    rows = np.flatnonzero(people.called & (people.form == Form.NAME))
    turn, start = people.turn[rows], people.first[rows]
    block = tokens.block[start]
    following = tokens.block[:-1].searchsorted(block, "right")  # the next paragraph's first token
    postscript = tokens.has(following + 1, ["p"]) & tokens.has(following + 3, ["s"])
    ends = np.where(postscript, following - 1, last[turn]) - people.last[rows] <= 2
    short = start - tokens.block[:-1].searchsorted(block) <= _SHORT_TAG
    stands_alone = ~tokens.has(start - 1, [","]) | tokens.has(start - 2, ["c", "etc", ".", "yours"])
    return rows[ends & short & stands_alone & (block > tokens.block[first[turn]])]


def _bylines(tokens: Tokens, people: People, first: IntArray) -> IntArray:
    """For each turn, the first name in a line above it such as "Letter, Orla to Bram"; or -1."""
    opening = first - 1 - tokens.has(first - 1, ['"', "'"])
    line = tokens.block[:-1].searchsorted(tokens.block[opening])
    headed = (tokens.block[opening] == tokens.block[first] - 1) & (first - line <= _LONGEST_BYLINE)
    headed &= tokens.has(line, PAPERS) & tokens.has(line + 1, [",", "(", "from", "by", "left"])
    names = np.flatnonzero((people.turn < 0) & (people.form == Form.NAME))
    name = appended(names, -1)[people.first[names].searchsorted(line)]
    return np.where(headed & (appended(people.first, first.max())[name] < first), name, -1)


def lay_out(tokens: Tokens, quotes: Quotes, people: People) -> Layout:
    opens = quotes.opens_turn
    starts, ends = tokens.at(quotes.spans[:, 0]), tokens.at(quotes.spans[:, 1])
    first, last = starts[opens], ends[np.roll(opens, -1)] - 1
    speaks = np.zeros(tokens.block.max() + 2, bool)
    speaks[tokens.block[starts]] = True
    narrated = np.flatnonzero(people.turn < 0)
    tags = find_tags(tokens, quotes, people.first[narrated], people.last[narrated])
    tag = appended(narrated, -1)[tags]
    signed, headed = _signatures(tokens, people, first, last), _bylines(tokens, people, first)
    tag[people.turn[signed]] = signed
    tag = np.where(headed >= 0, headed, tag)
    explicit = tokens.has(people.first - 1, SPEECH_VERBS)
    explicit |= tokens.has(people.last + 1, SPEECH_VERBS)
    explicit[signed] = explicit[headed[headed >= 0]] = True
    exchange = np.cumsum(tokens.block[first] != np.r_[-1, tokens.block[last[:-1]]]) - 1
    opens_paragraph = tokens.block[first - 1] != tokens.block[first]
    return Layout(
        first=first,
        pause=ends[opens],
        last=last,
        exchange=exchange,
        silence=np.cumsum(~speaks[tokens.block])[first],
        answers=(np.diff(exchange, prepend=-2) == 1)
        & opens_paragraph
        & (first - np.roll(last, 1) <= _SHORT_TAG),
        tag=tag,
        explicit=appended(explicit, False)[tag],
        usage=list_usage(tokens, quotes),
    )


def nearest(among: IntArray, places: IntArray, before: int, after: int) -> IntArray:
    """For each place, the indices of the last few of some sorted values below it and of the next
    few; -1 where they run out."""
    found = among.searchsorted(places)[:, None] + np.arange(-before, after)
    return np.where(found < len(among), found, -1).clip(-1)


def neighbours(layout: Layout, anchored: BoolArray) -> tuple[IntArray, FloatArray]:
    """The turns that bear on each turn's speaker (-1 for none), and how unbroken the way is.

    They are: those beside it in its paragraph; those up to four paragraphs of speech away; and the
    nearest `anchored` ones, whose speaker is stated, at an even and at an odd distance.
    """
    exchange = layout.exchange
    own = np.arange(len(exchange))
    padded = appended(exchange, -9)
    columns = [np.where(padded[own + shift] == exchange, own + shift, -1) for shift in (-1, 1)]
    for shift in _SHIFTS:
        wanted = exchange + shift
        found = (
            exchange.searchsorted(wanted, "right") - 1
            if shift < 0
            else exchange.searchsorted(wanted)
        )
        columns.append(np.where(padded[found] == wanted, found, -1))
    around = []
    for parity in (0, 1):
        anchors = np.flatnonzero(anchored & (exchange % 2 == parity))
        before = nearest(exchange[anchors], exchange, 1, 0)
        after = nearest(exchange[anchors], exchange + 1, 0, 1)
        around.append(appended(anchors, -1)[np.c_[before, after]])
    odd = (exchange % 2 == 1)[:, None]
    turns = np.column_stack([*columns, np.where(odd, *around[::-1]), np.where(odd, *around)])
    silence = np.abs(layout.silence[turns] - layout.silence[:, None])
    return turns, (np.exp(-silence / _FADING) * (turns >= 0)).astype(np.float32)
