"""Who is who is the second slowest step, so it is kept with the reading, and saved with it."""

import hashlib
from dataclasses import replace

import msgspec

from narrviz.language.identities import identify
from narrviz.language.speech.quotes import spoken_spans
from narrviz.language.tokens import tokenise
from narrviz.model.document import Document
from narrviz.model.reading import Reading
from narrviz.model.steps import step
from narrviz.script import stage
from narrviz.versions import code_fingerprint


@step("Telling who is who")
def with_identities(document: Document, reading: Reading) -> Reading:
    """The reading with its identities. Those that it has are trusted only if nothing has changed.

    That includes our own code, so a project never shows an earlier version's result.
    """
    made_from = (code_fingerprint(), reading.model, reading.source, document.blocks)
    source = hashlib.sha256(msgspec.msgpack.encode(made_from)).hexdigest()
    if reading.identities and reading.identities.source == source:
        return reading
    quotes = spoken_spans(document, stage(document))
    found = identify(document, tokenise(document), reading, quotes)
    return replace(reading, identities=replace(found, source=source))
