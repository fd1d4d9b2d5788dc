from dataclasses import replace

import pytest

from narrviz.model.corrections import Note, Waiting
from narrviz.model.document import Span
from narrviz.model.entities import Origin
from narrviz.project import Project
from narrviz.review import doubts
from narrviz.review.likely import matching_entities
from narrviz.review.search import likely_places, occurrences


def with_speeches(analysis, *changes):
    """The analysis with nothing in doubt but its first speeches, changed as given."""
    speeches = tuple(
        speech._replace(origin=Origin.GUESSED, **change)
        for speech, change in zip(analysis.speeches, changes, strict=False)
    )
    return replace(analysis, annotation=replace(analysis.annotation, speeches=speeches))


def test_doubt_times_stake_sets_the_order(screenplay):
    analysis = with_speeches(
        screenplay.analysis,
        {"confidence": 0.5, "words": 10},  # 0.5 * (20 + 10) = 15
        {"confidence": 0.9, "words": 100},  # sure enough
        {"confidence": 0.5, "words": 100},  # 60
        {"confidence": 0.2, "words": 10},  # 24
    )
    asked = [d.span.start for d in doubts(analysis) if d.question == "Who says this?"]
    assert asked == [analysis.speeches[index].start for index in (2, 3, 0)]


@pytest.mark.parametrize("sample", ["screenplay", "story"])
def test_any_answer_takes_its_doubt_off_the_queue(request, sample):
    project = request.getfixturevalue(sample)
    queue = doubts(project.analysis)
    firsts = {key[0]: (key, doubt) for key, doubt in zip(queue.keys(), queue, strict=True)}
    assert len(firsts) > 1
    for key, doubt in firsts.values():
        assert 2 <= len(doubt.answers) <= 8
        for answer in doubt.answers:
            project.apply(answer.edit)
            assert key not in doubts(project.analysis).keys(), (doubt.question, answer.label)  # noqa: SIM118
            project.undo()


def test_a_doubtful_line_is_asked_about_until_confirmed(screenplay):
    state = screenplay.state
    blocks = list(state.document.blocks)
    blocks[9] = blocks[9]._replace(doubtful=True)
    project = screenplay.copy(
        replace(state, document=replace(state.document, blocks=tuple(blocks)))
    )

    def lines():
        return [
            d for d in doubts(project.analysis) if d.span == blocks[9][:2] and "line?" in d.question
        ]

    project.apply(lines()[0].answers[0].edit)
    assert not lines()
    assert project.analysis.document.block_at(blocks[9].start).role is blocks[9].role


def test_a_waiting_correction_comes_first_and_can_be_placed_or_discarded(story):
    state = story.state
    text = state.document.text
    start = text.index("twelve oak props")
    note = Note(Span(0, 1), "Check the timber")
    waiting = Waiting(
        note, text[start - 40 : start], "eleven oak props", text[start + 16 : start + 56]
    )
    project = story.copy(replace(state, waiting=(waiting,)))
    doubt = doubts(project.analysis)[0]
    assert "Check the timber" in doubt.question and doubt.span.start == start
    project.apply(doubt.answers[0].edit)
    assert project.analysis.notes == {project.analysis.scene_at(start): "Check the timber"}
    project.undo()
    project.apply(doubt.answers[1].edit)
    assert not project.state.waiting and not project.state.corrections


def test_likely_places_go_by_the_surrounding_words():
    text = 'The bell rang. "Run."\n\nThe old gate creaked. "Run."\n\nNothing else happened.'
    waiting = Waiting(Note(Span(0, 1), ""), "The gate creaked. ", '"Run."', "\n\nNothing")
    assert [start for start, _ in likely_places(text, waiting, 3)][:2] == [45, 15]
    assert likely_places("Wholly other words.", waiting, 3) == []


def test_search_ignores_case_wrapping_and_the_style_of_quotes():
    text = "He won’t\n   GO. He won't go. (He won't.)"
    assert occurrences(text, "won't go", 0, len(text)) == [(3, 14), (19, 27)]
    assert occurrences(text, "(he", 0, len(text)) == [(29, 32)]
    assert occurrences(text, "won't go", 0, 4) == [(3, 14)]


def test_search_looks_through_the_marks_of_italics():
    assert occurrences("How _can_ you, _any_body?", "how can you, anybody", 0, 9) == [(0, 24)]


def test_searches_ignore_accents(story):
    assert occurrences("Natásha, NATASHA and Natosha [^-]", "natasha", 0, 30) == [(0, 7), (9, 16)]
    assert occurrences("Natásha, NATASHA and Natosha [^-]", "[^-]", 0, 30) == [(29, 33)]
    story.rename_entity("Silas", "Sílas’s ghost")
    [found] = matching_entities(story.analysis, " SILAS'S  gh", None)
    assert story.analysis.entities[found].name == "Sílas’s ghost"


def test_a_speakers_correction_is_offered_the_speech_in_its_place_and_never_narration(tmp_path):
    draft = (
        "The whole harbour had come down to the quay to see the boat go out on the tide.\n\n"
        '"{}" she cried, leaning out over the rail with her hat in her hand and her hair loose.\n\n'
        "Bram stood a little apart, coiling a rope that did not need to be coiled at all.\n\n"
        "{}The gulls followed them as far as the bar, and then turned back for the town.\n"
    )
    old, new = tmp_path / "old.txt", tmp_path / "new.txt"
    old.write_text(text := draft.format("Quite an ovation,", '"Jump in, or we go alone."\n\n'))
    new.write_text(draft.format("What a send-off,", ""))
    project = Project.open(old)
    project.set_speaker(text.index("Quite"), "Orla")
    project.set_speaker(text.index("Jump"), "Wenna")
    project.replace_source(new)
    reworded, cut = sorted(list(doubts(project.analysis))[:2], key=lambda doubt: not doubt.span)
    assert "What a send-off" in project.analysis.document.quote(*reworded.span)
    assert [choice.label for choice in reworded.choices[:2]] == ["Yes, here", "Discard it"]
    assert "Jump in" in cut.question and cut.span is None
    assert [choice.label for choice in cut.choices] == ["On the selected words", "Discard it"]


def test_the_kind_just_answered_comes_sooner(story):
    analysis = story.analysis
    keys = list(doubts(analysis).keys())
    other = next(key for key in keys if key.topic != keys[0].topic)
    after = list(doubts(analysis, after=other).keys())
    assert after.index(other) < keys.index(other) and set(after) == set(keys)
