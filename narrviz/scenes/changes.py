"""Where the place, the time or the company changes: the default way to cut prose."""

from dataclasses import dataclass

from narrviz.language.speech.quotes import spoken_spans
from narrviz.language.tokens import holder, tokenise
from narrviz.model.arrays import Columns, FloatArray, IntArray, appended, logistic
from narrviz.model.document import Document
from narrviz.model.entities import Annotation, Mentions
from narrviz.model.reading import Reading
from narrviz.model.steps import step
from narrviz.scenes import clues
from narrviz.scenes.kinds import Kinds, sort_entities
from narrviz.scenes.neural import Bags, Models, columns, digest, log_odds
from narrviz.scenes.paragraphs import Paragraphs, list_paragraphs
from narrviz.scenes.ranking import Ranking, rank_cuts
from narrviz.scenes.sightings import Voices, list_voices
from narrviz.scenes.word_vectors import look_up
from narrviz.script import stage


@dataclass(frozen=True, eq=False)
class Text(Columns):
    """What the words alone say of each paragraph. No correction reruns it."""

    paragraphs: Paragraphs
    digests: FloatArray
    clues: FloatArray


def rank_changes(
    models: Models,
    document: Document,
    reading: Reading,
    annotation: Annotation,
    authors: tuple[int, ...],
) -> Ranking:
    text = _read_text(models, document.as_read, reading)
    paragraphs = list_paragraphs(document, annotation.sentences)
    voices, kinds = list_voices(annotation.speeches), sort_entities(annotation.entities)
    fixed = appended(document.positions(list(authors)), len(document.words))
    return _rank(models, text, paragraphs, annotation.mentions, voices, kinds, fixed)


def text_evidence(document: Document, reading: Reading) -> tuple[Paragraphs, Bags, FloatArray]:
    """The paragraphs, their telling words, and the clues that need no entities."""
    wording, paragraphs = look_up(tokenise(document)), list_paragraphs(document, reading.sentences)
    quotes = spoken_spans(document, stage(document))
    spoken = holder(quotes, wording.tokens.start) >= 0
    layout = clues.layout_clues(wording, paragraphs, spoken)
    drift = clues.drift_clues(paragraphs, reading.sentences, reading.meanings)
    return paragraphs, clues.paragraph_words(wording, paragraphs, spoken), columns(layout, drift)


@step("Looking for changes of scene")
def _read_text(models: Models, document: Document, reading: Reading) -> Text:
    paragraphs, words, known = text_evidence(document, reading)
    return Text(paragraphs, digest(models.changes, words), known)


@step("Weighing changes of scene")
def _rank(
    models: Models,
    text: Text,
    paragraphs: Paragraphs,
    mentions: Mentions,
    voices: Voices,
    kinds: Kinds,
    fixed: IntArray,
) -> Ranking:
    read = text.paragraphs.holding(paragraphs.start)  # the user may have left some out since
    known = columns(text.clues[read], clues.company_clues(paragraphs, mentions, voices, kinds))
    odds = log_odds(models.changes, text.digests[read], known, clues.neighbours(len(paragraphs)))
    rows = paragraphs.open
    return rank_cuts(paragraphs.start[rows], paragraphs.position[rows], logistic(odds[rows]), fixed)
