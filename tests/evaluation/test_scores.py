import json
from pathlib import Path

import pytest

from narrviz import NarrvizError
from narrviz.evaluation.scores import MEASURES

GOLD = Path(__file__).parents[1] / "data" / "the-night-ferry.gold.json"


@pytest.mark.parametrize("text", [True, False])
def test_an_analysis_is_a_perfect_reference_for_itself(screenplay, tmp_path, text):
    screenplay.export(tmp_path / "own.json", text=text)
    perfect = dict.fromkeys(MEASURES, 1) | {"dissimilarity": 0}
    assert screenplay.evaluate(tmp_path / "own.json") == pytest.approx(perfect)


def test_pinning_to_the_labels_reaches_them_and_one_line_is_chance(screenplay):
    scenes = json.loads(GOLD.read_text())["scenes"]
    screenplay.pin_scenes([scene["start"] for scene in scenes], "All")
    assert screenplay.evaluate(GOLD)["ari"] == 0
    for line in "ABC":
        screenplay.pin_scenes(
            [s["start"] for s in scenes if s["story_line"] == line], f"Line {line}"
        )
    scores = screenplay.evaluate(GOLD)
    assert (scores["ari"], scores["line_f1"]) == (1, 1)
    assert "location_accuracy" not in scores


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ('{"text": "other", "scenes": [{"start": 0, "end": 5}]}', "another text"),
        ('{"sha256": "0", "scenes": [{"start": 0, "end": 5}]}', "another text"),
        ('{"scenes": []}', "no scenes"),
        ('{"scenes": [{"start": 0, "end": 5, "present": ["x"]}]}', "not listed"),
        ('{"scenes": [{"start": "0"}]}', r"scenes\[0\].start"),
        ("scenes", "no labels"),
    ],
)
def test_labels_that_do_not_fit_are_refused(screenplay, write, labels, message):
    with pytest.raises(NarrvizError, match=message):
        screenplay.evaluate(write(labels, "labels.json"))
