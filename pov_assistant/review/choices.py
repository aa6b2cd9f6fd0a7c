"""Makes and takes back one choice in a story under review."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pov_assistant import pipeline
from pov_assistant.records import Choice, Rewrite, Slot, Span
from pov_assistant.records.spans import bounds, overlapping
from pov_assistant.review.state import Review

_GAP_AFTER = re.compile(r"[^\S\r\n]*(?:\r?\n[^\S\r\n]*)?(?=\S)")
"""Within a paragraph, which may be hard-wrapped."""
_CLOSES = re.compile(r"[^\S\r\n]*(?:[\r\n]|\Z)|[.,;:!?]")


def with_choice(review: Review, choice: Choice) -> Review:
    """Rewording one sentence of a letter that is left alone leaves the rest of it alone."""
    result = review.result
    around = []
    for old in overlapping(result.choices, *bounds(choice)):
        if old.text is None:
            sides = ((old.start, choice.start), (choice.end, old.end))
            around += [Choice(start, end) for start, end in sides if start < end]
        elif _is_deletion(old):
            choice = _without_gap(result.source, choice)
    others = [old for old in result.choices if not old.overlaps(choice)]
    choice = _with_gap(result.source, choice, sorted([*others, *around], key=bounds))
    revised = pipeline.with_choices(result, [*others, *around, choice])
    return _answered(review, choice).with_result(revised)


def without_choice(review: Review, choice: Choice) -> Review:
    rest = tuple(other for other in review.result.choices if other != choice)
    return _answered(review, choice).with_result(pipeline.with_choices(review.result, rest))


def slot_at(result: Rewrite, span: Span) -> Slot | None:
    """The slot with exactly these bounds."""
    slots = overlapping(result.slots, *bounds(span))
    return slots[0] if slots and bounds(slots[0]) == bounds(span) else None


def with_meanings(result: Rewrite) -> Rewrite:
    """The result with a meaning for each choice that names a candidate by its words alone."""
    bare = {
        choice
        for choice in result.choices
        if choice.meaning is None and (slot := slot_at(result, choice))
        if any(candidate.text == choice.text for candidate in slot.candidates)
    }
    if not bare:
        return result
    # The candidates that the first release stored have no meanings.
    offered = pipeline.offered_again(result, bare)
    choices = tuple(
        slot.choice(choice.text)
        if choice in bare and (slot := slot_at(offered, choice))
        else choice
        for choice in result.choices
    )
    return replace(result, choices=choices)


def with_gaps(source: str, choices: Sequence[Choice]) -> tuple[Choice, ...]:
    """The sorted choices, with each deletion over the space that it would leave behind."""
    widened = list(choices)
    for at, choice in enumerate(choices):
        widened[at] = _with_gap(source, choice, [*widened[at - 1 : at], *widened[at + 1 : at + 2]])
    return tuple(widened)


def _answered(review: Review, choice: Choice) -> Review:
    """The review without its questions on the wordings that a choice replaces."""
    gone = overlapping(review.result.choices, *bounds(choice))
    questions = (
        flag
        for flag in review.questions
        if flag.kind != "own-words" or not overlapping(gone, *bounds(flag))
    )
    return replace(review, questions=tuple(questions))


def _is_deletion(choice: Choice) -> bool:
    return choice.text == ""


def _with_gap(source: str, choice: Choice, others: Sequence[Choice]) -> Choice:
    start, end = bounds(choice)
    if not _is_deletion(choice) or source[start].isspace() or source[end - 1].isspace():
        return choice
    gap, before = _GAP_AFTER.match(source, end), source[start - 1 : start]
    if gap and gap.end() > end and not before.isalnum() and before not in (*".,;:!?",):
        end = gap.end()
    elif before == " " and _CLOSES.match(source, end):
        start -= 1
    return choice if overlapping(others, start, end) else replace(choice, start=start, end=end)


def _without_gap(source: str, choice: Choice) -> Choice:
    """New words in a deletion's place give its space back."""
    words = source[choice.start : choice.end]
    start = choice.end - len(words.lstrip())
    return replace(choice, start=start, end=start + len(words.strip())) if words.strip() else choice
