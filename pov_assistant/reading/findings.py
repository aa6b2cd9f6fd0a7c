"""Everything that one parsed piece says by itself. Offsets are the piece's own."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from pov_assistant.reading.mentions.missed_names import possible_names
from pov_assistant.reading.mentions.parsed import (
    is_stand_in,
    mark_anticipation,
    narrator_pronouns,
    other_mention,
    own_mention,
)
from pov_assistant.reading.mentions.people import find_people
from pov_assistant.reading.mentions.stranded import Remark, left_in_narration, remarks_on
from pov_assistant.reading.verbs.agreement import find_agreement
from pov_assistant.reading.verbs.finite import find_verbs
from pov_assistant.reading.verbs.tense import tense_of
from pov_assistant.records import Mention, Verb

if TYPE_CHECKING:
    from spacy.tokens import Doc


@dataclass(frozen=True, slots=True)
class Findings:
    """What a piece says, before the rest of the text is known."""

    mentions: tuple[Mention, ...]
    verbs: tuple[Verb, ...]
    sentences: tuple[int, ...]
    tenses: tuple[float, ...]
    """One a sentence."""
    if_present: frozenset[int]
    """The starts of the narrator's verbs that are in the present only if their neighbours are."""
    remarks: tuple[Remark, ...]
    possible_names: tuple[Mention, ...]
    """The text as a whole decides whether these are mentions."""


def examine(doc: Doc, text: str, person: int, *, continued: bool = False) -> Findings:
    """`text` is what was parsed, in the writer's letter case."""
    sentences = list(doc.sents)
    numbers = [number for number, sentence in enumerate(sentences) for _ in sentence]
    remarks: list[Remark] = []
    own: dict[int, Mention] = {}
    for token, verdict in narrator_pronouns(doc, text, person):
        if verdict == "unsure":
            written = text[token.idx : token.idx + len(token)]
            remarks.append(Remark(left_in_narration(token, written, person)))
        else:
            own[token.i] = own_mention(token, text, numbers[token.i], continued)
    subjects = [doc[i] for i, m in own.items() if (m.referent, m.case) == ("narrator", "subject")]
    agreement = find_agreement(doc, text, subjects)
    mark_anticipation(doc, own)
    remarks += [Remark(flag) for flag in agreement.flags]
    tenses = tuple(tense_of(sentence, agreement) for sentence in sentences)
    remarks += remarks_on(doc, own)
    people = find_people(doc)
    others, possible = (
        [
            (p.head, other_mention(doc, text, p, numbers[p.head]))
            for p in found
            if p.head not in own and not is_stand_in(doc[p.head])
        ]
        for found in (people, possible_names(doc, people))
    )
    return Findings(
        (*own.values(), *(mention for _, mention in others)),
        tuple(find_verbs(doc, dict([*possible, *others]) | own, agreement)),
        tuple(sentence.start_char for sentence in sentences),
        tenses,
        frozenset(agreement.if_present),
        tuple(remarks),
        tuple(mention for _, mention in possible),
    )
