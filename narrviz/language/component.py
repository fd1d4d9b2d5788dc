"""The built-in model as a spaCy component: `nlp.add_pipe("narrviz")`."""

from spacy.language import Language
from spacy.tokens import Doc

from narrviz.language.annotation import annotate
from narrviz.language.reading import read
from narrviz.readers import read_text
from narrviz.script import stage


@Language.component("narrviz")
def find_mentions(doc: Doc) -> Doc:
    """Fill `doc.spans["narrviz"]`. A span's label is its entity's type, and its id the entity's."""
    doc.spans["narrviz"] = []
    if not doc.text.strip():
        return doc
    document = read_text(doc.text.replace("\r\n", " \n"))  # which keeps the offsets
    found = annotate(document, stage(document), read(document))
    spans = (
        doc.char_span(*found.span(row), entity.type, span_id=entity.id, alignment_mode="expand")
        for row, entity in enumerate(found.entities[number] for number in found.mentions.entity)
    )
    doc.spans["narrviz"] = [span for span in spans if span is not None]
    return doc
