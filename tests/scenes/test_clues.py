import numpy as np

from narrviz.scenes.clues import turnover_clues
from narrviz.scenes.paragraphs import Paragraphs


def test_turnover_counts_who_comes_goes_and_stays():
    position = np.arange(6) * 100
    paragraphs = Paragraphs(position * 6, position, np.full(6, 100), np.zeros(6, bool))
    seen = {0: [0, 1, 2, 3, 4, 5], 1: [0, 2, 2], 2: [3, 4]}  # each entity's paragraphs
    paragraph = np.concatenate(list(seen.values()))
    entity = np.repeat(list(seen), [len(own) for own in seen.values()])
    here, new, come, go, stay = (
        np.expm1(turnover_clues(paragraphs, paragraph, entity)).round().T[:5]
    )
    # Within 150 words lie one paragraph before a cut and two after it.
    assert here.tolist() == [2, 1, 2, 2, 2, 1]
    assert new.tolist() == [2, 0, 1, 1, 0, 0]
    assert come.tolist() == [2, 0, 2, 1, 0, 0]
    assert go.tolist() == [0, 0, 0, 1, 0, 1]
    assert stay.tolist() == [0, 2, 1, 1, 2, 1]
