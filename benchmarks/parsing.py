"""Scores the speeches and scene headings that are found in labelled scripts."""

from pathlib import Path

import numpy as np

import narrviz
from benchmarks.labelled import Labels, agree, score_folder
from narrviz.evaluation.scenes import f1
from narrviz.model.arrays import IntArray

SLACK_WORDS = 2  # a scene may be said to start at its number or at its heading
EVERYONE = "_group"  # a speech under "ALL" has no labelled speaker, and is not scored


def speakers_at(offsets: list[int], labels: Labels) -> IntArray:
    """A number for whoever speaks at each offset; -1 for nobody, and -2 for everyone."""
    numbers = {None: -1, EVERYONE: -2}
    speaking = np.full(max(offsets, default=0) + 1, -1)
    for speech in labels["utterances"]:
        speaker = numbers.setdefault(speech.get("speaker", EVERYONE), len(numbers))
        speaking[speech["start"] : speech["end"]] = speaker
    return speaking[offsets]


def share_right(speeches: Labels, found: Labels, labels: Labels) -> float:
    """Of one side's speeches, those in whose middle both sides have the same speaker."""
    middles = [(speech["start"] + speech["end"]) // 2 for speech in speeches["utterances"]]
    ours, theirs = speakers_at(middles, found), speakers_at(middles, labels)
    scored = theirs != -2
    return float(agree(ours[scored], theirs[scored]).mean()) if scored.any() else 1.0


def judge(path: Path, labels: Labels) -> dict[str, float]:
    analysis = narrviz.open(path).analysis
    found = analysis.to_dict()
    recall, precision = (share_right(side, found, labels) for side in (labels, found))
    # An excerpt opens in mid-scene, so its first word is no heading on either side.
    ours, theirs = (
        {analysis.document.position(scene["start"]) for scene in side["scenes"]} - {0}
        for side in (found, labels)
    )
    hits = sum(any(abs(cut - other) <= SLACK_WORDS for other in ours) for cut in theirs)
    return {
        "speeches": 2 * precision * recall / (precision + recall or 1),
        "headings": f1(hits, len(theirs), len(ours)),
    }


if __name__ == "__main__":
    score_folder(judge, __doc__)
