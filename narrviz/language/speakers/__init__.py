"""Who speaks to whom in prose."""

from narrviz.language.references import References
from narrviz.language.speakers.candidates import choose_candidates
from narrviz.language.speakers.clues import gather_clues
from narrviz.language.speakers.decisions import decide
from narrviz.language.speakers.layout import Layout, People, find_people, lay_out
from narrviz.language.speakers.network import Weighed, beliefs, shipped, weigh_clues
from narrviz.language.speech.quotes import Quotes
from narrviz.language.speech.voices import Voice
from narrviz.language.tokens import Tokens
from narrviz.model.arrays import BoolArray, IntArray
from narrviz.model.steps import step


@step("Reading the speech tags")
def _read_around(tokens: Tokens, quotes: Quotes, people: People) -> tuple[Layout, Weighed]:
    layout = lay_out(tokens, quotes, people)
    clues = gather_clues(tokens, people, layout, shipped()["words"].tolist())
    return layout, weigh_clues(shipped(), clues)


@step("Finding the speakers")
def prose_voices(
    tokens: Tokens,
    quotes: Quotes,
    rows: References,
    is_actor: BoolArray,
    genders: IntArray,
    told: dict[int, int],
) -> tuple[Voice, ...]:
    """`told` holds the speakers that the user has decided, by turn."""
    if not len(quotes):
        return ()
    people, meanings = find_people(tokens, quotes, rows, is_actor)
    layout, weighed = _read_around(tokens, quotes, people)
    candidates = choose_candidates(people, meanings, layout, weighed.seen, genders, told)
    *_, belief = beliefs(shipped(), weighed, candidates)
    return decide(belief, candidates, layout, people, meanings, told)
