"""Who speaks to whom in prose."""

import numpy as np

from narrviz.language.quotes import Quotes
from narrviz.language.references import References
from narrviz.language.speakers.tags import find_tags
from narrviz.language.tokens import Tokens
from narrviz.language.voices import Voice
from narrviz.model.arrays import BoolArray, IntArray
from narrviz.model.entities import Origin
from narrviz.model.steps import step


@step("Finding the speakers")
def prose_voices(
    tokens: Tokens,
    quotes: Quotes,
    rows: References,
    is_actor: BoolArray,
    genders: IntArray,
    told: dict[int, int],
) -> tuple[Voice, ...]:
    narrated = np.flatnonzero(
        np.append(is_actor, False)[rows.entity] & (quotes.turn_at(rows.start) < 0)
    )
    first, last = tokens.at(rows.start[narrated]), tokens.at(rows.end[narrated]) - 1
    tagged = np.append(rows.entity[narrated], -1)[find_tags(tokens, quotes, first, last)].tolist()
    voices = [Voice(()), Voice(())]
    for turn, tag in enumerate(tagged):
        speaker = told.get(turn, tag)
        sure = speaker >= 0 or turn in told
        speakers = (speaker,) if speaker >= 0 else () if sure else voices[-2].speakers
        hearers = tuple(p for p in voices[-1].speakers if p not in speakers)
        origin = Origin.USER if turn in told else Origin.GUESSED
        voices.append(Voice(speakers, hearers, False, 0.95 if sure else 0.5, origin, speakers))
    return tuple(voices[2:])
