"""Label a stretch of a novel: the teacher finds the mentions, and PDNC identifies some of them."""

from dataclasses import replace
from itertools import accumulate, pairwise

import torch

from narrviz.language.reading.builtin import cut
from narrviz.language.reading.decoding import decode
from narrviz.language.reading.networks import Outputs
from training.encoder.fit import on_device
from training.encoder.network import Model, answers
from training.encoder.passages import (
    FORMS,
    GENDERS,
    TYPES,
    Mention,
    Passage,
    Stretch,
    letters,
    with_genders,
)
from training.encoder.spelling import Speller, Window, side_by_side


@torch.no_grad()
def find_mentions(model: Model, speller: Speller, stretch: Stretch) -> list[Mention]:
    """The mentions in a stretch, of unknown entities."""
    passages = cut(stretch.words, stretch.gaps)
    edges = list(pairwise(accumulate((len(passage.words) for passage in passages), initial=0)))
    windows = [Window(stretch.words, stretch.gaps, start, end) for start, end in edges]
    scores = model.encoder(on_device(side_by_side(speller, windows)))
    columns = [column.cpu().numpy() for column in answers(scores, meaning=scores.vector)]
    mentions = []
    for passage, (start, end) in zip(passages, edges, strict=True):
        outputs = Outputs(*(column[start:end] for column in columns))
        found = decode(outputs, passage.words, passage.sentences)
        for (first, head, last), kind, form, gender in zip(
            (found.words + start).tolist(),
            found.local_type,
            found.form,
            found.gender.argmax(axis=1),
            strict=True,
        ):
            mentions.append(
                Mention(first, head, last, TYPES[kind], FORMS[form], "", GENDERS[gender])
            )
    return mentions


def with_entities(stretch: Stretch, mentions: list[Mention]) -> Passage:
    """The stretch with the mentions that were found in it, identified as far as PDNC tells.

    That is the names, and the subjects of "said he" and "cried her mother".
    """
    words = stretch.words
    entities = {
        m: stretch.characters.get(letters("".join(words[m.first : m.last + 1])), "")
        for m in mentions
        if m.form == "name"
    }
    longest = {m.first: m for m in sorted(mentions, key=lambda m: m.last) if m.type == "actor"}
    for at, speaker in stretch.speakers.items():
        subject = longest.get(at) or longest.get(at + 1)
        if subject and (subject.form == "description" or words[subject.head] in ("he", "she")):
            entities[subject] = speaker
    identified = [replace(m, entity=entities.get(m, "")) for m in mentions]
    return Passage(words, stretch.gaps, with_genders(identified, words), complete=False)
