"""The table of word vectors: BERT's input embeddings, for the words that novels use."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from narrviz.language.tokens import tokenise
from narrviz.model.document import Document
from narrviz.scenes.neural import Weights
from narrviz.scenes.word_vectors import NO_NAMES, VECTOR_SCALE

BASE_MODEL = "google-bert/bert-base-uncased"
STAND_INS = ("thing", "john")  # for an unknown word and a name
WORDS = 14_000
DIMENSIONS = 128


def build_table(documents: Iterable[Document]) -> Weights:
    from transformers import AutoModel, AutoTokenizer

    words = [*STAND_INS, *_common_words(documents)]
    pieces = AutoTokenizer.from_pretrained(BASE_MODEL)(words, add_special_tokens=False).input_ids
    embeddings = (
        AutoModel.from_pretrained(BASE_MODEL).get_input_embeddings().weight.detach().numpy()
    )
    vectors = np.array([embeddings[own or [0]].mean(axis=0) for own in pieces])
    vectors = _unit(vectors - vectors.mean(axis=0))
    weighted = vectors * (np.arange(len(words))[:, None] + 300) ** -0.25  # common words count more
    axes = np.linalg.eigh(weighted.T @ weighted).eigenvectors[:, ::-1][:, :DIMENSIONS]
    vectors = _unit(vectors @ axes) * np.sqrt(DIMENSIONS) / 2
    return {
        "words": np.frombuffer("\n".join(words).encode(), np.uint8),
        "vectors": (vectors * VECTOR_SCALE).round().clip(-127, 127).astype(np.int8),
    }


def _common_words(documents: Iterable[Document]) -> list[str]:
    """Those that are written without a capital in the most works, the commonest first."""
    works: Counter[str] = Counter()
    uses: Counter[str] = Counter()
    for tokens in map(tokenise, documents):
        plain = ~tokens.capital | tokens.among(NO_NAMES)
        counts = np.bincount(tokens.word[plain], minlength=len(tokens.vocabulary)).tolist()
        used = {word: n for word, n in zip(tokens.vocabulary, counts, strict=True) if word and n}
        works.update(list(used))
        uses.update(used)
    chosen = sorted(works, key=lambda word: (-works[word], -uses[word], word))[:WORDS]
    return sorted(chosen, key=lambda word: (-uses[word], word))


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
