"""Recognises one line by its look: a heading, a date, a greeting, a signature."""

import re

from pov_assistant.reading.layout import words
from pov_assistant.reading.layout.words import ends_sentence, is_title_case

LONGEST = 120
"""No line of any of these shapes is longer."""

_ROMAN = r"(?=[ivxlc])c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})(?<=[ivxlc])"
_SPELLED = rf"{words.NUMBER_WORD}(?:[- ](?:and )?(?:{words.NUMBER_WORD}|{words.ORDINAL})){{0,3}}"
_NUMBER = rf"(?:\d{{1,4}}(?:\.\d)?|{_ROMAN}|{_SPELLED}|(?:the )?{words.ORDINAL})"
_DIVISION = re.compile(
    rf"(?:(?P<unit>{words.DIVISION}) ?{_NUMBER}|(?:the )?{words.ORDINAL} (?:chapter|part|book)"
    rf"|{words.NAMED_SECTION}(?: {_NUMBER})?)(?![\w'’])",
    re.I,
)
_NUMERAL = re.compile(rf"(?:\d{{1,3}}|{_ROMAN}|(?P<spelled>{_SPELLED}))(?![\w'’])", re.I)
_SEPARATOR = re.compile(r" ?(?:[.:|·•~/)—–]|-+) ?")
_AUTHOR_SECTION = re.compile(rf"{words.AUTHOR_SECTION}[.:]?", re.I)
_PREFACE = re.compile(
    rf"(?:(?:the )?author['’]s |an? )?{words.PREFACE}"
    rf"(?:\.|(?: ?[:—–] ?| - | to the | by ).{{0,80}})?",
    re.I,
)
_ORNAMENT = re.compile(
    r"(?:[^\w\"“”'‘’«».,!?…:;()\[\]]|_)+|(?:\. ){2,}\.|[-~=* ]*(?:[oO0]{3,}|[xX]{3,}|o0o)[-~=* ]*"
    r"|[-~=*]+ ?[oOxX0] ?[-~=*]+|(?i:[\[(<-]* ?(?:scene|line|page) ?break ?[\])>-]*)|<hr ?/?>"
)

_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_DATE = (
    rf"(?:(?:{words.WEEKDAY},? (?:the )?)?(?:{words.MONTH}\.? (?:the )?{_DAY}"
    rf"|{_DAY} (?:of )?{words.MONTH})(?:,? \d{{4}})?|{words.MONTH},? \d{{4}}"
    rf"|\d{{1,4}}[/.-]\d{{1,2}}[/.-]\d{{1,4}}|(?:day|entry) #?(?:\d+|{_SPELLED}))"
)
_TIME = r"\d{1,2}(?:[:.]\d\d){0,2} ?(?:[ap]\.?m\.?)?"
_DATE_LINE = re.compile(rf"{_DATE}(?:[,—– -]+{_TIME})?[.:]?|{words.WEEKDAY}:?", re.I)
_DATED = re.compile(rf"(?:{_DATE}|{words.WEEKDAY})(?:\.? ?(?:—|–|--| - )|[.:] )", re.I)

_NAME = r"(?:(?i:Mr|Mrs|Ms|Dr|St)\. |[A-Z]\. ?){0,3}[^\W\d_a-z][\w'’-]{0,24}"
_NAMES = rf"{_NAME}(?: (?:and |& )?{_NAME}){{0,3}}"
_DEAR = r"(?i:(?:to )?(?:my )?(?:very |own )?(?:dear|dearest|darling|beloved))"
_GREETING = re.compile(
    rf"{_DEAR}(?: [\w.'’&/-]+){{0,5}}?(?:(?<!\.)|(?<= [A-Z]\.))(?P<stop>[,:!—–-]*)"
    rf"|(?i:hi|hey|hello|greetings|to)(?:,? {_NAMES}| all| there| you| my \w+(?: \w+)?)?(?:,|:|—)"
    rf"|(?i:to whom it may concern)[,:]?|(?P<bare>{_NAMES} ?(?:,|—|–|--?))"
)
_RUN_IN_GREETING = re.compile(
    rf"{_DEAR} (?P<name>{_NAMES}|diary|sir|madam)(?:[,:] |[,:.]?(?:—|--))"
)
_OATHS = frozenset("god lord me heaven heavens gods christ jesus reader readers".split())
_SIGNED = rf"{_NAMES}\.?(?: [xXoO]+)?"
_CLOSING = re.compile(
    rf"(?i:{words.CLOSING}(?:,? (?:and )?{words.CLOSING}){{0,2}})"
    rf"(?:,|(?P<signed>,? [—–-]? ?{_SIGNED}|, me\.?)|(?P<bare>))"
)
_SIGNATURE = re.compile(rf"(?:[—–~-]+ ?)?{_SIGNED}|[—–~-]+ ?(?:your \w+(?: \w+)?|me)\.?")
_MAIL_HEADER = re.compile(r"(?:from|to|subject|cc|bcc|re|sent|date): ", re.I)
_STAMP = r"[\[(][\w:.,/ ]{1,24}[\])]"
_LABEL = re.compile(
    rf"(?:{_STAMP} |[\d/.]{{6,10}}, {_TIME} - )?"
    rf"(?P<name>(?i:unknown (?:number|caller|sender))|{_NAMES}|@?[a-z][\w.]{{1,24}}"
    r"|\+?\d[\d -]{6,14})"
    rf"(?: (?:to {_NAME}|{_STAMP}|[^\w\s:]{{1,4}}))?: (?=[^\s\"“‘])"
)


