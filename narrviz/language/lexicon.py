"""Small lists of English words."""

from narrviz.language.identities import lexicon


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


SPEECH_VERBS = _words(
    """
    said says say saying asked asks asking replied replies replying answered answers answering
    cried cries crying exclaimed exclaims exclaiming added adds adding continued continues
    whispered whispers whispering murmured murmurs murmuring muttered mutters muttering shouted
    shouts shouting called calls returned rejoined retorted responded remarked remarks observed
    inquired enquired demanded repeated repeats repeating began begins resumed pursued went
    interrupted interposed interjected suggested declared explained protested agreed admitted
    announced insisted urged pleaded begged implored entreated sighed laughed sobbed gasped
    groaned moaned growled grunted grumbled snapped snarled sneered roared screamed shrieked yelled
    bawled stammered faltered echoed ejaculated thought thinks mused reflected wondered concluded
    commented assented objected ventured persisted queried quoth told tells breathed hissed
    drawled chuckled mumbled panted squeaked put broke spoke offered warned ordered commanded
    confessed complained promised corrected countered remonstrated expostulated
    """
)
SCRIPT_JARGON = _words("camera angle pov cu ecu mcu pans closeup insert")
DETERMINERS = lexicon.DEFINITE | lexicon.POSSESSIVES | {"a", "an", "another"}
TITLES = frozenset({*lexicon.TITLES, *lexicon.TITLE_SPELLINGS})
WIVES_TITLES = _words("mrs lady madame frau signora widow")  # with these, a surname is another's
