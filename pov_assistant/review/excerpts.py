"""Short pieces of the text around a place, as written or as rewritten."""

import re
from bisect import bisect_left, bisect_right

from pov_assistant.records import Edit, Rewrite, Span, apply_edits
from pov_assistant.records.spans import bounds, overlapping, starting_in

_MARKUP = re.compile(r"[*`]+|(?<!\w)_+|(?<!_)_+(?!\w)|^ {0,3}[#>]+ ", re.MULTILINE)


def rewritten(result: Rewrite, start: int, end: int) -> str:
    """A stretch with its edits. One that is cut by the stretch counts where it starts."""
    edits = overlapping(result.edits, start, end)
    if edits and edits[0].start < start:
        start, edits = min(edits[0].end, end), edits[1:]
    moved = [Edit(e.start - start, e.end - start, e.replacement) for e in edits]
    return apply_edits(result.source[start:end], moved)


def sentence_around(result: Rewrite, span: Span) -> Span:
    """The sentences that a stretch touches, within its first paragraph, and any choice they cut."""
    reading = result.reading
    blocks = overlapping(reading.layout.blocks, span.start, max(span.end, span.start + 1))
    if not blocks:
        return Span(span.start, span.end)
    starts = reading.sentences
    before, after = bisect_right(starts, span.start), bisect_left(starts, span.end)
    start = max(starts[before - 1] if before else 0, blocks[0].start)
    after = max(after, before)
    end = min(starts[after] if after < len(starts) else len(reading.text), blocks[0].end)
    sentence = reading.text[start:end]
    start, end = end - len(sentence.lstrip()), start + len(sentence.rstrip())
    return whole_words(result, Span(start, max(start, end)))


def whole_words(result: Rewrite, span: Span) -> Span:
    """A stretch, widened so that it cuts neither a word nor an edit."""
    source, start, end = result.source, span.start, span.end
    while 0 < start < len(source) and source[start - 1 : start + 1].isalnum():
        start -= 1
    while 0 < end < len(source) and source[end - 1 : end + 1].isalnum():
        end += 1
    if edits := overlapping(result.edits, start, end):
        start, end = min(start, edits[0].start), max(end, edits[-1].end)
    return Span(start, end)


def with_verbs(result: Rewrite, span: Span) -> Span:
    """`whole_words`, and the verbs that follow a mention in them, unless they are just one slot.

    Under a rewording the mention has no slot, so a verb outside it would be left as written.
    """
    span = whole_words(result, span)
    slots = overlapping(result.slots, *bounds(span))
    if [bounds(slot) for slot in slots] == [bounds(span)]:
        return span
    parts: list[Span] = [span, *(edit for slot in slots for edit in slot.edits)]
    subjects = {slot.start for slot in slots if slot.kind != "verb" and slot.edits}
    for block in overlapping(result.reading.layout.blocks, *bounds(span)):
        verbs = starting_in(result.reading.verbs, *bounds(block))
        parts += (
            v for v in verbs if v.subject in subjects and overlapping(result.edits, *bounds(v))
        )
    wider = Span(min(part.start for part in parts), max(part.end for part in parts))
    return span if wider == span else with_verbs(result, wider)


def excerpt(result: Rewrite, span: Span, *, reach: int, original: bool = False) -> list[str]:
    """The words before a stretch, the stretch and the words after, within its sentence."""
    source, sentence = result.source, sentence_around(result, span)
    if not original and (edits := overlapping(result.edits, *bounds(span))):
        span = Span(min(span.start, edits[0].start), span.end)  # "'m" is edited with its "I".
    end = min(span.end, span.start + 2 * reach)
    if end < span.end:
        end = max(source.rfind(" ", span.start, end), span.start + reach)
    first, last = min(sentence.start, span.start), max(sentence.end, span.end)
    left, right = first, last
    if span.start - first > reach:
        left = max(source.find(" ", span.start - reach, span.start) + 1, span.start - reach)
    if last - end > reach:
        right = max(source.rfind(" ", end, end + reach + 1), end)
    parts = [
        source[a:b] if original else rewritten(result, a, b)
        for a, b in ((left, span.start), (span.start, end), (end, right))
    ]
    if not result.reading.is_formatted:
        parts = [_MARKUP.sub("", part) for part in parts]
    before, focus, after = parts
    return [
        "…" * (left > first) + before,
        focus,
        after.rstrip(",;:") + "…" if right < last else after,
    ]


def abridged(source: str, span: Span) -> str:
    """A stretch as written, without its middle if it is long."""
    words = source[span.start : span.end].split()
    return " ".join(words if len(words) <= 60 else [*words[:30], "[…]", *words[-20:]])
