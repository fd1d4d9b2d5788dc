"""Readings made without the encoder: by a spaCy pipeline, or of sentences alone."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from narrviz.language.reading.linking import KEPT_ANTECEDENTS, no_links
from narrviz.language.reading.words import Words, sentence_starts
from narrviz.language.tokens import spans_of
from narrviz.model.entities import EntityType, Form
from narrviz.model.errors import NarrvizError
from narrviz.model.reading import TYPES, Gender, Reading
from narrviz.model.steps import report

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

_TYPE_OF_LABEL = (
    dict.fromkeys(("PERSON", "PER", "PRS", "PS", "persName"), EntityType.ACTOR)
    | dict.fromkeys(("LOC", "GPE", "FAC", "LC", "placeName", "geogName"), EntityType.LOCATION)
    | dict.fromkeys(("PRODUCT", "WORK_OF_ART"), EntityType.OBJECT)
)
_GENDERS = {"Masc": Gender.MALE, "Fem": Gender.FEMALE}
_LONGEST_CHUNK = 5000  # characters; a pipeline's memory grows with the text that it is given


class Found(NamedTuple):
    span: tuple[int, int]
    head: tuple[int, int]
    type: EntityType
    form: Form
    gender: Gender = Gender.UNKNOWN


def plain_reading(words: Words, model: str, source: str, found: Sequence[Found] = ()) -> Reading:
    """The given mentions, each pronoun linked to the nearest actors before it."""
    sentences = np.array(sentence_starts(words.text, words.gap), int)
    genders = np.array([mention.gender for mention in found], int)
    links = no_links(len(found))
    actors: list[int] = []
    for row, mention in enumerate(found):
        if mention.form is Form.PRONOUN:
            nearest = actors[: -KEPT_ANTECEDENTS - 1 : -1]
            links.antecedents[row, : len(nearest)] = nearest
            links.likelihoods[row, : len(nearest)] = 0.5 ** np.arange(1, len(nearest) + 1)
            links.novelty[row] = 0.5 ** len(nearest)
        if mention.type is EntityType.ACTOR:
            actors.append(row)
    return Reading(
        model=model,
        source=source,
        notices=(),
        sentences=np.column_stack([words.start[sentences], words.end[np.roll(sentences, -1) - 1]]),
        meanings=np.zeros((len(sentences), 1), np.float16),
        span=spans_of(mention.span for mention in found),
        head=spans_of(mention.head for mention in found),
        type=np.array([TYPES.index(mention.type) for mention in found], np.int8),
        form=np.array([mention.form for mention in found], np.int8),
        certainty=np.ones(len(found), np.float16),
        gender=np.eye(len(Gender), Gender.PLURAL + 1, dtype=np.float16)[genders],
        window_keys=np.zeros(0, np.int64),
        window_ends=np.zeros((0, 2), np.int64),
        words=np.zeros((len(found), 0), np.int16),
        local_type=np.zeros(len(found), np.int8),
        vectors=np.zeros((len(found), 0), np.int8),
        **links._asdict(),
    )


def find_with_spacy(pipeline: str, text: str, paragraphs: list[tuple[int, int]]) -> list[Found]:
    """Named people, places and things, personal pronouns, and other nouns as objects."""
    import spacy

    # A project file names the pipeline, and loading one runs its code: never a folder, then.
    if pipeline not in spacy.util.get_installed_models():
        raise NarrvizError(
            f"The spaCy pipeline “{pipeline}” is not installed. "
            "Install it, or clear the setting to use the built-in English model."
        )
    chunks = [chunk for start, end in paragraphs for chunk in _chunks(text, start, end)]
    texts = (text[start:end].replace("\n", " ") for start, end in chunks)
    found: list[Found] = []
    for (start, _), doc in zip(chunks, spacy.load(pipeline).pipe(texts, batch_size=8), strict=True):
        report("Reading the text", start / len(text))
        found += _mentions(doc, start)
    return sorted(found, key=lambda mention: mention.head[0])


def _chunks(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while end - start > _LONGEST_CHUNK:
        limit = start + _LONGEST_CHUNK
        cut = (text.rfind(". ", start, limit) + 1) or (text.rfind(" ", start, limit) + 1) or limit
        yield start, cut
        start = cut
    yield start, end


def _mentions(doc: "Doc", shift: int) -> Iterator[Found]:
    def at(span: "Span") -> tuple[tuple[int, int], tuple[int, int]]:
        """Its range in the text, and that of its last word."""
        end = span.end_char + shift
        return (span.start_char + shift, end), (span[-1].idx + shift, end)

    for name in doc.ents:
        if name.label_ in _TYPE_OF_LABEL:
            yield Found(*at(name), _TYPE_OF_LABEL[name.label_], Form.NAME, _gender(name[-1]))
    for token in doc:
        alone = at(doc[token.i : token.i + 1])
        if token.pos_ == "NOUN" and not token.ent_type:
            yield Found(*alone, EntityType.OBJECT, Form.DESCRIPTION)
        elif _is_personal(token) and not token.ent_type:
            yield Found(*alone, EntityType.ACTOR, Form.PRONOUN, _gender(token))


def _is_personal(token: "Token") -> bool:
    person = token.morph.get("Person", [])
    third = person == ["3"] and _gender(token) is not Gender.UNKNOWN
    return token.pos_ == "PRON" and (third or person in (["1"], ["2"]))


def _gender(token: "Token") -> Gender:
    if token.morph.get("Number", []) == ["Plur"]:
        return Gender.PLURAL
    return _GENDERS.get("".join(token.morph.get("Gender", [])), Gender.UNKNOWN)
