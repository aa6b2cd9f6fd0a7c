"""A paragraph while its kind is still being worked out."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field

from pov_assistant.records import Flag, Mark, Quoted
from pov_assistant.records.layout import BlockKind, QuotedKind

_FLAG_LENGTH = 60


@dataclass(slots=True)
class Paragraph:
    start: int
    end: int
    kind: BlockKind = "prose"
    tight: bool = False
    """No blank line stands before it."""
    bullet: str = ""
    """What leads it, if it is written as an item of a list: "-" or "1."."""
    opens_chapter: bool = False
    plain: str = ""
    """Its words as a reader sees them: one line, with no markup, and "x" for an address."""
    emphasis: list[Mark] = field(default_factory=list)
    quoted: list[Quoted] = field(default_factory=list)
    """In no order, and they may overlap."""
    code_ends: dict[int, int] = field(default_factory=dict)
    """Where each character that is written as a code ends in the source, by where it starts."""
    _in_plain: list[int] = field(default_factory=list)
    _in_source: list[int] = field(default_factory=list)

    def set_plain(self, pieces: Iterable[tuple[int, str]]) -> None:
        """Builds `plain` from pieces of text, each with its offset in the source."""
        parts, length = [], 0
        for start, piece in pieces:
            self._in_plain.append(length)
            self._in_source.append(start)
            parts.append(piece)
            length += len(piece)
        self.plain = "".join(parts).rstrip()

    def to_source(self, start: int, end: int) -> tuple[int, int]:
        """Where a stretch of `plain`, which is not empty, lies in the source."""
        last = self._source_at(end - 1)
        return self._source_at(start), self.code_ends.get(last, last + 1)

    def to_plain(self, offset: int) -> int:
        """The first place in `plain` that is at or after an offset in the source."""
        piece = bisect_right(self._in_source, offset) - 1
        if piece < 0:
            return 0
        following = self._in_plain[piece + 1 : piece + 2] or [len(self.plain)]
        at = self._in_plain[piece] + offset - self._in_source[piece]
        return min(at, following[0], len(self.plain))

    def quote(self, start: int, end: int, kind: QuotedKind = "speech") -> None:
        """Notes that a stretch of `plain` is not narration."""
        end = start + len(self.plain[start:end].rstrip())
        if end > start:
            self.quoted.append(Quoted(*self.to_source(start, end), kind))

    def quoted_mask(self) -> bytearray:
        """For each character of `plain`, 1 if it is already known not to be narration."""
        mask = bytearray(len(self.plain))
        for span in self.quoted:
            start, end = self.to_plain(span.start), self.to_plain(span.end)
            mask[start:end] = b"\1" * (end - start)
        return mask

    def flag(self, title: str, reason: str, risk: float, start: int = 0) -> Flag:
        """A flag on the first few words from a place in `plain`."""
        words = self.plain[start : start + _FLAG_LENGTH + 1]
        if len(words) > _FLAG_LENGTH:
            words = words.rsplit(" ", 1)[0] or words
        return Flag(*self.to_source(start, start + len(words)), reason, title, risk)

    def _source_at(self, at: int) -> int:
        piece = bisect_right(self._in_plain, at) - 1
        return self._in_source[piece] + at - self._in_plain[piece]
