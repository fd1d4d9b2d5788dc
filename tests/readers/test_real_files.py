"""Real files, where the corpora are at hand."""

import json
from collections import Counter

import pytest

from narrviz.model.document import Kind
from narrviz.readers import ENDINGS, read_file
from narrviz.readers.conventions import is_slugline
from narrviz.script import stage


def speakers(script):
    return Counter(script.characters[i].name for turn in script.turns for i in turn.speakers)


@pytest.mark.parametrize("work", ["big-fish", "brick-and-steel", "the-last-birthday-card"])
def test_one_script_in_three_formats(corpora, work):
    paths = (corpora / "formats/same-work").glob(f"{work}.*")
    first, *others = (stage(read_file(path)) for path in paths)
    assert len(others) == 2
    for other in others:
        places = [[h.place for h in s.headings if is_slugline(h.title)] for s in (first, other)]
        assert places[0] == places[1]
        assert speakers(first) == speakers(other)


def test_tei_plays_match_their_counts(corpora):
    folder = corpora / "formats/tei"
    for work, counts in json.loads((folder / "counts.json").read_text()).items():
        script = stage(read_file(folder / f"{work}.xml"))
        assert len(script.turns) == counts["speeches"]
        assert sorted(speakers(script).values()) == sorted(counts["speeches_per_speaker"].values())
        assert len(script.headings) == counts["scenes"] or not counts["scenes"]


def test_the_plain_hamlet_agrees_with_the_tei(corpora):
    plain, tei = (
        stage(read_file(corpora / "formats" / p)) for p in ("plain/hamlet.txt", "tei/hamlet.xml")
    )
    assert len(plain.headings) == 20
    assert len(plain.turns) == pytest.approx(len(tei.turns), rel=0.03)
    assert speakers(plain)["Hamlet"] == speakers(tei)["Hamlet"]


@pytest.mark.parametrize(
    "path", ["novels/pride-and-prejudice.txt", "formats/prose/pride-and-prejudice.htm"]
)
def test_a_novel_has_its_chapters(corpora, path):
    assert len(read_file(corpora / path).divisions) == 61


def test_every_file_is_read_as_its_kind(corpora):
    kinds = {"films": Kind.SCREENPLAY, "plays": Kind.PLAY, "stories": Kind.PROSE}
    for folder, kind in kinds.items():
        assert {read_file(path).kind for path in (corpora / folder).glob("*.txt")} == {kind}
    files = [path for path in (corpora / "formats").rglob("*") if path.suffix in ENDINGS]
    assert all(read_file(path).blocks for path in files)
