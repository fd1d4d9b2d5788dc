"""Scores speech and speakers on labelled novels, with no cast supplied."""

from pathlib import Path

import numpy as np

from benchmarks.labelled import Labels, agree, score_folder
from narrviz.language.annotation import annotate
from narrviz.language.reading import read
from narrviz.language.tokens import holder, spans_of, tokenise
from narrviz.model.script import Script
from narrviz.readers import read_file


def judge(path: Path, labels: Labels) -> dict[str, float]:
    document = read_file(path)
    speeches = annotate(document, Script(), read(document)).speeches
    spans = spans_of(speech[:2] for speech in speeches)
    quotations = sorted(labels["utterances"], key=lambda quotation: quotation["start"])
    labelled = spans_of((quotation["start"], quotation["end"]) for quotation in quotations)

    known = np.array([not quotation["speaker"].startswith("_") for quotation in quotations])
    characters = np.unique([q["speaker"] for q in quotations], return_inverse=True)[1][known]
    explicit = np.array([q.get("quote_type") == "explicit" for q in quotations])[known]
    speakers = np.array([(*speech.speakers, -1)[0] for speech in speeches] + [-1])
    found = speakers[holder(spans, labelled[known].sum(axis=1) // 2)]
    right = agree(found, characters)

    tokens = tokenise(document)
    words = tokens.start[tokens.is_word]
    spoken = holder(labelled, words[holder(spans, words) >= 0]) >= 0
    hits = {
        "speaker": right,
        "explicit": right[explicit],
        "answered": right[found >= 0],
        "speech": spoken,
    }
    return {name: float(column.mean()) for name, column in hits.items()}


if __name__ == "__main__":
    score_folder(judge, __doc__)
