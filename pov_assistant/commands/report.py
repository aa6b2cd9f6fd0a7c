"""What `rewrite` tells of its result: a summary for the writer, or JSON for a program."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from pov_assistant.commands.terminal import counted
from pov_assistant.records import Flag, Rewrite, Span

_MOST_FLAGS = 10
_CONTEXT = 30
_BLANK_LINE = re.compile(r"\n\s*\n")


def as_json(result: Rewrite, flags: Sequence[Flag]) -> bytes:
    def fields(record: object, *names: str) -> dict[str, object]:
        return {name: getattr(record, name) for name in names}

    slots = [
        fields(slot, "start", "end", "kind", "entity", "chosen")
        | {"candidates": [fields(c, "text", "probability") for c in slot.candidates]}
        for slot in result.slots
    ]
    report = {
        "source": result.source,
        "text": result.text,
        "edits": [fields(edit, "start", "end", "replacement") for edit in result.edits],
        "slots": slots,
        "flags": [
            fields(flag, "start", "end", "kind", "title", "reason", "risk") for flag in flags
        ],
    }
    return f"{json.dumps(report, ensure_ascii=False)}\n".encode()


def summary(result: Rewrite, flags: Sequence[Flag], *, has_lines: bool) -> Iterator[str]:
    """A Word file has no lines, so there a flag is placed by its chapter's heading."""
    settings = result.settings
    if settings.changes_tense and not result.edits:
        yield "The narration is already as you ask for it, so the text is unchanged."
    elif result.slots or settings.to_person is None:
        yield f"{counted(len(result.edits), 'change')}, {counted(len(flags), 'flag')}."
    else:
        told = ("first", "second", "third")[settings.person - 1]
        other, person = ('"you"', 2) if settings.person == 1 else ('"I"', 1)
        yield (
            f"No {told}-person narration was found to rewrite, so the text is unchanged: "
            f"for a story told as {other}, use --person {person}."
        )
    riskiest = sorted(flags, key=lambda flag: -flag.risk)[:_MOST_FLAGS]
    for flag in sorted(riskiest, key=lambda flag: flag.start):
        place = _line(result.source, flag) if has_lines else _chapter(result, flag)
        yield f"  {place}{_excerpt(result.source, flag)}"
        yield f"    {flag.reason}"
    if len(flags) > len(riskiest):
        yield (
            f"These are the {len(riskiest)} that matter most. "
            "For all of them, use --json, or --comments with a Word output."
        )


def _line(source: str, span: Span) -> str:
    ends = max(source.count(end, 0, span.start) for end in "\r\n")
    return f"Line {ends + 1}: "


def _chapter(result: Rewrite, span: Span) -> str:
    chapters = result.reading.layout.chapters
    title = chapters[bisect_right(chapters, span.start, key=lambda c: c.start) - 1].title
    return f"{title}: " if title else ""


def _excerpt(source: str, span: Span) -> str:
    start, end = max(0, span.start - _CONTEXT), span.end + _CONTEXT
    before, after = source[start : span.start], source[span.end : end]
    if start > 0:
        before = re.sub(r"^\S*", "…", before)
    if end < len(source):
        after = re.sub(r"\S*\Z", "…", after, count=1)
    before, after = _BLANK_LINE.split(before)[-1], _BLANK_LINE.split(after)[0]
    flagged = source[span.start : span.end]
    if len(flagged) > 2 * _CONTEXT:
        flagged = f"{flagged[:_CONTEXT]}…{flagged[-_CONTEXT:]}"
    return " ".join(f"{before}[{flagged}]{after}".split())
