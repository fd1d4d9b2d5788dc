"""Who and what a text mentions, and who speaks.

There are two ways in. `reading.read` is the slow step, whose result is saved with its identities.
`annotation.annotate` makes everything else of it, through these packages in turn:

    reading      sentences, mentions and their likely antecedents, from the model
    identities   those mentions grouped: one entity for each person, place and thing
    cast         the entities with ids and colours, tied to a script's cues and headings
    glossary     the user's entries and corrected mentions, laid over the cast
    speech       the spoken stretches, their turns, and the speakers of a script
    speakers     the speakers of prose, ranked by a small network

Nothing before `glossary` knows of the user's decisions, so no edit detects anything again.

They share `tokens` (the story's words, to look wordings up in), `references` (mentions as columns)
and `lexicon` (lists of English words). Throughout, the row -1 stands for none: a column is given
one more value at its end, with `appended`, so that -1 finds that.
"""
