"""Letters, e-mails and diary entries that are set into a story without quotation marks."""

import re
from dataclasses import dataclass
from itertools import islice

from pov_assistant.reading.layout import shapes, words
from pov_assistant.reading.layout.paragraph import Paragraph
from pov_assistant.records import Flag

_LONGEST_SIGNED = 60
_LONGEST_UNSIGNED = 12
"""In paragraphs. The end of a letter is looked for no further than this."""
_LONGEST_TITLE_PAGE = 300
_MOST_HEADERS = 8
_POSTSCRIPT = re.compile(r"P\.? ?(?:P\.? ?)*S\b", re.I)
_SIGNED_OFF = re.compile(r"(?:[.!?] |—|--)([^.!?]{2,60}\.?|[^.!?]{2,50}(?: ?[A-Z]\.){1,3})$")
_INTRODUCES = re.compile(rf"\b(?:{words.WRITING}|read|reads|wrote|write|typed?)\b", re.I)
# The narrator handles what was just read: "I folded the letter", "I read it twice".
_RESUMES = re.compile(
    r"\b(?:(?:re-?)?read|fold|unfold|crumple|close|shut|put|set|la[iy]|drop|stare|lower|turn|flip"
    r"|t[eo]a?re?|slam|snap|seal|sign|hit|press|click|delete|stop|look|slid|tuck|shove)\w{0,3} "
    rf"(?:\w+ ){{0,3}}?(?:{words.WRITING}|book|words|send|reading|writing)\b"
    r"|^(?:I|You|She|He) (?:(?:re-?)?read|fold\w*|crumple\w*) (?:it|that|this)\b"
    rf"|^(?:The|Her|His|My) (?:\w+ )?(?:{words.WRITING}|words|rest)\b"
    r"|^(?:That was (?:all|it)|It (?:was|is)(?:n['’]t| not| un) ?signed|There (?:was|is) no sig)"
)
_DIALOGUE = re.compile(rf"^[\"“‘'«].*[,?!][\"”’'»] (?:\w+ ){{0,3}}{words.SAYING}\b")
_SPEECH = re.compile(r"^[\"“‘'«]|[.,:] [\"“‘'«][A-Z].{0,400}[.,?!][\"”’'»]")
_YOU_NARRATE = re.compile(r"(?:^|[.!?] )Your? ")
_I_NARRATE = re.compile(r"(?:^|[.!?] )(?:I|My) ")


@dataclass(frozen=True, slots=True)
class _Inset:
    first: int
    last: int
    signed: bool
    diary: bool


def find_letters(paragraphs: list[Paragraph]) -> list[Flag]:
    """Marks the letters and entries, unless the story itself is told in them."""
    insets: list[_Inset] = []
    at = 0
    while at < len(paragraphs):
        inset = _inset_at(paragraphs, at, insets[-1] if insets else None)
        at = inset.last + 1 if inset else at + 1
        insets += [inset] if inset else []
    if _tell_the_story(paragraphs, insets):
        reason = "The story is told in letters or entries, so they were read as its narration."
        return [paragraphs[insets[0].first].flag("A story in letters", reason, 0.3)]
    flags = []
    for number, inset in enumerate(insets):
        body = paragraphs[inset.first : inset.last + 1]
        for paragraph in body:
            if paragraph.kind == "prose":
                paragraph.kind = "letter"
        in_a_row = number > 0 and inset.diary and insets[number - 1].last + 1 == inset.first
        if not in_a_row and any(words.FIRST_PERSON.search(p.plain) for p in body):
            flags.append(_flag(body, inset))
    return flags


def _flag(body: list[Paragraph], inset: _Inset) -> Flag:
    what = "diary entry" if inset.diary else "letter"
    reason = f"This {what} was left in its writer’s own words."
    if not inset.signed:
        reason += " Nothing marks its end, so check where the story takes over again."
    return body[0].flag(f"A {what}", reason, 0.2 if inset.signed else 0.6)


def _inset_at(paragraphs: list[Paragraph], at: int, previous: _Inset | None) -> _Inset | None:
    line = paragraphs[at].plain
    if paragraphs[at].kind != "prose":
        return None
    before = [p for p in paragraphs[max(at - 2, 0) : at] if p.kind == "prose"]
    opens_section = not before or paragraphs[at - 1].kind in ("heading", "front")
    greeting = shapes.greeting(line)
    body = at
    if shapes.is_date(line) or shapes.starts_dated(line):
        in_a_row = previous is not None and previous.diary and previous.last + 1 == at
        if not (in_a_row or any(words.DIARY.search(p.plain[-400:]) for p in before)):
            return None
        diary, certain = True, True
        body += shapes.is_date(line)
        body += body < len(paragraphs) and _is_greeting_line(paragraphs[body].plain)
    elif shapes.is_mail_header(line):
        limit = min(at + _MOST_HEADERS, len(paragraphs))
        while body < limit and shapes.is_mail_header(paragraphs[body].plain):
            body += 1
        if body - at < 2 and not line.lower().startswith("subject"):
            return None
        diary, certain = False, True
        body += body < len(paragraphs) and _is_greeting_line(paragraphs[body].plain)
    elif greeting:
        diary = bool(words.DIARY.search(line[:20]))
        introduced = any(_INTRODUCES.search(p.plain[-300:]) for p in before)
        certain = greeting == "certain" or introduced or diary
        body += _is_greeting_line(line)
    else:
        return None
    if body >= len(paragraphs) or paragraphs[body].kind != "prose":
        return None
    if (last := _signed_end(paragraphs, body, strict=diary or not certain)) is not None:
        return _Inset(at, last, True, diary)
    last = _unsigned_end(paragraphs, body, diary, opens_section) if certain else None
    return None if last is None else _Inset(at, last, False, diary)


