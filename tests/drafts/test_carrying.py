import re
from bisect import bisect_right
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import narrviz
from benchmarks.revisions import revise
from narrviz import readers
from narrviz.drafts.alignment import align
from narrviz.drafts.carrying import carry
from narrviz.edits.base import anchor
from narrviz.model.corrections import BoundaryFix, MentionFix, Note, RoleFix, SpeakerFix
from narrviz.model.document import Role, Span
from narrviz.model.state import Source, State
from narrviz.review import doubts

GATE, BELL = 'The gate creaked. "Run."', 'The bell rang. "Run."'
MILL = "The mill stood by the weir, and its wheel had not turned since the great flood."
FERRY = "A ferry crossed twice daily, carrying sheep, gossip and now and then a doctor."
TOWER = "High above them both rose an old tower where jackdaws quarrelled from dawn to dusk."


def speakers(project):
    result = project.analysis.to_dict()
    names = {entity["id"]: entity["name"] for entity in result["entities"]}
    return [names.get(utterance["speaker"]) for utterance in result["utterances"]]


def carried(old, new, *corrections):
    state = State(readers.read_text(old, ""), corrections=corrections)
    return carry(state, align(state.document, readers.read_text(new, "")), Source())


def test_corrections_follow_swapped_paragraphs_and_wait_when_theirs_is_gone(write):
    text = f"{GATE}\n\n{BELL}"
    project = narrviz.open(write(text))
    project.set_speaker(text.index("Run"), "Orla")
    project.set_speaker(text.rindex("Run"), "Bram")
    project.replace_source(write(f"{BELL}\n\n{GATE}", "swapped.txt"))
    assert speakers(project) == ["Bram", "Orla"]
    project.replace_source(write(BELL, "cut.txt"))
    assert speakers(project) == ["Bram"]
    assert [waiting.correction.speaker for waiting in project.state.waiting] == ["actor:orla"]
    project.replace_source(write(f"{BELL}\n\n{GATE}", "restored.txt"))
    assert speakers(project) == ["Bram", "Orla"]
    assert not project.state.waiting


def test_a_waiting_correction_does_not_land_on_an_uncorrected_twin(write):
    project = narrviz.open(write(f"{GATE}\n\n{BELL}"))
    project.set_speaker(GATE.index("Run"), "Orla")
    project.replace_source(write(BELL, "cut.txt"))
    assert speakers(project) == [None]
    project.place_waiting(project.state.waiting[0], BELL.index('"'), len(BELL))
    assert speakers(project) == ["Orla"]


def test_a_mention_survives_rewording_rewrapping_and_curled_quotes():
    old = 'It was late when she came in.\n\n"Well," she said, and then she shut the big door.'
    new = "A new start.\n\nIt was late when she came in.\n\n"
    new += "“Well,” she whispered, and at last\nshe shut the door."
    start = old.rindex("she")
    (fix,) = carried(old, new, MentionFix(Span(start, start + 3), "x")).corrections
    assert fix.span == (new.rindex("she"), new.rindex("she") + 3)


def test_one_of_two_equal_paragraphs_is_not_guessed_at():
    opening, closing = "The mill stood by the weir all year.", "Nobody came to mend the old wheel."
    old = f'{opening}\n\n"Yes."\n\n{closing}'
    new = f'{opening}\n\n"Yes."\n\n"Yes."\n\n{closing}'
    start = old.index('"')
    state = carried(old, new, SpeakerFix(Span(start, start + 6), "x"))
    assert (len(state.corrections), len(state.waiting)) == (0, 1)


def test_a_note_does_not_pass_to_a_new_scene_under_the_same_heading(write):
    first = "INT. MILL - DAY\n\nThe wheel turns slowly in the green water below.\n\n"
    loft = "INT. LOFT - DAY\n\n{}\n"
    old = first + loft.format("Dust settles on the sacks while two pigeons quarrel on a beam.")
    project = narrviz.open(write(old))
    project.set_note(old.index("INT. LOFT"), "Pigeons")
    project.replace_source(
        write(first + loft.format("Orla counts her money twice, then hides it."), "2.txt")
    )
    assert not project.analysis.notes
    assert len(project.state.waiting) == 1


def test_undo_brings_the_old_draft_back(story, write):
    before = story.analysis
    story.replace_source(write("Quite another tale."))
    assert story.analysis.document.text == "Quite another tale."
    story.undo()
    assert story.analysis == before


