"""The step that gathers a script's characters, speeches, headings and movements."""

from narrviz.model.document import Document, Kind
from narrviz.model.script import Script
from narrviz.model.steps import step
from narrviz.script.cast import find_cast
from narrviz.script.french import with_french_scenes
from narrviz.script.headings import find_headings
from narrviz.script.movements import find_movements
from narrviz.script.turns import find_speeches, make_turns


@step("Finding speeches and scenes")
def stage(document: Document) -> Script:
    if document.kind is Kind.PROSE:
        return Script()
    speeches = find_speeches(document)
    characters, speakers = find_cast(document, [speech.cue for speech in speeches])
    turns = make_turns(document, speeches, speakers)
    headings = find_headings(document)
    if document.kind is Kind.SCREENPLAY:
        return Script(characters, headings, turns)
    script = Script(characters, headings, turns, find_movements(document, characters, turns))
    return with_french_scenes(document, script)
