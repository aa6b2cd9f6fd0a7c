"""Finds where a letter or a diary entry ends: at its signature, or where the story takes over."""

import re
from itertools import islice

from pov_assistant.reading.layout import shapes, words
from pov_assistant.reading.layout.paragraph import Paragraph

_LONGEST_SIGNED = 60
_LONGEST_UNSIGNED = 12
"""In paragraphs. The end of a letter is looked for no further than this."""
_LONGEST_TITLE_PAGE = 300
_POSTSCRIPT = re.compile(r"P\.? ?(?:P\.? ?)*S\b", re.I)
_SIGNED_OFF = re.compile(r"(?:[.!?] |—|--)([^.!?]{2,60}\.?|[^.!?]{2,50}(?: ?[A-Z]\.){1,3})$")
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
SPEECH = re.compile(r"^[\"“‘'«]|[.,:] [\"“‘'«][A-Z].{0,400}[.,?!][\"”’'»]")
_YOU_NARRATE = re.compile(r"(?:^|[.!?] )Your? ")
_I_NARRATE = re.compile(r"(?:^|[.!?] )(?:I|My) ")


def _interrupts(paragraph: Paragraph) -> bool:
    return paragraph.kind in ("heading", "break") or shapes.greeting(paragraph.plain) == "certain"


def signed_end(paragraphs: list[Paragraph], body: int, *, strict: bool) -> int | None:
    """The last paragraph of a letter with a signature. `strict`: a name alone is not one."""
    resumed = False
    reach = _LONGEST_UNSIGNED if strict else _LONGEST_SIGNED
    for at in range(body, min(body + reach, len(paragraphs))):
        line = paragraphs[at].plain
        if _interrupts(paragraphs[at]) or (at > body and shapes.is_mail_header(line)):
            return None
        closing = shapes.closing(line) if at > body else None
        following = "".join(p.plain for p in paragraphs[at + 1 : at + 2] if p.kind == "prose")
        named = _is_name(following)
        # Any line that ends in a comma closes a letter, if a name follows: "With all I have,".
        free = line.endswith(",") and shapes.is_signature(following.rstrip("."))
        if named and (closing == "unsigned" or (free and not resumed)):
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
        resumed = resumed or (at > body and resumes(line))
        if resumed and at > body + _LONGEST_UNSIGNED:
            return None
    return None


def _is_name(line: str) -> bool:
    """Whether it can follow "Yours,", as almost any few words can: "your Frances", "Me"."""
    if not 0 < len(line) < 40 or line[0] in words.OPENING_MARKS or line.startswith("I "):
        return False
    return shapes.is_signature(line) or line.count(" ") < 2 or not words.ends_sentence(line)


def _with_postscripts(paragraphs: list[Paragraph], last: int) -> int:
    """Takes in the signer's position, as in "Dean of Admissions", and each "P.S."."""
    line = "".join(p.plain for p in paragraphs[last + 1 : last + 2] if p.kind == "prose")
    last += " " in line and shapes.is_title(line) and not shapes.greeting(line)
    while last + 1 < len(paragraphs) and _POSTSCRIPT.match(paragraphs[last + 1].plain):
        last += 1
    return last


def resumes(line: str) -> bool:
    opening = line[:200]
    handles = _RESUMES.search(opening) and not re.search(
        r"\b(?:you|this (?:letter|note))\b", opening
    )
    return bool(handles or _DIALOGUE.match(line[:400]))


def unsigned_end(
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
        if diary and shapes.is_dated(line):
            return None if opens_section or not _is_set_in(paragraphs, body) else at - 1
        if resumes(line) and not _DIALOGUE.match(line[:400]):
            return at - 1
        if SPEECH.search(line):
            break
        if not diary and at - addressed <= 2 and person.search(line):
            addressed = at
    return addressed if not opens_section and _is_set_in(paragraphs, body) else None


def _is_set_in(paragraphs: list[Paragraph], body: int) -> bool:
    """Whether the book begins as a story, and not with a dated entry or "Dear Diary"."""
    top = islice(paragraphs, min(body, _LONGEST_TITLE_PAGE))
    line = next((p.plain for p in top if p.kind == "prose"), "")
    to_diary = shapes.greeting(line) and words.DIARY.search(line[:20])
    return not (to_diary or shapes.is_dated(line))
