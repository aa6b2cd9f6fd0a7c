"""Words that count from the story's own day, and what stands for them in the other tense."""

import re

from pov_assistant.records.reading import Tense

_PART = "morning|afternoon|evening|night"
_PERIOD = (
    f"{_PART}|week|weekend|month|year|term|semester|spring|summer|autumn|fall|winter|christmas"
    "|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
    "|january|february|march|april|may|june|july|august|september|october|november|december"
)
_NAMED = r"(?<!the )(?<!my )(?<!our )(?<!his )(?<!her )(?<!their )(?<!that )(?<!this )"
_NAMED += r"(?<!['’]s )(?<!your )"
_NO_OBJECT = r"(?! (?:the|that|an?|my|his|her|our|their|your|s?he|we|they|you|(?-i:[A-Z]\w*))\b)"
"""Keeps out "the day before Christmas"."""
_LENGTHS = "second moment minute hour day night week month year summer winter decade".split()
_AFTER_A_LENGTH = "|".join(f"(?<={unit}{end} )" for unit in _LENGTHS for end in ("", "s"))
_OWNS = r"(['’]s)"

_TO_PAST = [
    (rf"yesterday ({_PART})", ["the previous {0}", "the {0} before"]),
    (rf"tomorrow ({_PART})", ["the next {0}", "the following {0}"]),
    (rf"yesterday{_OWNS}", ["the previous day{0}"]),
    (r"(?<=day before )yesterday", ["that"]),
    (r"(?<=day after )tomorrow", ["next", "that"]),
    ("yesterday", ["the day before", "the previous day"]),
    ("tomorrow", ["the next day", "the following day"]),
    ("today", ["that day"]),
    ("tonight", ["that night", "that evening"]),
    ("nowadays", ["by then", "in those days"]),
    ("these days", ["by then", "those days"]),
    ("(?<=long )ago", ["before"]),
    ("ago", ["earlier", "before"]),
    (rf"{_NAMED}last ({_PERIOD}){_OWNS}", ["the previous {0}{1}"]),
    (
        rf"{_NAMED}last (night|week|month|year|summer|winter)",
        ["the {0} before", "the previous {0}"],
    ),
    (rf"{_NAMED}last ({_PERIOD})", ["the previous {0}", "the {0} before"]),
    (rf"{_NAMED}next ({_PERIOD})", ["the following {0}", "the next {0}"]),
    (rf"this ({_PERIOD})", ["that {0}"]),
    (r"now(?! that\b| and (?:then|again))", ["then"]),
    ("here(?!['’])", ["there"]),
]
_TO_PRESENT = [
    (rf"the (?:day before{_NO_OBJECT}|previous day)", ["yesterday"]),
    (r"the (?:next|following) day", ["tomorrow"]),
    (r"the (?:next|following) (morning|afternoon|evening|night)", ["tomorrow {0}"]),
    (r"the previous (morning|afternoon|evening)", ["yesterday {0}"]),
    (rf"the ({_PERIOD}) before{_NO_OBJECT}", ["last {0}"]),
    (rf"the previous ({_PERIOD})", ["last {0}"]),
    (rf"the following ({_PERIOD})", ["next {0}"]),
    ("that day", ["today"]),
    ("that night", ["tonight"]),
    (r"that (morning|afternoon|evening|week)", ["this {0}"]),
    (rf"(?:{_AFTER_A_LENGTH}|(?<=centuries )|(?<=century ))earlier(?! than\b)", ["ago"]),
]
_PHRASES = {
    tense: [(re.compile(rf"\b(?:{old})\b(?!-)", re.IGNORECASE), new) for old, new in table]
    for tense, table in (("past", _TO_PAST), ("present", _TO_PRESENT))
}
LOOKING_BACK = re.compile("|".join(old.pattern for old, _ in _PHRASES["present"]), re.IGNORECASE)
"""The phrases that a change to the present may alter."""


def shifted(text: str, at: int, tense: Tense) -> tuple[int, list[str]] | None:
    """The end of the phrase of time that starts there, and what could replace it, usual first."""
    for pattern, replacements in _PHRASES[tense]:
        if found := pattern.match(text, at):
            words = (each.format(*found.groups()) for each in replacements)
            return found.end(), [_in_case_of(found[0], each) for each in words]
    return None


def _in_case_of(old: str, new: str) -> str:
    if old.isupper():
        return new.upper()
    return new[0].upper() + new[1:] if old[0].isupper() else new
