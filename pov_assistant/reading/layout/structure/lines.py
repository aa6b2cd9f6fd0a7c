"""Cuts a text into paragraphs, whether blank lines, single line ends or indents mark them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import mode
from unicodedata import normalize

from pov_assistant.reading.layout import shapes, words
from pov_assistant.reading.layout.paragraph import Paragraph
from pov_assistant.records import Mark
from pov_assistant.records.layout import BlockKind

_LINE = re.compile(r"([^\r\n\v\f\x85\u2028\u2029]*)(?:\r\n|.|\Z)", re.S)
_INVISIBLE = re.compile("[\ufeff\u200b\u2060]")
_FENCE = re.compile(r"(`{3,}|~{3,})[\w+#. {}=-]*")
_HASHES = re.compile(r"#{1,6}(?:!?\s+|(?=(?i:chapter|part) ))(?=[^\s#])")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_QUOTE = re.compile(r">(?!>\w)[>\s]*")
_BULLET = re.compile(r"([-+*•◦▪]|\d{1,3}[.)])\s+(?:\[[ xX]\]\s+)?(?=\S)")
_REFERENCE = re.compile(r"\[[^\]^]{1,80}\]: +<?(?:https?:|www\.|[/#])")
# novelWriter's comments and keywords: "% fix this", "%Synopsis: …", "@pov: Jane".
_COMMENT = re.compile(
    r"%(?!%[^%]+%%.)|@(?:tag|pov|focus|char|plot|time|location|object|entity|custom|mention|story):"
)
_YAML_KEY = re.compile(r"[\w-]+:(?: |$)")
_OWN_BLOCK = re.compile(r"<(?:p|h[1-6]|div|li|blockquote|center)[ >]|\|.*\|$")
"""A block of HTML, or a row of a table."""
_NARROWEST_WRAP, _WIDEST_WRAP = 30, 160
_SUBJECT = re.compile(r"\b(?:I|[Yy]ou)\b")


@dataclass(frozen=True, slots=True)
class _Wrapping:
    width: int = 0
    """The length at which the lines were wrapped, or 0 if they were not."""
    margin: int = 0
    """The indent of a line that goes on with a sentence."""
    spaced: bool = False
    """Blank lines part the wrapped paragraphs, so a single line end needs a reason to."""


@dataclass(slots=True)
class _Line:
    start: int
    end: int
    text: str
    indent: int
    gap: int
    """How many blank lines stand before it."""
    kind: BlockKind = "prose"
    joined: bool = False
    """It belongs with the line before, whatever it says."""
    bullet: str = ""

    @property
    def bare(self) -> str:
        start = normalize("NFC", self.text[: 2 * shapes.LONGEST])
        return " ".join(start.replace("*", "").strip("_").split())


def split_markdown(text: str) -> tuple[list[Paragraph], list[Mark]]:
    """The paragraphs of plain text or Markdown, and the markup that leads their lines."""
    lines = list(_lines(text))
    markup = _find_verbatim(lines)
    width = _wrap_width(lines)
    if width and _is_double_spaced(lines):
        for line in lines:
            line.gap = max(line.gap - 1, 0)
    markup += _find_markers(lines, width)
    return _paragraphs(lines, _wrapping(lines, width)), markup


def split_formatted(text: str) -> list[Paragraph]:
    """The paragraphs of a Word file, in which nothing is markup."""
    lines = list(_lines(text))
    for line in lines:
        if shapes.is_ornament(line.text):
            line.kind = "break"
    return _paragraphs(lines, _Wrapping())


def _lines(text: str) -> Iterator[_Line]:
    gap = 1
    for found in _LINE.finditer(text):
        whole = _INVISIBLE.sub(" ", found[1])
        if stripped := whole.strip():
            lead = len(whole) - len(whole.lstrip())
            indent = len(found[1][:lead].lstrip("\ufeff").expandtabs(4))
            start = found.start() + lead
            yield _Line(start, start + len(stripped), stripped, indent, gap)
            gap = 0
        else:
            gap += 1


def _find_verbatim(lines: list[_Line]) -> list[Mark]:
    """Marks YAML front matter, fenced code and comments. One that never closes is none."""
    ends: dict[int, int] = {}
    next_fence: dict[str, int] = {}
    comment_end = None
    for at in reversed(range(len(lines))):
        text = lines[at].text
        if "-->" in text:
            comment_end = at if text.endswith("-->") and text.count("-->") == 1 else None
        if text.startswith("<!--") and comment_end is not None:
            ends[at] = comment_end
        elif fence := _FENCE.fullmatch(text):
            # Far more writers put "~~~" between scenes than around code.
            named = fence[1] != text
            hugging = at + 1 < len(lines) and lines[at].gap and not lines[at + 1].gap
            end = next_fence.get(fence[1])
            if end and (text[0] == "`" or (not lines[end].gap and (named or hugging))):
                ends[at] = end
            if not named:
                next_fence[text] = at
    at = 0
    if len(lines) > 2 and lines[0].text == "---" and _YAML_KEY.match(lines[1].text):
        end = next((n for n, line in enumerate(lines[1:60], 1) if line.text in ("---", "...")), 0)
        at = _claim(lines, 0, end, "front") if end else 0
    markup = []
    while at < len(lines):
        if at not in ends:
            at += 1
            continue
        first, last = lines[at], lines[ends[at]]
        if first.text[0] == "<":
            markup.append(Mark(first.start, last.end, "markup"))
        else:
            markup += [Mark(line.start, line.end, "markup") for line in (first, last)]
        at = _claim(lines, at, ends[at], "code")
    return markup


def _claim(lines: list[_Line], first: int, last: int, kind: BlockKind) -> int:
    for at in range(first, last + 1):
        lines[at].kind, lines[at].joined = kind, at > first
    return last + 1


def _breaks_sentence(line: _Line, following: _Line) -> bool:
    return following.text[0].islower() and (line.text[-1].isalpha() or line.text[-1] in ",;")


def _wrap_width(lines: list[_Line]) -> int:
    """The length at which the lines were wrapped, or 0 if they were not."""
    lengths = sorted(
        len(line.text)
        for line, following in pairwise(lines)
        if line.kind == "prose" and following.gap < 2 and _breaks_sentence(line, following)
    )
    if not lengths:
        return 0
    width = lengths[len(lengths) * 9 // 10]
    longer = sum(len(line.text) > width * 1.3 + 10 for line in lines)
    return width if width <= _WIDEST_WRAP and longer <= len(lengths) // 2 else 0


def _is_double_spaced(lines: list[_Line]) -> bool:
    """Whether every line has a blank one after it, as in text copied from a typescript."""
    gaps = [after.gap for line, after in pairwise(lines) if _breaks_sentence(line, after)]
    return len(gaps) >= max(3, len(lines) // 4) and all(gaps)


def _is_full(line: _Line, following: _Line, width: int) -> bool:
    """Whether the next line's first word would not have fitted on this one."""
    needed = line.indent + len(line.text) + 1 + len(following.text[:40].split()[0])
    return width >= _NARROWEST_WRAP and width * 0.92 < needed and len(line.text) < width * 1.3 + 10


