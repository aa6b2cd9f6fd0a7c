"""Read a text with spaCy: its layout, its mentions and their verbs."""

from __future__ import annotations

from bisect import bisect_right
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from threading import Lock
from typing import TypeVar

from pov_assistant.reading.findings import Findings, examine
from pov_assistant.reading.layout import lay_out
from pov_assistant.reading.mentions.genders import settle_pronouns
from pov_assistant.reading.mentions.missed_names import acting_names
from pov_assistant.reading.mentions.stranded import without_repeats
from pov_assistant.reading.syntax.parse import parse
from pov_assistant.reading.syntax.pieces import Piece, cut_pieces
from pov_assistant.reading.verbs.tense import Tenses
from pov_assistant.records import Chapter, Flag, Layout, Mark, Mention, Reading, Span, Verb
from pov_assistant.runtime import Progress, silent
from pov_assistant.runtime.spacy_model import FINGERPRINT, load_spacy

_REMEMBERED_PIECES = 30_000
"""About a million words, so that a new draft is parsed only where it changed."""
_UNSURE_TENSE = 0.8

_Key = tuple[str, int, bool]
_remembered: OrderedDict[_Key, Findings] = OrderedDict()
_lock = Lock()
_S = TypeVar("_S", bound=Span)


def read_narration(
    text: str, person: int = 1, marks: Sequence[Mark] | None = None, progress: Progress = silent
) -> Reading:
    """A reading without a cast. `marks` is a Word file's formatting."""
    reading = read_laid_out(text, lay_out(text, marks), person, progress)
    return replace(reading, is_formatted=marks is not None)


def read_laid_out(
    text: str, layout: Layout, person: int, progress: Progress, is_part: bool = False
) -> Reading:
    """A part of a story has a narrator even if it never mentions one."""
    pieces = list(cut_pieces(text, layout))
    found = _examine_all(pieces, layout.chapters, person, progress)
    tenses = Tenses([vote for findings in found for vote in findings.tenses])
    pairs = list(zip(pieces, found, strict=True))
    names = acting_names(
        ((piece.text[m.start : m.end], m) for piece, f in pairs for m in f.mentions),
        ((piece.text[m.start : m.end], m) for piece, f in pairs for m in f.possible_names),
    )
    mentions: list[Mention] = []
    flags: list[Flag] = []
    sentences: list[int] = []
    for piece, findings in pairs:
        first = len(sentences)
        sentences += map(piece.origin, findings.sentences)
        missed = (m for m in findings.possible_names if piece.text[m.start : m.end] in names)
        for mention in sorted([*findings.mentions, *missed], key=lambda m: (m.start, -m.end)):
            verbs: Sequence[Verb] = mention.verbs
            if any(verb.start in findings.if_present for verb in verbs):
                tense = tenses.near(first + mention.sentence)
                flags += (_placed(flag, piece) for flag in _tense_doubts(mention, findings, tense))
                verbs = [v for v in verbs if tense > 0 or v.start not in findings.if_present]
            mentions.append(_placed_mention(mention, verbs, piece, first, text))
        for remark in findings.remarks:
            if remark.when == "in a past story" and not tenses.is_past_story(
                first + remark.sentence
            ):
                continue
            flags.append(_placed(remark.flag, piece))
    if not is_part and all(mention.referent == "other" for mention in mentions):
        flags = [flag for flag in flags if flag.risk == 1]
    settled = tuple(settle_pronouns(text, mentions))
    return Reading(
        text, layout, settled, tuple(sentences), (), without_repeats(flags), (FINGERPRINT,)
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


def _tense_doubts(mention: Mention, findings: Findings, tense: float) -> Iterator[Flag]:
    verb = next(verb for verb in mention.verbs if verb.start in findings.if_present)
    if abs(tense) < _UNSURE_TENSE or (tense > 0 and mention.depth):
        read_as = "present" if tense > 0 else "past"
        reason = f"“{verb.plural}” can be past or present. It was read as {read_as}."
        yield Flag(verb.start, verb.end, reason, "Past or present?", 0.5 if tense > 0 else 0.4)


def _placed(span: _S, piece: Piece) -> _S:
    start, end = piece.in_source(span)
    return replace(span, start=start, end=end)


def _placed_mention(
    mention: Mention, verbs: Sequence[Verb], piece: Piece, first_sentence: int, text: str
) -> Mention:
    start, end = piece.in_source(mention)
    return replace(
        mention,
        start=start,
        end=end,
        scene=piece.scene,
        block=piece.block,
        sentence=first_sentence + mention.sentence,
        contraction=mention.contraction and _placed(mention.contraction, piece),
        verbs=tuple(_with_apostrophe(_placed(verb, piece), text) for verb in verbs),
    )


def _with_apostrophe(verb: Verb, text: str) -> Verb:
    """The piece has straight apostrophes, and "don’t" must keep the writer's own."""
    if "'" not in verb.plural:
        return verb
    mark = text[verb.end - 2]
    return replace(
        verb, singular=verb.singular.replace("'", mark), plural=verb.plural.replace("'", mark)
    )
