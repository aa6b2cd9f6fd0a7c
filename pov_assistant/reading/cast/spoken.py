"""People who are spoken of inside quotation marks.

They are never renamed, but the narration's next pronoun may mean one of them:
`"Where's Joan?" I asked. She was always late.` Speech is not parsed, so word lists find them.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Set

from pov_assistant.lexicon.people_words import FEMALE_NOUNS, MALE_NOUNS, NOT_NAMES
from pov_assistant.reading.mentions.names import (
    GIVEN_NAMES,
    TITLES,
    fold,
    noun_pronouns,
    parse_name,
)
from pov_assistant.reading.mentions.people import THIRD_PERSON
from pov_assistant.records import Layout, Mention, Span
from pov_assistant.records.reading import Form, Pronouns

_WORD = re.compile(r"[^\W\d_]+")
_WITHIN_NAME = re.compile(r"\s+|-")
_AFTER_SHORT_TITLE = re.compile(r"\.?\s+")
_DETERMINERS = frozenset("a an the that this my your his her our their".split())
_GENDERED_NOUNS = FEMALE_NOUNS | MALE_NOUNS


def find_spoken(text: str, layout: Layout, known: Set[str]) -> list[Mention]:
    """`known` holds the folded words of the names that the narration uses."""
    starts = [block.start for block in layout.blocks]
    mentions = []
    for quoted in layout.quoted:
        if quoted.kind not in ("speech", "thought"):
            continue
        block = bisect_right(starts, quoted.start) - 1
        for start, end, form, pronouns in _people(text, quoted, known):
            mentions.append(
                Mention(
                    start,
                    end,
                    referent="other",
                    form=form,
                    case="subject",
                    role="other",
                    pronouns=pronouns,
                    scene=layout.blocks[block].scene,
                    block=block,
                )
            )
    return mentions


def _people(
    text: str, quoted: Span, known: Set[str]
) -> Iterator[tuple[int, int, Form, Pronouns | None]]:
    words = list(_WORD.finditer(text, quoted.start, quoted.end))
    at = 0
    while at < len(words):
        word, after = words[at], at + 1
        folded = fold(word[0])
        if folded in THIRD_PERSON:
            yield *word.span(), "pronoun", THIRD_PERSON[folded]
        elif word[0][0].isupper() and folded not in NOT_NAMES and folded not in _DETERMINERS:
            if folded in known or folded in GIVEN_NAMES or folded in TITLES:
                while after < len(words) and _continues(text, words[after - 1], words[after]):
                    after += 1
                start, end = word.start(), words[after - 1].end()
                yield start, end, "name", parse_name(text[start:end]).pronouns
        elif folded in _GENDERED_NOUNS:
            before = [w for w in words[max(at - 2, 0) : at] if w[0].lower() in _DETERMINERS]
            if before:
                yield before[-1].start(), word.end(), "noun", noun_pronouns(folded)
        at = after


def _continues(text: str, last: re.Match[str], word: re.Match[str]) -> bool:
    is_short = last[0].lower() in ("mr", "mrs", "ms", "mx", "dr", "st", "prof", "capt", "col")
    gap = _AFTER_SHORT_TITLE if is_short else _WITHIN_NAME
    is_next = gap.fullmatch(text, last.end(), word.start()) is not None
    return is_next and word[0].istitle() and word[0] != "I"
