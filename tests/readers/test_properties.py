from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from narrviz.model.corrections import RoleFix
from narrviz.model.document import Role, Span
from narrviz.readers import read_text, restructure, summary
from narrviz.script import stage
from tests.readers.samples import speeches

PIECES = [
    *("\n", "\n\n", "          ", " ", "(", ")", "[", "]", "/*", "*/", "@", ".", ":", "#", "* * *"),
    *("INT. MILL - DAY", "ORLA", "Ber.", "Orla swam.", "ACT I", "SCENE II.", "Chapter 1", "12."),
    *("Contents", "CHARACTERS", "Enter Orla.", "(MORE)", "CUT TO:", "by", "THE END", "🌊"),
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=60).map("".join)
KINDS = st.sampled_from(["detect", "screenplay", "play", "prose"])
FIXES = st.lists(
    st.tuples(st.integers(0, 300), st.integers(0, 40), st.sampled_from(Role)), max_size=4
)
NAMES = st.sampled_from(["Orla", "Bram", "Zoë", "Guard #2", "Mrs. Tarn"])
LINES = st.sampled_from(["Up.", "Who is there?", "I saw it go under, coat and all.", "No!"])


@given(TEXTS, KINDS, FIXES)
def test_blocks_and_speeches_come_in_order_and_never_overlap(text, kind, fixes):
    document = read_text(f"Orla\n{text}")
    size = len(document.text)
    spans = [(Span(min(at, size), min(at + length, size)), role) for at, length, role in fixes]
    changed = restructure(document, kind, tuple(RoleFix(*fix) for fix in spans))
    script = stage(changed)
    assert changed.text == document.text
    assert all(changed.text[block.start : block.end].strip() for block in changed.blocks)
    for parts in (changed.blocks, script.turns, script.headings):
        assert all(a.end <= b.start for a, b in pairwise(parts))
    assert summary(changed).found.startswith("Read as")


@given(
    st.lists(st.tuples(NAMES, LINES), min_size=1, max_size=12), st.integers(0, 20), st.booleans()
)
def test_a_typed_script_gives_back_its_speeches(said, margin, indented):
    cue, line = (" " * (margin + indent * indented) for indent in (20, 10))
    body = "".join(f"\n{cue}{name.upper()}\n{line}{words}\n" for name, words in said)
    assert speeches(read_text(f"{' ' * margin}INT. MILL - DAY\n{body}")) == said