def _is_greeting_line(line: str) -> bool:
    return (
        shapes.greeting(line) is not None and len(line) <= 60 and not re.search(r", \w+ \w+ ", line)
    )


def _interrupts(paragraph: Paragraph) -> bool:
    return paragraph.kind in ("heading", "break") or shapes.greeting(paragraph.plain) == "certain"


def _signed_end(paragraphs: list[Paragraph], body: int, *, strict: bool) -> int | None:
    """The last paragraph of a letter with a signature. `strict`: a name alone is not one."""
    resumed = False
    reach = _LONGEST_UNSIGNED if strict else _LONGEST_SIGNED
    for at in range(body, min(body + reach, len(paragraphs))):
        line = paragraphs[at].plain
        if _interrupts(paragraphs[at]) or (at > body and shapes.is_mail_header(line)):
            return None
        closing = shapes.closing(line) if at > body else None
        following = paragraphs[at + 1] if at + 1 < len(paragraphs) else None
        named = following is not None and following.kind == "prose" and _is_name(following.plain)
        if closing == "unsigned" and named:
            return _with_postscripts(paragraphs, at + 1)
        if closing == "signed" or (closing and line.endswith(",")):
            return _with_postscripts(paragraphs, at)
        # Once the story seems to have taken over, only a full closing proves that it has not.
        if not resumed:
            dashed = line[:1] in words.DASHES + "~"
            if at > body and shapes.is_signature(line) and (dashed or not strict):
                return _with_postscripts(paragraphs, at)
            tail = _SIGNED_OFF.search(line[-80:])
            if tail and shapes.closing(tail[1]) == "signed" and "," in tail[1]:
                return _with_postscripts(paragraphs, at)
        resumed = resumed or (at > body and _resumes(line))
        if resumed and at > body + _LONGEST_UNSIGNED:
            return None
    return None


def _is_name(line: str) -> bool:
    """After "Yours," almost any few words are a signature: "your Frances", "Me"."""
    if not 0 < len(line) < 40 or line[0] in words.OPENING_MARKS or line.startswith("I "):
        return False
    return shapes.is_signature(line) or line.count(" ") < 2 or not words.ends_sentence(line)


def _with_postscripts(paragraphs: list[Paragraph], last: int) -> int:
    while last + 1 < len(paragraphs) and _POSTSCRIPT.match(paragraphs[last + 1].plain):
        last += 1
    return last


def _resumes(line: str) -> bool:
    opening = line[:200]
    handles = _RESUMES.search(opening) and not re.search(
        r"\b(?:you|this (?:letter|note))\b", opening
    )
    return bool(handles or _DIALOGUE.match(line[:400]))


def _unsigned_end(
    paragraphs: list[Paragraph], body: int, diary: bool, opens_section: bool
) -> int | None:
    """The likeliest last paragraph, or None where the story itself is this letter or diary."""
    # A letter goes on while it says "you" or, in a story that says "you", while it says "I".
    story = " ".join(p.plain for p in paragraphs[max(body - 6, 0) : body - 1] if p.kind == "prose")
    told_as_you = _YOU_NARRATE.search(story) and not _I_NARRATE.search(story)
    person = words.FIRST_PERSON if told_as_you else words.SECOND_PERSON
    addressed = body
    for at in range(body + 1, min(body + _LONGEST_UNSIGNED, len(paragraphs)) + 1):
        if at == len(paragraphs) or _interrupts(paragraphs[at]):
            next_entry = diary and at < len(paragraphs) and paragraphs[at].kind == "prose"
            if next_entry and not opens_section and _is_set_in(paragraphs, body):
                return at - 1
            break
        line = paragraphs[at].plain
        if diary and (shapes.is_date(line) or shapes.starts_dated(line)):
            return None if opens_section or not _is_set_in(paragraphs, body) else at - 1
        if _resumes(line) and not _DIALOGUE.match(line[:400]):
            return at - 1
        if _SPEECH.search(line):
            break
        if not diary and at - addressed <= 2 and person.search(line):
            addressed = at
    return addressed if not opens_section and _is_set_in(paragraphs, body) else None


def _is_set_in(paragraphs: list[Paragraph], body: int) -> bool:
    """Whether the book begins as a story, and not with a dated entry or "Dear Diary"."""
    top = islice(paragraphs, min(body, _LONGEST_TITLE_PAGE))
    line = next((p.plain for p in top if p.kind == "prose"), "")
    to_diary = shapes.greeting(line) and words.DIARY.search(line[:20])
    return not (to_diary or shapes.is_date(line) or shapes.starts_dated(line))


def _tell_the_story(paragraphs: list[Paragraph], insets: list[_Inset]) -> bool:
    inside = {at for inset in insets for at in range(inset.first, inset.last + 1)}
    outside = [
        p.plain
        for at, p in enumerate(paragraphs)
        if at not in inside and p.kind == "prose" and len(p.plain) > 0
    ]
    letters, story = sum(len(paragraphs[at].plain) for at in inside), sum(map(len, outside))
    if letters > 10_000:
        return story * 9 < letters
    return letters > 0 and not any(words.ends_sentence(line) for line in outside)
