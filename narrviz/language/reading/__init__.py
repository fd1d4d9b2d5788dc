"""The slow step: find sentences, mentions and their likely antecedents."""

import hashlib
from dataclasses import replace

from narrviz.language.reading.builtin import assemble, cut, encode_all
from narrviz.language.reading.english import is_foreign
from narrviz.language.reading.networks import shipped
from narrviz.language.reading.plain import find_with_spacy, plain_reading
from narrviz.language.reading.words import split_words
from narrviz.model.document import TELLING, Document, Kind
from narrviz.model.reading import Reading
from narrviz.model.steps import report

NOT_ENGLISH = (
    "This text does not seem to be in English, which is all that the built-in model reads. "
    "To find its characters and places, install a spaCy pipeline for its language and name it "
    "under “spaCy pipeline” in the parameters (--spacy-pipeline on the command line)."
)


def paragraphs(document: Document) -> list[tuple[int, int]]:
    """What is read: prose, action and dialogue, but no titles, headings or cues."""
    return [(block.start, block.end) for block in document.story if block.role in TELLING]


def read(document: Document, pipeline: str = "", known: Reading | None = None) -> Reading:
    """Read with the named spaCy pipeline, or else with the built-in model.

    What `known` holds is not read again. The result is the same with or without it.
    """
    text = document.text
    ranges = paragraphs(document)
    model = f"spaCy {pipeline}" if pipeline else shipped().fingerprint
    content = f"{document.kind}{ranges}{text}".encode(errors="surrogatepass")
    source = hashlib.sha256(content).hexdigest()
    known = known if known and known.model == model else None
    if known and known.source == source:
        return known

    report("Reading the text", 0)
    words = split_words(text, ranges)
    if pipeline:
        return plain_reading(words, model, source, find_with_spacy(pipeline, text, ranges))
    if not words.text:
        return plain_reading(words, model, source)
    if is_foreign(words.text):
        notices = (NOT_ENGLISH,) if document.kind is Kind.PROSE else ()  # a script has its cues
        return replace(plain_reading(words, model, source), notices=notices)
    passages = cut(words.text, words.gap)
    return assemble(shipped(), words, passages, encode_all(shipped(), passages, known), source)
