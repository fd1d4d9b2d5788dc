"""One entity for each character, place and thing, across a whole work.

The surest evidence goes first: names, narrators, recurring descriptions, and only then the linker's
antecedents. Each pass fills in more of one `Assignment`.
"""

from dataclasses import replace
from typing import NamedTuple

from narrviz.language.identities.aliases import join_spouses_names, join_stated_aliases
from narrviz.language.identities.chains import Chains
from narrviz.language.identities.kinship import presume_kin
from narrviz.language.identities.listing import list_identities
from narrviz.language.identities.mentions import Assignment, Mentions, gather_mentions
from narrviz.language.identities.narrators import assign_narrators
from narrviz.language.identities.proper import assign_names
from narrviz.language.identities.roles import assign_roles, join_roles
from narrviz.language.identities.screening import false_names, forms_of_address, with_places_retyped
from narrviz.language.identities.things import assign_things
from narrviz.language.identities.twins import Candidate, find_candidates, worth_asking
from narrviz.language.tokens import Tokens
from narrviz.model.arrays import BoolArray, IntArray
from narrviz.model.document import Document, Kind
from narrviz.model.reading import Identities, Reading


class Grouping(NamedTuple):
    mentions: Mentions
    assignment: Assignment
    addresses: BoolArray  # which mentions are forms of address
    candidates: list[Candidate]  # for merging


def identify(document: Document, tokens: Tokens, reading: Reading, quotes: IntArray) -> Identities:
    """Group a reading's mentions. `quotes` has a row for each stretch of speech: start, end."""
    mentions, assignment, addresses, candidates = group(document, tokens, reading, quotes)
    twins = [(each.kept, each.absorbed) for each in worth_asking(candidates)]
    return list_identities(mentions, assignment, addresses, twins)


def group(document: Document, tokens: Tokens, reading: Reading, quotes: IntArray) -> Grouping:
    mentions = with_places_retyped(tokens, gather_mentions(document.text, tokens, reading, quotes))
    addresses = forms_of_address(mentions)
    mentions = replace(mentions, set_aside=addresses | false_names(document.text, tokens, mentions))
    assignment = Assignment(len(mentions))
    people = assign_names(mentions, assignment)
    join_stated_aliases(document.text, mentions, assignment)
    if document.kind is Kind.PROSE:
        assign_narrators(document, mentions, assignment)
        join_spouses_names(mentions, assignment, people)
    roles = assign_roles(mentions, assignment)
    links = Chains(mentions, assignment, presume_kin(people)).follow()
    join_roles(mentions, assignment, roles, links)
    assign_things(mentions, assignment)
    candidates = find_candidates(mentions, assignment, people, links)
    return Grouping(mentions, assignment, addresses, candidates)
