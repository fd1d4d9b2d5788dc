"""One entity for each character, place and thing, across a whole work."""

from narrviz.language.identities.chains import Chains
from narrviz.language.identities.listing import list_identities
from narrviz.language.identities.mentions import Assignment, list_mentions
from narrviz.language.identities.narrators import assign_narrators
from narrviz.language.identities.proper import assign_names
from narrviz.model.arrays import IntArray
from narrviz.model.document import Document, Kind
from narrviz.model.reading import Identities, Reading
from narrviz.model.steps import step


@step("Telling who is who")
def identify(document: Document, reading: Reading, quotes: IntArray) -> Identities:
    """Group a reading's mentions. `quotes` has a row for each stretch of speech: start, end."""
    mentions = list_mentions(document.text, reading, quotes)
    assignment = Assignment(len(mentions.wording))
    assign_names(mentions, assignment)
    if document.kind is Kind.PROSE:
        assign_narrators(document, mentions, assignment)
    chains = Chains(mentions, assignment)
    chains.follow()
    return list_identities(mentions, assignment, chains.owners)
