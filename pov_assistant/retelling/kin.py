"""The pass that replaces "Mom" and "Gran", which only the narrator calls them."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pov_assistant.grammar.relations import KIN_NAMES
from pov_assistant.grammar.wording import apostrophe_of, with_capitals
from pov_assistant.records import (
    Candidate,
    Flag,
    Meaning,
    Mention,
    Narrator,
    Reading,
    Settings,
    Slot,
    Span,
)
from pov_assistant.records.reading import NARRATOR
from pov_assistant.records.result import SlotKind
from pov_assistant.records.spans import overlapping
from pov_assistant.retelling.cast import CorrectedCast
from pov_assistant.retelling.thoughts import kept_thoughts
from pov_assistant.runtime import Progress

_REACH = 40
_DETERMINED = re.compile(r"\b(?:a|an|the|my|our|your|his|their|\w+['’]s)\s+\Z", re.IGNORECASE)
_RISK_OF_ANOTHER_OWNER = 0.25


def kin_mentions(reading: Reading, words: Sequence[str] = ()) -> Iterator[tuple[int, str]]:
    """The index and the word of each mention such as "Mom", or by one of these other words."""
    known, text = {*KIN_NAMES, *(word.lower() for word in words)}, reading.text
    for index, mention in enumerate(reading.mentions):
        if (
            mention.form != "pronoun"
            and (word := text[mention.start : mention.end].lower()) in known
        ):
            before = text[max(0, mention.start - 20) : mention.start]
            is_name = mention.form == "name" or text[mention.start].isupper()
            if is_name and not _DETERMINED.search(before):
                yield index, word


class KinPass:
    """Offers a slot wherever the narration has a word of `Settings.kin` that is not kept."""

    kinds: tuple[SlotKind, ...] = ("kin",)

    def __init__(self, reading: Reading, settings: Settings) -> None:
        self._reading, self._settings = reading, settings
        self._cast = CorrectedCast(reading, settings)

    def offer(
        self, old: Sequence[Slot], changed: Sequence[Span], progress: Progress
    ) -> Iterator[Slot]:
        reading, settings = self._reading, self._settings
        slots = {slot.start: slot for slot in old}
        thoughts, apostrophe = kept_thoughts(reading, settings), ""
        renewed = _starts_in(reading.mentions, changed)
        seen: set[tuple[str, Narrator]] = set()
        for index, word in kin_mentions(reading, [word for word, _ in settings.kin]):
            mention = reading.mentions[index]
            narrator = settings.narrator_at(mention)
            if narrator is None or self._cast.called(word, narrator).lower() == word:
                continue
            if overlapping(thoughts, mention.start, mention.end):
                continue
            is_first = (word, narrator) not in seen
            seen.add((word, narrator))
            if mention.start in renewed:
                apostrophe = apostrophe or apostrophe_of(reading.text)
                yield self._slot(index, narrator, apostrophe, is_first)
            elif mention.start in slots:
                yield slots[mention.start]

    def _slot(self, index: int, narrator: Narrator, apostrophe: str, is_first: bool) -> Slot:
        mention, cast = self._reading.mentions[index], self._cast
        written = self._reading.text[mention.start : mention.end]
        words, reason, risk = cast.called(written, narrator), "", 0.0
        wordings = [(words, Meaning("words", which="as set"))]
        if cast.is_relative(written):
            name = cast.namesakes(narrator).names_at(mention)[0]
            owned = f"{name}{apostrophe}s {words.partition(' ')[2]}"
            leader = self._leader(index, narrator)
            is_clear = self._precedes_narrator(index) or (leader and leader.referent == "narrator")
            wordings.insert(bool(is_clear), (owned, Meaning("words", which="with the name")))
            if leader and not is_clear:
                reason = f"The name was used because “{words}” could mean someone else’s."
                risk = _RISK_OF_ANOTHER_OWNER
        elif is_first and narrator != self._settings.narrator:
            reason, risk = f"{narrator.name} tells this part, and may mean someone else.", 0.9
        wordings.append((written, Meaning("words", which="as written")))
        shares = (0.9, 0.1) if len(wordings) == 2 else (0.7, 0.2, 0.1)
        capital = mention if written.isupper() else self._with_own_capital(mention)
        candidates = tuple(
            Candidate(with_capitals(text, capital), share, "words", meaning=meaning)
            for (text, meaning), share in zip(wordings, shares, strict=True)
        )
        flag = Flag(mention.start, mention.end, reason, f"Whose “{written}”?", risk, "kin-name")
        return Slot(
            mention.start, mention.end, written, candidates, flag=flag if risk else None, kind="kin"
        )

    def _with_own_capital(self, mention: Mention) -> Mention:
        """A name has its capital anywhere, so only its place can tell."""
        opens = self._reading.opens_sentence(mention.start)
        return replace(mention, capital="first" if opens else "none")

    def _precedes_narrator(self, index: int) -> bool:
        """Whether it is such as "Mom and I", in which the narrator will come first."""
        mention, *rest = self._reading.mentions[index : index + 2]
        is_paired = bool(rest) and rest[0].referent == "narrator" and rest[0].coordinated
        return is_paired and self._reading.text[mention.end : rest[0].start].strip() == "and"

    def _leader(self, index: int, narrator: Narrator) -> Mention | None:
        """Whom a reader would take for the owner: the last subject whom the pronoun fits."""
        mention = self._reading.mentions[index]
        for other in reversed(self._reading.mentions[max(0, index - _REACH) : index]):
            if other.scene != mention.scene:
                break
            if other.referent == "narrator" or other.character == NARRATOR:
                return other
            is_rival = self._cast.pronouns_of(other) == narrator.pronouns
            if is_rival and other.role == "subject" and not self._is_same(other, mention):
                return other
        return None

    def _is_same(self, other: Mention, relative: Mention) -> bool:
        """Whether an earlier mention is plainly of the relative too."""
        if other.form == "pronoun":
            person = self._cast.character_of(relative)
            return person is not None and self._cast.character_of(other) == person
        text = self._reading.text
        return text[other.start : other.end] == text[relative.start : relative.end]


def _starts_in(mentions: Sequence[Mention], spans: Sequence[Span]) -> set[int]:
    """The starts of the mentions that reach into any of these stretches."""
    starts = set()
    for span in spans:
        first, last = (
            bisect_left(mentions, at, key=lambda m: m.start) for at in (span.start, span.end)
        )
        starts |= {m.start for m in mentions[max(0, first - 1) : last] if m.overlaps(span)}
    return starts
