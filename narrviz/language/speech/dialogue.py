"""Who speaks to whom in a script."""

from itertools import groupby

import numpy as np

from narrviz.language.references import NOBODY, References
from narrviz.language.speech.quotes import Quotes
from narrviz.language.speech.voices import OFFERED, Voice
from narrviz.language.tokens import Tokens, holder, spans_of, vocatives
from narrviz.model.arrays import BoolArray, IntArray, appended
from narrviz.model.entities import Form, Origin
from narrviz.model.script import Script
from narrviz.model.steps import step

People = tuple[int, ...]


def _by_turn(turns: IntArray, entities: IntArray) -> dict[int, People]:
    """The different entities of each turn, in order."""
    found: dict[int, People] = {}
    for turn, entity in zip(turns.tolist(), entities.tolist(), strict=True):
        if entity != NOBODY and entity not in found.setdefault(turn, ()):
            found[turn] += (entity,)
    return found


def _called(
    tokens: Tokens, script: Script, rows: References, actors: BoolArray
) -> dict[int, People]:
    """Whom each of the script's turns names as its addressee: "(to Bram)", "Bram, wait!"."""
    worded = np.flatnonzero(np.isin(rows.form, (Form.NAME, Form.DESCRIPTION)) & actors[rows.entity])
    turn = holder(spans_of((t.cue.start, t.end) for t in script.turns), rows.start[worded])
    first, last = tokens.at(rows.start[worded]), tokens.at(rows.end[worded]) - 1
    directed = tokens.has(first - 1, ["to"]) & tokens.has(last + 1, [")", ",", ";"])
    directed &= tokens.has(first - 2, ["("]) | tokens.has(last + 1, [")"])
    called = (turn >= 0) & (directed | vocatives(tokens, first, last))
    return _by_turn(turn[called], rows.entity[worded[called]])


def _nearest_others(speakers: list[People]) -> list[People]:
    """For each turn, who last spoke before it but its own speakers."""
    others: list[People] = []
    latest: People = ()
    earlier: People = ()
    for own in speakers:
        if own and own != latest:
            earlier, latest = latest, own
        others.append(tuple(p for p in (earlier if own else latest) if p not in own))
    return others


def _addressees(speakers: list[People], called: list[People]) -> list[People]:
    """In one scene: whoever is called and speaks there, else the last or next to speak there."""
    cast = {person for people in speakers for person in people}
    before, after = _nearest_others(speakers), _nearest_others(speakers[::-1])[::-1]
    found = []
    for own, names, last, following in zip(speakers, called, before, after, strict=True):
        others = tuple(p for p in names if p not in own)
        found.append(tuple(p for p in others if p in cast) or last or following or others[:1])
    return found


@step("Following the dialogue")
def script_voices(
    tokens: Tokens,
    script: Script,
    quotes: Quotes,
    rows: References,
    is_actor: BoolArray,
    told: dict[int, int],
) -> tuple[Voice, ...]:
    """A speech belongs to whoever its cue means, so it follows a corrected cue."""
    cues = np.flatnonzero(rows.form == Form.CUE)
    cue_turn = holder(spans_of(turn.cue for turn in script.turns), rows.start[cues])
    cued = _by_turn(cue_turn, rows.entity[cues])
    origins = dict(zip(cue_turn.tolist(), rows.origin[cues].tolist(), strict=True))
    has_cue = np.isin(np.arange(len(is_actor)), rows.entity[cues])
    called = _called(tokens, script, rows, appended(is_actor & has_cue, False))

    scripted = quotes.scripted[quotes.opens_turn].tolist()
    speakers = [cued.get(index, ()) for index in scripted]
    for turn, speaker in told.items():
        speakers[turn] = () if speaker == NOBODY else (speaker,)
    starts = quotes.spans[quotes.opens_turn, 0]
    scenes = np.searchsorted([heading.start for heading in script.headings], starts).tolist()

    voices = []
    for _, group in groupby(range(len(scripted)), scenes.__getitem__):
        turns = list(group)
        own = [speakers[turn] for turn in turns]
        cast = tuple(dict.fromkeys(person for people in own for person in people))
        heard = _addressees(own, [called.get(scripted[turn], ()) for turn in turns])
        for turn, addressees in zip(turns, heard, strict=True):
            index = scripted[turn]
            known = turn in told or index >= 0
            stated = Origin(origins.get(index, Origin.AUTHOR if known else Origin.GUESSED))
            voices.append(
                Voice(
                    speakers[turn],
                    addressees,
                    voice_over=index >= 0 and script.turns[index].voice_over,
                    confidence=float(known),
                    origin=Origin.USER if turn in told else stated,
                    candidates=speakers[turn] or cast[:OFFERED],
                )
            )
    return tuple(voices)