def heading_title(line: str) -> str | None:
    """What follows the number in "Chapter 3: Mara", "VII" or "Prologue"; None for other lines."""
    if len(line) > LONGEST:
        return None
    line = line.strip("~=*[]—–- ")
    if found := _DIVISION.match(line):
        rest = line[found.end() :]
        if rest == ".":
            return "" if found["unit"] or line.isupper() else None
        if separator := _SEPARATOR.match(rest):
            title = rest[separator.end() :]
            # "Part one: I lied to her." is a sentence.
            certain = (found["unit"] or "").lower() == "chapter" and rest[0] != "."
            return title if certain or not ends_sentence(title) or is_title_case(title) else None
        title = rest.strip(", ")
        return title if not title or is_title_case(title) else None
    if found := _NUMERAL.match(line):
        rest, number = line[found.end() :], found[0]
        if not rest or rest == ".":
            # "Three." is someone counting.
            return None if rest and (found["spelled"] or number.islower()) else ""
        separator = _SEPARATOR.match(rest)
        if separator and " " in separator[0] and is_title(rest[separator.end() :]):
            return rest[separator.end() :]
    return None


def is_title(line: str) -> bool:
    """Whether it is a few capitalised words and no sentence: "The Old Buccaneer", "MARA"."""
    if line[:1] in "~-=—" and line[-1:] == line[:1]:
        line = line.strip("~-=— ")
    return (
        0 < len(line) <= 80
        and line[0].isalnum()
        and (line[-1].isalnum() or line[-1] == ")")
        and line.count(" ") < 12
        and is_title_case(line)
    )


def is_author_section(line: str) -> bool:
    return bool(_AUTHOR_SECTION.fullmatch(line))


def is_preface(line: str) -> bool:
    """Whether it heads a preface or the like: "Afterword", "Preface to the Second Edition"."""
    return bool(_PREFACE.fullmatch(line))


def is_ornament(line: str) -> bool:
    """Whether it is a scene break: "* * *", "#", "~~~", "⁂". "XXX" may be chapter thirty."""
    return len(line) <= LONGEST and line != "XXX" and bool(_ORNAMENT.fullmatch(line))


def is_date(line: str) -> bool:
    return bool(_DATE_LINE.fullmatch(line))


def is_dated(line: str) -> bool:
    """Whether it is a date, or begins with one: "March 3.—Rain again."."""
    return is_date(line) or bool(_DATED.match(line))


def greeting(line: str) -> str | None:
    """How surely it opens a letter: "certain" for "Dear Owen,"; "possible" for "Owen,"."""
    if len(line) <= 60 and (found := _GREETING.fullmatch(line)):
        if found["bare"]:
            return None if line.rstrip(",—–- ").lower() in words.NOT_SPEAKERS else "possible"
        oath = words.WORD.findall(line)[-1].lower() in _OATHS and not line.endswith(",")
        unstopped = found["stop"] in ("", "!") and not is_title_case(line)
        return None if oath or unstopped else "certain"
    found = _RUN_IN_GREETING.match(line)
    return "possible" if found and found["name"].lower() not in _OATHS else None


def closing(line: str) -> str | None:
    """How it closes a letter, if it does: "signed" for "Love, Frances"; "unsigned" for "Love,"."""
    found = _CLOSING.fullmatch(line) if len(line) <= LONGEST else None
    if found is None or (found["signed"] and "," not in line and line.endswith(".")):
        return None
    return "signed" if found["signed"] else "unsigned"


def is_signature(line: str) -> bool:
    """Whether it can sign a letter: "Frances", "—F." or "Mum xx", but not "—Nothing."."""
    if len(line) > 50 or not _SIGNATURE.fullmatch(line):
        return False
    return not line.endswith(".") or " " in line.lstrip("—–~- ") or line.isupper()


def is_mail_header(line: str) -> bool:
    return bool(_MAIL_HEADER.match(line))


def speaker(line: str) -> str | None:
    """The label of a line like "Jess: are you coming", which may still be a narrator's aside."""
    found = _LABEL.match(line[:LONGEST])
    return found["name"] if found else None
