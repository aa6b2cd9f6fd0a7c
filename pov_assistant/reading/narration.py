"""Read a text with spaCy: its layout, its mentions and their verbs."""

from __future__ import annotations

from bisect import bisect_right
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from threading import Lock
from typing import TypeVar

from pov_assistant.grammar.verbs import shape
from pov_assistant.reading.annotators import annotated
from pov_assistant.reading.findings import Findings, examine
from pov_assistant.reading.layout import lay_out
from pov_assistant.reading.mentions.genders import settle_pronouns
from pov_assistant.reading.mentions.missed_names import acting_names
from pov_assistant.reading.mentions.stranded import without_repeats
from pov_assistant.reading.syntax.parse import parse
from pov_assistant.reading.syntax.pieces import Piece, cut_pieces
from pov_assistant.reading.verbs.tense import Tenses
from pov_assistant.records import Chapter, Flag, Mark, Mention, Reading, Span, Verb
from pov_assistant.runtime import Progress, silent
from pov_assistant.runtime.spacy_model import FINGERPRINT, load_spacy

_REMEMBERED_PIECES = 30_000
"""About a million words, so that a new draft is parsed only where it changed."""
_UNSURE_TENSE = 0.8

_Key = tuple[str, int, bool]
_remembered: OrderedDict[_Key, Findings] = OrderedDict()
_lock = Lock()
_S = TypeVar("_S", bound=Span)


@dataclass(frozen=True)
class ParseAnnotator:
    """Gives a reading its sentences, mentions, verbs and flags, by spaCy's parse and by rules."""

    person: int = 1
    is_part: bool = False
    """A part of a story has a narrator even if it never mentions one."""
    fingerprint: str = FINGERPRINT

    def annotate(self, reading: Reading, progress: Progress) -> Reading:
        return _read(reading, self.person, self.is_part, progress)


def read_narration(
    text: str, person: int = 1, marks: Sequence[Mark] | None = None, progress: Progress = silent
) -> Reading:
    """A reading without a cast. `marks` is a Word file's formatting."""
    blank = Reading(text, lay_out(text, marks), is_formatted=marks is not None)
    return annotated(blank, [ParseAnnotator(person)], progress)


def _read(reading: Reading, person: int, is_part: bool, progress: Progress) -> Reading:
    text, layout = reading.text, reading.layout
    pieces = list(cut_pieces(text, layout))
    found = _examine_all(pieces, layout.chapters, person, progress)
    tenses = Tenses([vote for findings in found for vote in findings.tenses])
    pairs = list(zip(pieces, found, strict=True))
    names = acting_names(
        ((piece.text[m.start : m.end], m) for piece, f in pairs for m in f.mentions),
        ((piece.text[m.start : m.end], m) for piece, f in pairs for m in f.possible_names),
    )
    mentions: list[Mention] = []
    verbs: list[Verb] = []
    flags: list[Flag] = []
    sentences: list[int] = []
    for piece, findings in pairs:
        first = len(sentences)
        sentences += map(piece.origin, findings.sentences)
        missed = (m for m in findings.possible_names if piece.text[m.start : m.end] in names)
        own = sorted([*findings.mentions, *missed], key=lambda m: (m.start, -m.end))
        mentions += (_placed_mention(mention, piece, first) for mention in own)
        subjects = {mention.start: mention for mention in own if mention.case != "determiner"}
        flagged: set[int | None] = set()
        for verb in findings.verbs:
            subject = None if verb.subject is None else subjects.get(verb.subject)
            written = piece.text[verb.start : verb.end]
            if subject and verb.start in findings.if_present:
                tense = tenses.near(first + subject.sentence)
                if verb.subject not in flagged:
                    flagged.add(verb.subject)
                    flags += (
                        _placed(f, piece) for f in _tense_flags(verb, written, subject, tense)
                    )
                if tense <= 0 and shape(verb.lemma) != "either":
                    continue
                verb = verb if tense > 0 else replace(verb, tense="past")
            elif _hides_its_tense(verb, written, subject):
                tense = tenses.near(first + bisect_right(findings.sentences, verb.start) - 1)
                verb = replace(verb, tense="present" if tense > 0 else "past")
            verbs.append(_placed_verb(verb, subject, piece))
        for remark in findings.remarks:
            if remark.when == "in a past story" and not tenses.is_past_story(
                first + remark.sentence
            ):
                continue
            flags.append(_placed(remark.flag, piece))
    if not is_part and all(mention.referent == "other" for mention in mentions):
        flags = [flag for flag in flags if flag.risk == 1]
    return replace(
        reading,
        mentions=tuple(settle_pronouns(text, mentions)),
        verbs=tuple(verbs),
        sentences=tuple(sentences),
        flags=without_repeats(text, flags),
    )


def _examine_all(
    pieces: Sequence[Piece], chapters: Sequence[Chapter], person: int, progress: Progress
) -> list[Findings]:
    keys = [(piece.text, person, piece.continued) for piece in pieces]
    with _lock:
        found = {key: _remembered[key] for key in keys if key in _remembered}
        unread = {key: piece for key, piece in zip(keys, pieces, strict=True) if key not in found}
        if unread:
            docs = parse(load_spacy(progress), (piece.text for piece in unread.values()))
            total, done = sum(len(piece.text) for piece in unread.values()), 0
            for (key, piece), doc in zip(unread.items(), docs, strict=True):
                findings = examine(doc, piece.text, person, continued=piece.continued)
                found[key] = _remembered[key] = findings
                done += len(piece.text)
                progress(_step(piece, chapters), done, total)
        for key in found:
            _remembered.move_to_end(key)
        while len(_remembered) > _REMEMBERED_PIECES:
            _remembered.popitem(last=False)
    return [found[key] for key in keys]


def _step(piece: Piece, chapters: Sequence[Chapter]) -> str:
    number = bisect_right(chapters, piece.origins[0], key=lambda chapter: chapter.start)
    return f"Reading chapter {number} of {len(chapters)}" if chapters[1:] else "Reading the story"


def _hides_its_tense(verb: Verb, written: str, subject: Mention | None) -> bool:
    """Whether someone else's verb is spelled alike in both tenses: "they put", but not "he put"."""
    is_other = subject is None or subject.referent != "narrator"
    is_base = written.lower() == verb.lemma and (verb.plural or verb.person != 3)
    return is_other and is_base and shape(verb.lemma) == "either"


def _tense_flags(verb: Verb, written: str, subject: Mention, tense: float) -> Iterator[Flag]:
    if abs(tense) < _UNSURE_TENSE or (tense > 0 and subject.depth):
        read_as, risk = ("present", 0.5) if tense > 0 else ("past", 0.4)
        reason = f"“{written}” can be past or present. It was read as {read_as}."
        yield Flag(verb.start, verb.end, reason, "Past or present?", risk, "past-or-present")


def _placed(span: _S, piece: Piece) -> _S:
    start, end = piece.in_source(span)
    return replace(span, start=start, end=end)


def _placed_mention(mention: Mention, piece: Piece, first_sentence: int) -> Mention:
    start, end = piece.in_source(mention)
    sentence = first_sentence + mention.sentence
    return replace(
        mention, start=start, end=end, scene=piece.scene, block=piece.block, sentence=sentence
    )


def _placed_verb(verb: Verb, subject: Mention | None, piece: Piece) -> Verb:
    start, end = piece.in_source(verb)
    origin = piece.origin(subject.start) if subject else None
    main = verb.main and _placed(verb.main, piece)
    return replace(verb, start=start, end=end, subject=origin, main=main)