def test_story_lines_keep_their_looks_in_a_new_draft(screenplay, write):
    before = screenplay.analysis
    start = before.scenes[1].start
    text = before.document.text
    screenplay.replace_source(
        write(text[:start] + "Gulls wheel. " * 200 + "\n\n" + text[start:], "2.fountain")
    )
    assert [line[:3] for line in screenplay.analysis.plot.lines] == [
        line[:3] for line in before.plot.lines
    ]


@pytest.mark.parametrize("is_script", [True, False])
@settings(max_examples=25)
@given(seed=st.integers(0, 10**6))
def test_after_any_revision_a_correction_is_on_its_words_or_waits(
    reopen, screenplay_path, story_path, is_script, seed
):
    analysis = reopen(screenplay_path if is_script else story_path).analysis
    old, chance = analysis.document, Random(seed)
    starts = [b.start for b in old.blocks if b.role == ("heading" if is_script else "action")]
    tenth = len(starts) // 10
    revision = revise(
        old.text, starts, seed, moves=tenth, cuts=tenth, insertions=tenth, rewordings=2 * tenth
    )
    words = [w for w in re.finditer(r"(?<!\S)[A-Za-z]{2,}(?= )", old.text) if w.start() > starts[0]]
    fixes = [
        *(MentionFix(Span(*w.span()), str(w.start())) for w in chance.sample(words, 150)),
        *(SpeakerFix(Span(s.start, s.end), str(s.start)) for s in analysis.speeches),
        *(Note(anchor(analysis, start), str(start)) for start in starts if is_script),
    ]
    state = carried(old.text, revision.text, *fixes)
    assert len(state.corrections) + len(state.waiting) == len(fixes)

    def part(offset):
        return bisect_right(starts, offset) - 1

    for fix in state.corrections:
        origin = int(fix.text if isinstance(fix, Note) else fix.entities[0])
        now = revision.order[bisect_right(revision.starts, fix.span.start) - 1]
        said = revision.text[fix.span.start : fix.span.end]
        if now is None:  # an inserted scene may take the very place and heading of a cut one
            assert isinstance(fix, MentionFix) and said.isupper()
        elif now != part(origin):
            pytest.fail(f"{fix} left its passage")
        elif isinstance(fix, MentionFix):
            assert said.casefold() == re.match(r"\w+", old.text[origin:])[0].casefold()
            assert now in revision.reworded or fix.span.start == revision.offsets[origin]
    untouched = set(revision.order) - revision.reworded
    on_untouched = sum(part(fix.span.start) in untouched for fix in fixes)
    lost = sum(part(waiting.correction.span.start) in untouched for waiting in state.waiting)
    assert lost <= 0.01 * on_untouched


def test_a_boundary_keeps_to_the_start_of_its_reworded_paragraph():
    rest = "the ferry came in through the fog with all her lamps lit."
    old, new = f"It was still dark.\n\nThen {rest}", f"It was still dark.\n\nAn hour on, {rest}"
    (fix,) = carried(old, new, BoundaryFix(Span(old.index("Then"), len(old)), True)).corrections
    assert fix.span.start == new.index("An hour")


def test_a_speaker_for_words_that_lost_their_quotes_is_asked_about(write):
    project = narrviz.open(write(GATE))
    project.set_speaker(GATE.index("Run"), "Orla")
    project.replace_source(write(GATE.replace('"', ""), "2.txt"))
    project.apply(doubts(project.analysis)[0].answers[0].edit)
    assert speakers(project) == ["Orla"]


def test_a_waiting_correction_never_passes_to_a_twin_that_was_there_all_along():
    twin = f'{"The rain came down and down. " * 4}"Run." {"The river rose and rose. " * 4}'
    first, second = "Orla stood at the gate of the mill.", "Bram sat by the bell in the tower."
    old, new = f"{first}\n\n{twin}\n\n{second}\n\n{twin}", f"{first}\n\n{second}\n\n{twin}"
    state = carried(old, new, SpeakerFix(Span(old.index('"'), old.index('"') + 6), "x"))
    state = carry(state, align(state.document, readers.read_text(new + " Dawn.", "")), Source())
    assert (len(state.corrections), len(state.waiting)) == (0, 1)


def test_a_waiting_pin_follows_its_line_into_a_merge(screenplay, write):
    text, scene = screenplay.state.document.text, screenplay.analysis.scenes[5]
    screenplay.pin_scene(scene.start, "Mine")
    screenplay.replace_source(write(text[: scene.start] + text[scene.end :], "2.fountain"))
    kept = next(line.id for line in screenplay.analysis.plot.lines if line.name != "Mine")
    screenplay.merge_lines(kept, "Mine")
    screenplay.place_waiting(screenplay.state.waiting[0], scene.start, scene.start + 9)
    assert screenplay.analysis.plot.line_of(5).id == kept


