from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from narrviz.language.reading.builtin import cut
from narrviz.language.reading.pieces import Vocabulary
from narrviz.language.reading.windows import MOST_WORDS
from narrviz.language.reading.words import Gap, sentence_starts, split_words


def words_of(text):
    return split_words(text, [(0, len(text))])


def sentences_of(text):
    words = words_of(text)
    edges = [*sentence_starts(words.text, words.gap), len(words.text)]
    return [text[words.start[a] : words.end[b - 1]] for a, b in pairwise(edges)]


def test_typography_and_indentation_do_not_change_the_words():
    plain = words_of('"It\'s late--go," she said...')
    fancy = words_of("“It’s\n        _late_—go,”\N{NO-BREAK SPACE}she said…")
    assert plain.text == fancy.text


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. Tarn bowed.", "Dr. J. Marsh did not."],
        ['"Is it you?" she asked.', '"Yes."', "He sat."],
        ["So was I.", "It cost 3.50 a day!"],
    ],
)
def test_sentences(sentences):
    assert sentences_of(" ".join(sentences)) == sentences


def test_a_paragraph_ends_a_sentence():
    words = split_words("a title\n\nand more", [(0, 7), (9, 17)])
    assert sentence_starts(words.text, words.gap) == [0, 2]
    assert list(words.gap) == [Gap.PARAGRAPH, Gap.SPACE] * 2


@given(st.text(max_size=60))
def test_words_are_in_order_and_hold_every_letter(text):
    words = words_of(text)
    assert (words.start[1:] >= words.end[:-1]).all()
    held = "".join(text[a:b] for a, b in zip(words.start, words.end, strict=True))
    assert list(filter(str.isalnum, held)) == list(filter(str.isalnum, text))


def test_words_are_spelt_with_the_longest_pieces():
    vocabulary = Vocabulary(["[CLS]", "[SEP]", "[UNK]", "zo", "zoe", "##s", "or", "##l", "##la"])
    inputs = vocabulary.encode(["ZOË", "Orlas", "🌊"], [Gap.PARAGRAPH, Gap.SPACE, Gap.SPACE])
    assert inputs["pieces"].tolist() == [0, 4, 6, 8, 5, 2, 1]
    assert inputs["firsts"].tolist() == [1, 2, 5]


@pytest.mark.parametrize("text", ['So "go on," go', "So, 'go on, it's late,' go"])
def test_quoted_words_have_other_shapes(text):
    words = words_of(text)
    inputs = Vocabulary(["[CLS]", "[SEP]", "[UNK]"]).encode(words.text, words.gap)
    shapes = inputs["shapes"][inputs["firsts"]]
    assert shapes[words.text.index("on")] != shapes[-1]


def random_sentences(count):
    chance = Random(0)
    return [
        f"Word {'and ' * chance.randrange(20)}{chance.random():.5f} more." for _ in range(count)
    ]


def keys(sentences):
    words = words_of(" ".join(sentences))
    return [passage.key() for passage in cut(words.text, words.gap)]


def test_an_insertion_changes_only_the_windows_near_it():
    sentences = random_sentences(1000)
    before, after = keys(sentences), keys([*sentences[:100], "Here is news.", *sentences[100:]])
    assert len(before) > 40
    assert 1 <= len(set(after) - set(before)) <= 4


def test_a_sentence_without_end_is_cut_too():
    words = words_of("la " * 5000)
    sizes = [len(passage.words) for passage in cut(words.text, words.gap)]
    assert sum(sizes) == 5000
    assert max(sizes) <= MOST_WORDS
