"""One entity for each character, place and thing, across a whole work."""

from narrviz.language.identities.aliases import join_stated_aliases, likely_aliases
from narrviz.language.identities.chains import Chains
from narrviz.language.identities.kinship import presume_kin
from narrviz.language.identities.listing import list_identities
from narrviz.language.identities.mentions import Assignment, list_mentions
from narrviz.language.identities.narrators import assign_narrators
from narrviz.language.identities.proper import assign_names
from narrviz.language.identities.roles import assign_roles, join_roles
from narrviz.language.identities.things import assign_things
from narrviz.model.arrays import IntArray
from narrviz.model.document import Document, Kind
from narrviz.model.reading import Identities, Reading
from narrviz.model.steps import step


@step("Telling who is who")
def identify(document: Document, reading: Reading, quotes: IntArray) -> Identities:
    """Group a reading's mentions. `quotes` has a row for each stretch of speech: start, end."""
    mentions = list_mentions(document.text, reading, quotes)
    assignment = Assignment(len(mentions.wording))
    people = assign_names(mentions, assignment)
    join_stated_aliases(document.text, mentions, assignment)
    if document.kind is Kind.PROSE:
        assign_narrators(document, mentions, assignment)
    roles = assign_roles(mentions, assignment)
    links = Chains(mentions, assignment, presume_kin(people)).follow()
    join_roles(mentions, assignment, roles, links)
    assign_things(mentions, assignment)
    return list_identities(mentions, assignment, likely_aliases(mentions, people, links))