def test_a_colour_of_the_users_can_still_be_reset_in_a_new_draft(screenplay, write):
    def colour():
        analysis = screenplay.analysis
        return analysis.entities[analysis.find_entity("Fitch")].colour

    screenplay.recolour_entity("Fitch", "#123456")
    assert colour() == "#123456"
    screenplay.replace_source(write(screenplay.state.document.text + "\nFog.\n", "2.fountain"))
    assert colour() == "#123456"
    screenplay.reset_entity("Fitch")
    assert colour() != "#123456"


@pytest.mark.parametrize("now", ["the young miller", "the old and deaf miller", "the old dog"])
def test_a_mention_whose_own_words_changed_waits(now):
    text = MILL + " Nobody but {} remembered how it sounded. " + FERRY
    old = text.format(words := "the old miller")
    span = Span(start := old.index(words), start + len(words))
    state = carried(old, text.format(now), MentionFix(span, "x"))
    assert (state.corrections, [waiting.quote for waiting in state.waiting]) == ((), [words])


@pytest.mark.parametrize(
    "paragraphs",
    [(MILL, TOWER), (FERRY, TOWER), (MILL, f"{TOWER} " + "Rain fell. " * 30, FERRY)],
    ids=["its end is cut", "its start is cut", "the story runs through it"],
)
def test_a_passage_left_out_waits_unless_it_is_still_one_passage(paragraphs):
    left_out = RoleFix(Span(0, len(f"{MILL}\n\n{FERRY}")), Role.OMITTED)
    state = carried(f"{MILL}\n\n{FERRY}\n\n{TOWER}", "\n\n".join(paragraphs), left_out)
    assert [waiting.correction for waiting in state.waiting] == [left_out]


def test_a_speech_that_is_torn_apart_keeps_its_speaker_on_the_larger_part():
    old = f"{MILL} {FERRY} {TOWER}"
    new = f"{MILL} {FERRY}\n\n{'Rain fell. ' * 40}\n\n{TOWER}"
    (fix,) = carried(old, new, SpeakerFix(Span(0, len(old)), "x")).corrections
    assert new[slice(*fix.span)] == f"{MILL} {FERRY}"[:-1]


def test_a_span_keeps_its_quotation_marks_and_the_later_correction_stays_later():
    old, new = f"{MILL} {GATE}", f"{FERRY}\n\n{MILL} {GATE}"
    fixes = (SpeakerFix(Span(old.index('"'), len(old)), name) for name in ("first", "second"))
    assert [(new[slice(*c.span)], c.speaker) for c in carried(old, new, *fixes).corrections] == [
        ('"Run."', "first"),
        ('"Run."', "second"),
    ]


def test_a_waiting_correction_whose_passage_returns_twice_goes_on_waiting():
    old = f"{MILL} {GATE} {FERRY}"
    state = carried(old, TOWER, SpeakerFix(Span(old.index('"'), old.rindex('"') + 1), "x"))
    state = carry(state, align(state.document, readers.read_text(f"{old}\n\n{old}", "")), Source())
    assert (len(state.corrections), len(state.waiting)) == (0, 1)


def test_a_draft_that_was_read_before_another_was_loaded_is_aligned_again(write):
    project = narrviz.open(write(f"{GATE}\n\n{BELL}"))
    project.set_speaker(GATE.index("Run"), "Orla")
    draft = project.read_draft(write(f"{MILL}\n\n{GATE}\n\n{BELL}", "3.txt"))
    project.replace_source(write(f"{BELL}\n\n{GATE}", "2.txt"))
    project.adopt(draft)
    (fix,) = project.state.corrections
    assert fix.span.start == project.state.document.text.index('"')


@pytest.mark.parametrize("fix", [Note(Span(0, 0), "Slow."), BoundaryFix(Span(0, 0), True)])
def test_what_is_said_of_a_scene_outlives_its_second_paragraph(fix):
    opening = "She thought it had moved, said the old lady."
    old, new = f"{MILL}\n\n{opening}\n\n{FERRY}\n\n{TOWER}", f"{MILL}\n\n{opening}\n\n{TOWER}"
    start = old.index(opening)
    [kept] = carried(old, new, replace(fix, span=Span(start, old.index(TOWER) - 2))).corrections
    assert new[kept.span.start :].startswith(opening)