def _find_markers(lines: list[_Line], width: int) -> list[Mark]:
    markup = []
    for at, line in enumerate(lines):
        if line.kind != "prose":
            continue
        before = lines[at - 1] if at and not line.gap else None
        marker = None
        if before and _UNDERLINE.fullmatch(line.text) and _can_be_underlined(before, line):
            before.kind = line.kind = "heading"
            line.joined = True
            markup.append(Mark(line.start, line.end, "markup"))
        elif marker := _QUOTE.match(line.text):
            line.kind = "quote"
        elif shapes.is_ornament(line.text) and not (before and _runs_on(before, line, width)):
            line.kind = "break"
        elif marker := _HASHES.match(line.text):
            line.kind = "heading"
            title = line.text.rstrip("#")
            if title[-1].isspace():
                markup.append(Mark(line.start + len(title.rstrip()), line.end, "markup"))
        elif _COMMENT.match(line.text) and not (before and _runs_on(before, line, width)):
            line.kind = "code"
            markup.append(Mark(line.start, line.end, "markup"))
        elif _REFERENCE.match(line.text):
            line.kind = "code"
        elif (bullet := _BULLET.match(line.text)) and not (
            before and not before.bullet and _runs_on(before, line, width)
        ):
            line.bullet = bullet[1]
        if marker:
            markup.append(Mark(line.start, line.start + marker.end(), "markup"))
    return markup


