from narrviz.model.corrections import RoleFix
from narrviz.model.document import Kind, Role, Span
from narrviz.readers import read_text, restructure, summary
from tests.readers.samples import fdx, fdx_paragraph, roles, speeches, story, texts

SCRIPT = read_text(
    "INT. MILL - DAY\n\nORLA\nWho is there?\n\nthe miller\nOnly me.\nCome up.\n\nRain."
)
BOOK = read_text(
    "Licence.\n*** START OF THE PROJECT GUTENBERG EBOOK MILL ***\n\nOrla swam. Bram sat.\n\nRain."
)


def fixed(document, *fixes):
    spans = [Span(at := document.text.index(words), at + len(words)) for words, _ in fixes]
    return restructure(document, "detect", tuple(map(RoleFix, spans, [role for _, role in fixes])))


def test_nothing_to_do_gives_the_same_object():
    assert restructure(SCRIPT, "detect", ()) is SCRIPT
    assert restructure(SCRIPT, "screenplay", ()) is SCRIPT


def test_calling_a_line_a_cue_gives_it_the_lines_below():
    document = fixed(SCRIPT, ("the miller", Role.CUE))
    assert speeches(document)[1:] == [("the miller", "Only me. Come up.")]
    assert texts(document, Role.ACTION) == ["Rain."]


def test_calling_a_cue_action_frees_its_dialogue():
    document = fixed(SCRIPT, ("ORLA", Role.ACTION))
    assert speeches(document) == []
    assert texts(document, Role.ACTION)[:2] == ["ORLA", "Who is there?"]


def test_a_fix_splits_blocks_and_the_later_one_holds():
    document = fixed(BOOK, ("Bram sat.\n\nRain.", Role.OMITTED), ("Rain.", Role.ACTION))
    assert roles(document)[1:] == [
        ("action", "Orla swam."),
        ("omitted", "Bram sat."),
        ("action", "Rain."),
    ]


def test_what_was_left_out_can_be_seen_and_put_back():
    [licence] = summary(BOOK).left_out
    assert licence.text == "Licence text: 10 words"
    document = restructure(BOOK, "detect", (RoleFix(licence.spans[0], Role.ACTION),))
    assert story(document).startswith("Licence.")
    assert summary(document).left_out == ()


def test_only_putting_back_changes_the_words_that_slow_steps_read():
    assert fixed(BOOK, ("Bram sat.", Role.OMITTED)).as_read is BOOK
    both = fixed(BOOK, ("Bram sat.", Role.OMITTED), ("Licence.", Role.ACTION))
    assert story(both) == "Licence. Orla swam. Rain."
    assert story(both.as_read) == "Licence. Orla swam. Bram sat. Rain."


def test_another_kind_reads_the_same_text_again():
    prose = restructure(SCRIPT, "prose", ())
    assert (prose.kind, prose.text) == (Kind.PROSE, SCRIPT.text)
    assert speeches(prose) == []
    talk = read_text("Orla. Up.\n\nBram. Down.")
    assert talk.kind is Kind.PROSE
    assert speeches(restructure(talk, "play", ())) == [("Orla", "Up."), ("Bram", "Down.")]


def test_calling_a_screenplay_a_play_keeps_what_its_file_said(read):
    document = read(fdx(fdx_paragraph("Character", "?"), fdx_paragraph("Dialogue", "Up.")), ".fdx")
    play = restructure(document, "play", ())
    assert (play.kind, play.blocks) == (Kind.PLAY, document.blocks)


def test_the_summary_counts_and_points_at_doubtful_lines():
    document = read_text("INT. MILL - DAY\n\n" + "     ORLA\n  Up.\n\n" * 2 + "ORLA\n\nclimbs.")
    found, _, [doubt] = summary(document)
    assert found == "Read as a screenplay: 10 words, 1 scene heading, 2 character cues."
    assert doubt.text == "“ORLA” was read as a line of action."
    assert doubt.spans[0].start == document.text.rindex("ORLA")
