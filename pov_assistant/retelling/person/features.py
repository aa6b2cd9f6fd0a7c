"""What the ranker is told of a pronoun: its place, its neighbours, and the choices before it."""

import zlib
from collections.abc import Callable, Sequence
from math import log1p

import numpy as np

from pov_assistant.records import Mention
from pov_assistant.records.reading import NARRATOR, Pronouns
from pov_assistant.retelling.person.contenders import Contender

MEMORY = 12
"""How many contenders back a choice is still felt."""
_NEIGHBOURS = (
    *("last", "last but one", "last own", "last rival", "last subject", "last main subject"),
    *("next", "next own", "next rival"),
)
_OF_NEIGHBOUR = (
    *("exists", "same person", "narrator", "main subject", "other subject", "possessor", "noun"),
    *("same sentence", "next sentence", "same paragraph", "distance"),
)
_OWN = (
    *("narrator", "subject", "object", "determiner", "possessive", "after a preposition"),
    *("subordinate", "deep", "opens sentence", "speech tag", "coordinated", "they", "absent"),
    *("people near", "rival mentions near", "rival mentions since", "rival pronouns near"),
    *("after another's name", "after another subject", "after a stranger", "another's pronoun"),
)
FACTS = (*_OWN, *(f"{who}: {what}" for who in _NEIGHBOURS for what in _OF_NEIGHBOUR))
CHOICES = (
    *_NEIGHBOURS[:6],
    *("own in sentence", "own in two sentences", "own in paragraph", "own near", "own at all"),
    *("own since rival", "rival since own", "rival in sentence", "rival in paragraph"),
)
"""Each says whether such a contender stands named."""
_NEAR, _FAR = 500, 3000
"""Characters."""
_NOBODY = [0.0] * len(_OF_NEIGHBOUR)


def inputs_fingerprint() -> str:
    return f"{zlib.crc32(repr((FACTS, CHOICES, MEMORY, _NEAR, _FAR)).encode()):08x}"


def features_of(
    mentions: Sequence[Mention], contenders: Sequence[Contender], at: int, pronouns: Pronouns
) -> tuple[list[float], np.ndarray]:
    """The `FACTS`, and (MEMORY, len(CHOICES)): which earlier contenders each choice is about.

    The nearest contender comes first.
    """
    own = contenders[at]
    mention, who = own.mention, own.who
    before = contenders[max(at - MEMORY, 0) : at][::-1]
    after = [c for c in contenders[at + 1 : at + 7] if c.mention.block == mention.block]

    def first(among: Sequence[Contender], test: Callable[[Contender], bool]) -> int:
        return next((n for n, other in enumerate(among) if test(other)), MEMORY)

    last_own, last_rival = (
        first(before, lambda c: c.who == who),
        first(before, lambda c: c.who != who),
    )
    last_subject = first(before, lambda c: c.mention.role == "subject")
    last_main = first(before, lambda c: c.mention.role == "subject" and not c.mention.depth)
    earlier = (0, 1, last_own, last_rival, last_subject, last_main)
    later = (0, first(after, lambda c: c.who == who), first(after, lambda c: c.who != who))
    facts = _own_facts(mentions, own, before, last_own, pronouns)
    for among, places in ((before, earlier), (after, later)):
        for place in places:
            facts += _relation(own, among[place]) if place < len(among) else _NOBODY
    about = np.zeros((MEMORY, len(CHOICES)), dtype=np.float32)
    for n, other in enumerate(before):
        same, sentences = other.who == who, mention.sentence - other.mention.sentence
        in_block = other.mention.block == mention.block
        about[n] = (
            *(n == place for place in earlier),
            same and not sentences,
            same and sentences < 2,
            same and in_block,
            same and mention.start - other.mention.end < _NEAR,
            same,
            same and n < last_rival,
            not same and n < last_own,
            not same and not sentences,
            not same and in_block,
        )
    return facts, about


def _own_facts(
    mentions: Sequence[Mention],
    own: Contender,
    before: Sequence[Contender],
    last_own: int,
    pronouns: Pronouns,
) -> list[float]:
    mention = own.mention
    near = [c for c in before if c.who != own.who and mention.start - c.mention.end < _NEAR]
    since = before[0].index + 1 if before else own.index
    between = mentions[max(since, own.index - 8) : own.index]
    return [
        own.who == NARRATOR,
        *(mention.case == case for case in ("subject", "object", "determiner", "possessive")),
        mention.role == "other",
        mention.depth > 0,
        mention.depth > 1,
        mention.capital == "first",
        mention.speech_tag,
        mention.coordinated,
        pronouns == "they",
        mention.absent * (own.who != NARRATOR),
        len({c.who for c in near}) / 2,
        log1p(len(near)) / 2,
        log1p(min(last_own, len(before))) / 2,
        any(c.mention.form == "pronoun" for c in near),
        any(m.form == "name" for m in between),
        any(m.role == "subject" for m in between),
        any(m.pronouns is None and m.referent == "other" for m in between),
        any(m.form == "pronoun" for m in between),
    ]


def _relation(own: Contender, other: Contender) -> list[float]:
    ours, theirs = own.mention, other.mention
    is_subject, sentences = theirs.role == "subject", abs(ours.sentence - theirs.sentence)
    return [
        1.0,
        own.who == other.who,
        other.who == NARRATOR,
        is_subject and not theirs.depth,
        is_subject and theirs.depth > 0,
        theirs.role == "possessor",
        theirs.form != "pronoun",
        sentences == 0,
        sentences == 1,
        ours.block == theirs.block,
        log1p(min(abs(ours.end - theirs.end), _FAR) / 40) / 3,
    ]