def _can_be_underlined(line: _Line, rule: _Line) -> bool:
    """Whether a rule makes the line a heading. Under a sentence, "---" is a scene break."""
    if line.kind != "prose" or line.bullet or len(line.text) > shapes.LONGEST:
        return False
    return not words.ends_sentence(line.text) or (rule.text[0] == "=" and line.gap > 0)


def _runs_on(line: _Line, following: _Line, width: int) -> bool:
    """Whether a dash or a number leads the next line only because the wrapping put it there."""
    unfinished = line.kind == "prose" and not words.ends_sentence(line.text)
    return unfinished and _is_full(line, following, width)


def _wrapping(lines: list[_Line], width: int) -> _Wrapping:
    if not width:
        return _Wrapping()
    margin = mode(after.indent for line, after in pairwise(lines) if _breaks_sentence(line, after))
    return _Wrapping(width, margin, sum(line.gap > 0 for line in lines[1:]) * 25 > len(lines))


def _paragraphs(lines: list[_Line], wrapping: _Wrapping) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    first = 0
    for at, line in enumerate(lines):
        if at and _continues(lines[first], lines[at - 1], line, wrapping):
            paragraphs[-1].end = line.end
        else:
            first = at
            paragraphs.append(Paragraph(line.start, line.end, line.kind, not line.gap, line.bullet))
    return paragraphs


def _continues(first: _Line, last: _Line, line: _Line, wrapping: _Wrapping) -> bool:
    """Whether a line goes on with the paragraph that runs from `first` to `last`."""
    if line.joined:
        return True
    if line.gap or line.bullet or _OWN_BLOCK.match(line.text):
        return False
    if first.kind == "quote":
        lazy = line.kind == "prose" and _breaks_sentence(last, line)
        return lazy or line.kind == "quote"
    if first.kind != "prose" or line.kind != "prose":
        return False
    finished = words.ends_sentence(last.text)
    full = _is_full(last, line, wrapping.width)
    if shapes.speaker(line.bare) and (shapes.speaker(first.bare) or (finished and not full)):
        return full and not finished
    if line.text[0].islower() and not finished:
        return full or last is not first or not _is_labelled(last.bare)
    if line.indent > last.indent + 1 and not first.bullet:
        return False
    if wrapping.width and first.indent > wrapping.margin + 1:
        if line.indent <= wrapping.margin + 1 and not _stands_alone(first.bare):
            return full or not _is_labelled(line.bare)
        if not wrapping.spaced and line.indent == first.indent:
            return False
    if not finished:
        signs_off = last.text[-1] == "," and shapes.is_signature(line.bare)
        alone = last is first and (signs_off or _stands_alone(last.bare))
        return full or not (alone or _is_labelled(line.bare) or _ends_short(first, last))
    if line.text[0].islower():
        return full or last.text[-1] != "."
    if wrapping.spaced:
        return full
    new_speaker = line.text[0] in words.OPENING_MARKS + "—" and last.text[-1] in words.CLOSING_MARKS
    return full and not (new_speaker or _is_labelled(line.bare) or line.text == "I")


def _is_labelled(line: str) -> bool:
    """Whether a line is a heading or a greeting by its very words."""
    return (
        (line != "I" and shapes.heading_title(line) is not None)
        or shapes.greeting(line) == "certain"
        or shapes.is_author_section(line)
        or (shapes.is_preface(line) and words.is_title_case(line))
    )


def _stands_alone(line: str) -> bool:
    return (
        _is_labelled(line)
        or (shapes.is_title(line) and line.rsplit(" ", 1)[-1].lower() not in words.SMALL_WORDS)
        or shapes.is_date(line)
        or shapes.is_mail_header(line)
        or shapes.closing(line) is not None
        or shapes.is_signature(line)
        or (shapes.greeting(line) is not None and " " not in line)
    )


def _ends_short(first: _Line, last: _Line) -> bool:
    """Whether a line with no full stop, and room to spare, still ends its paragraph."""
    ending = last.text[-20:].split()[-1]
    if ending[-1] in ",;" or ending.lower().rstrip(".") in words.SMALL_WORDS | words.ABBREVIATIONS:
        return False
    if shapes.speaker(first.bare) or len(last.text) > _WIDEST_WRAP:
        return True
    return last is first and not _SUBJECT.search(last.text)  # A title, and not a clause.
