import io
import os
from dataclasses import replace

import numpy as np
import pytest

from narrviz.language.reading import NOT_ENGLISH, read
from narrviz.language.reading.decoding import decode
from narrviz.language.reading.networks import WEIGHTS, Networks, Outputs
from narrviz.model.document import Block, Document, Kind, Role
from narrviz.model.entities import Form
from narrviz.model.errors import NarrvizError
from narrviz.model.reading import TYPES, Reading
from narrviz.model.steps import Cache, Cancelled
from narrviz.readers import read_file, read_text

GERMAN = (
    "Orla ging am Morgen zur Mühle hinunter, wo Bram schon auf sie wartete. Er hatte das Boot "
    "aus dem Schuppen geholt und saß nun müde auf einer Bank, während der Regen fiel."
)


def prose(text):
    return Document("", Kind.PROSE, text, (Block(0, len(text), Role.ACTION),))


def found(document, reading):
    rows = zip(reading.span.tolist(), reading.type, reading.form, strict=True)
    return {document.quote(*span): (TYPES[kind], Form(form)) for span, kind, form in rows}


@pytest.fixture
def encoded(monkeypatch):
    """The windows that go through the encoder."""
    windows, encode = [], Networks.encode
    monkeypatch.setattr(Networks, "encode", lambda *args: windows.append(args) or encode(*args))
    return windows


def test_people_animals_places_and_things_are_found():
    document = prose("Orla Tarn led the old dog into the kitchen, and she lit the lantern.")
    assert found(document, read(document)) == {
        "Orla Tarn": ("actor", Form.NAME),
        "the old dog": ("actor", Form.DESCRIPTION),
        "the kitchen": ("location", Form.DESCRIPTION),
        "she": ("actor", Form.PRONOUN),
        "the lantern": ("object", Form.DESCRIPTION),
    }


def test_a_script_is_read_without_its_headings_and_cues():
    document = read_text("INT. MILL - DAY\n\nORLA drops the gun.\n\nBRAM\nWhere is Lena?\n")
    assert set(found(document, read(document))) == {"ORLA", "the gun", "Lena"}


def test_an_introduction_with_an_age_is_a_name():
    document = prose("MAY FLOWERS, 20, sweeps the floor.")
    assert found(document, read(document))["MAY FLOWERS"] == ("actor", Form.NAME)


def test_a_letter_is_somebody_in_a_sentence_but_not_on_its_own():
    words = ["Ask", "K", "!", '"', "L", ".", '"', "I", "!"]
    label = np.zeros((len(words), 10))
    label[:, 1] = 1  # as if the encoder were sure that every word is somebody's name
    nothing, ones = np.zeros(len(words), int), np.ones((len(words), 3))
    window = decode(Outputs(label, ones, nothing, nothing, ones, ones), words, [0, 3, 7])
    assert [words[head] for head in window.words[:, 1]] == ["Ask", "K", "I"]


def test_sentences_that_mean_alike_have_like_meanings():
    text = "The ship sailed out to sea. She baked bread for supper. A boat left the harbour."
    ship, bread, boat = read(prose(text)).meanings.astype(float)
    assert ship @ ship == pytest.approx(1, abs=0.01)
    assert ship @ boat > ship @ bread + 0.2


def test_a_new_draft_is_read_only_where_it_changed_and_gives_the_same(story_path, encoded):
    old = read_file(story_path)
    known, windows = read(old), len(encoded)
    at = old.story[len(old.story) // 2].start
    new = read_text(f"{old.text[:at]}A stranger knocked at the gate.\n\n{old.text[at:]}")
    encoded.clear()
    warm = read(new, "", known)
    assert 1 <= len(encoded) <= 3 < windows
    assert warm == read(new)


def test_the_number_of_threads_changes_nothing(story_path, monkeypatch):
    document, readings = read_file(story_path), []
    for threads in ("1", "3"):
        monkeypatch.setenv("OMP_NUM_THREADS", threads)
        readings.append(read(document))
    assert readings[0] == readings[1]


def test_a_saved_reading_is_used_unless_other_weights_made_it(encoded):
    document, file = prose("Orla swam. She dived."), io.BytesIO()
    reading = read(document)
    np.savez(file, allow_pickle=False, **reading.to_arrays())
    file.seek(0)
    saved = Reading.from_arrays(np.load(file))
    assert read(document, "", saved) == reading
    assert len(encoded) == 1
    assert read(document, "", replace(saved, model="other", span=saved.span + 1)) == reading


def test_loading_the_model_switches_the_runtimes_telemetry_off(monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    Networks(WEIGHTS).encode(["Orla"], b"\2")
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"


def test_every_mention_of_an_endless_paragraph_is_at_its_offset():
    sentence = "🌊 Orla swam far. "
    reading = read(prose(sentence * 3000))
    starts = sentence.index("Orla") + len(sentence) * np.arange(3000)
    assert reading.span.tolist() == np.c_[starts, starts + 4].tolist()


@pytest.mark.parametrize("text", ["", "_", ".", "a", "'", "!" * 3000, "x" * 3000, "\ud800 he"])
def test_any_text_can_be_read(text):
    reading = read(prose(text))
    assert len(reading.sentences) == len(reading.meanings)
    assert np.isfinite(reading.meanings).all()


def test_a_cancelled_reading_stops_early(encoded):
    def progress(doing, done):
        if encoded:
            raise Cancelled

    text = " ".join(f"Orla counted {number} sheep." for number in range(20000))
    with pytest.raises(Cancelled), Cache().run(progress):
        read(prose(text))
    assert len(encoded) < 100


def test_prose_in_another_language_gets_a_notice_and_a_script_none():
    reading = read(prose(GERMAN))
    assert (reading.notices, len(reading.span), len(reading.sentences)) == ((NOT_ENGLISH,), 0, 2)
    assert read(replace(prose(GERMAN), kind=Kind.SCREENPLAY)).notices == ()


@pytest.mark.parametrize(
    "text", ["Орла плыла домой.", "海は静かだった。", "Elle dort et le chat part."]
)
def test_a_short_text_in_another_language_gets_the_notice_too(text):
    assert read(prose(text)).notices == (NOT_ENGLISH,)


def test_a_spacy_pipeline_must_be_an_installed_one(tmp_path):
    spacy = pytest.importorskip("spacy")
    spacy.blank("en").to_disk(tmp_path)
    for name in ("xx_missing", str(tmp_path)):
        with pytest.raises(NarrvizError, match="is not installed"):
            read(prose("Orla swam."), name)


def test_a_named_spacy_pipeline_finds_the_mentions():
    pytest.importorskip("en_core_web_sm")
    document = prose("Mary Smith flew to Paris, where she lost a ring.")
    assert found(document, read(document, "en_core_web_sm")) == {
        "Mary Smith": ("actor", Form.NAME),
        "Paris": ("location", Form.NAME),
        "she": ("actor", Form.PRONOUN),
        "ring": ("object", Form.DESCRIPTION),
    }


def test_the_model_is_a_spacy_component():
    import spacy

    import narrviz.language.component  # noqa: F401

    nlp = spacy.blank("en")
    nlp.add_pipe("narrviz")
    doc = nlp("Orla swam\r\nhome. She slept.")
    spans = doc.spans["narrviz"]
    actors = [(span.text, span.id_) for span in spans if span.label_ == "actor"]
    assert actors == [("Orla", "actor:orla"), ("She", "actor:orla")]
    assert len(nlp(" ").spans["narrviz"]) == 0
