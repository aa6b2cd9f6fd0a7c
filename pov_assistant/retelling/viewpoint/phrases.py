"""The stretch that a pronoun replaces where the text has a name or a description."""

import re
from dataclasses import dataclass, replace

from pov_assistant.records import Mention, Reading, Span
from pov_assistant.records.spans import starting_in
from pov_assistant.retelling.viewpoint.identity import ENDEARMENTS

_OWNING = re.compile(r"([*_]*)(?:\\?'|[’ʼ´`]|&rsquo;|&#(?:8217|39);)(?:s\b)?", re.IGNORECASE)
_SOMEONE = r"(?:her|him|them|herself|himself|themsel(?:f|ves)|it|the \w+)"
_NAMING = re.compile(
    rf"""(?:\b(?:call(?:s|ed|ing)?|dubb?(?:s|ed)?|sign(?:s|ed|ing)?)\s+{_SOMEONE}
    |\b(?:nam(?:es?|ed|ing)|christen(?:s|ed)?|baptis?z?ed|nicknam(?:es?|ed))(?:\s+{_SOMEONE})?
    |(?:\b(?:is|was|be|been|being)|['’]s)\s+(?:(?:\w+ly|not|never|always)\s+)?called
    |\b(?:known|know|knows|knew|introduced?|addressed|referred\ to)\s+(?:{_SOMEONE}\s+)?as
    |\b(?:go|goes|went|going|gone)\s+by|\b(?:answers?|answered)\s+to|\bname\s+of|\bthe\s+word
    |\b(?:nick|sur)?name(?:['’]s|\s[^.,;:!?]{{0,40}}?\b(?:is|was|been)(?:n['’]t|\s+not)?)
    )(?:\s+(?:just|simply|plain|only))?:?[\s*_]+\Z""",
    re.IGNORECASE | re.VERBOSE,
)
"""After these, a name is spoken of and stands for nobody: "everyone called her Mara"."""
_IS = re.compile(
    r"(?:\s+(?:is|was|had been|has been)|['’]s)(?:n['’]t)?(?:\s+(?:not|still|just))?\s+"
)
_IS_A_NAME = re.compile(r"\s+(?:is|was)(?:n['’]t|\s+not)?\s+(?:\w+\s+){1,3}(?:nick)?name\b")
_ARTICLE = re.compile(r"\b(?:the|an?|this|that|another)\s+(?P<adjective>[a-z]+\s+)?\Z", re.I)
_EPITHET = re.compile(r"\b(?:(?:poor|little|young|old|dear|sweet)\s+)+\Z", re.IGNORECASE)
_ADJECTIVES = frozenset("old new real same young younger older former other true usual".split())
_CALLED_TO = re.compile(r",\s+\Z")
_LOOK_BACK = 70


@dataclass(frozen=True, slots=True)
class Phrase:
    mention: Mention
    """Over the whole stretch, with the case and capitals that a pronoun has there."""
    ending: str = ""
    """Markup from inside the stretch: the asterisk of "*Mara*'s"."""
    stays: str = ""
    """Why it is no place for a pronoun."""
    awkward: str = ""
    """What a pronoun does to the sentence."""


def phrase_of(reading: Reading, mention: Mention, is_own_subject: bool) -> Phrase:
    """`is_own_subject` says that the viewpoint character is the subject just before it."""
    text, (start, end) = reading.text, (mention.start, mention.end)
    written = " ".join(text[start:end].split())
    before = text[max(start - _LOOK_BACK, 0) : start]
    case, ending, stays, awkward = mention.case, "", "", ""
    if case in ("determiner", "possessive"):
        if owning := _OWNING.match(text, end):
            end, ending = owning.end(), owning[1]
    elif _NAMING.search(before) or _IS_A_NAME.match(text, end) or is_own_subject:
        stays = f"“{written}” seems to be used as a name here, so it was kept."
    elif _is_called_to(reading, mention, before):
        stays = f"“{written}” seems to be spoken to or named again here, so it was kept."
    if mention.form == "name" and not stays:
        article, epithet = _ARTICLE.search(before), _EPITHET.search(before)
        if article and (article["adjective"] or "").strip() in _ADJECTIVES:
            case = "object" if case == "subject" else case  # "The old me was gone."
            awkward = f"“{article[0]}{written}” now has a pronoun for the name."
        elif article and not article["adjective"] and article[0].lower().strip() != "that":
            stays = f"“{written}” follows “{article[0].strip()}”, so it was kept."
        elif lead := _description_before(reading, mention):
            start, case = lead.start, lead.case if case == "object" else case
        elif epithet and not article:
            start -= len(epithet[0])
        if start < mention.start:
            awkward = f"“{text[start : mention.start].strip()}” has gone with the name."
        elif " " in written and written.split()[0].lower() in ENDEARMENTS:
            awkward = f"“{written.split()[0]}” has gone with the name."
        if case in ("determiner", "possessive") and re.search(r"\w\s+(?:and|&)\s+\Z", before):
            awkward = awkward or _shared(reading, mention)
    if mention.coordinated and _owns_with_another(reading, mention):
        case, awkward = "determiner", "Two own one thing here, which may need rewording."
    is_shouted = written.isupper() and len(written.replace(".", "")) > 2
    placed = replace(
        mention,
        start=start,
        end=end,
        case=case,
        capital="all" if is_shouted else "first" if reading.opens_sentence(start) else "none",
    )
    return Phrase(placed, ending, stays, awkward)


def is_said_of(text: str, subject: Span, mention: Span) -> bool:
    """Whether only "is" or "was" lies between the two: "she was Mara to her friends"."""
    return _IS.fullmatch(text, subject.end, mention.start) is not None


def _is_called_to(reading: Reading, mention: Mention, before: str) -> bool:
    """ "Come on, Mara." and "her sister, Mara, sat down"."""
    if mention.coordinated or not _CALLED_TO.search(before):
        return False
    is_set_off = reading.text[mention.end : mention.end + 1] in (*".,!?",)
    verbs = starting_in(reading.verbs, mention.end, mention.end + 200)
    return is_set_off and all(verb.subject != mention.start for verb in verbs)


def _description_before(reading: Reading, name: Mention) -> Mention | None:
    """ "His sister" in "his sister Mara"."""
    for other in starting_in(reading.mentions, name.start - _LOOK_BACK, name.start):
        is_same = other.form == "noun" and other.character == name.character
        if is_same and reading.text[other.end : name.start].isspace():
            return other
    return None


def _shared(reading: Reading, mention: Mention) -> str:
    """What to say of "Tom and Mara's house"."""
    earlier = starting_in(reading.mentions, mention.start - 30, mention.start)
    is_pair = bool(earlier) and re.fullmatch(
        r"\s+\S+\s+", reading.text[earlier[-1].end : mention.start]
    )
    return "Two may own one thing here, which may need rewording." if is_pair else ""


def _owns_with_another(reading: Reading, mention: Mention) -> bool:
    """ "Mara and Tom's house", but not "Mara and Tom's sister left"."""
    later = starting_in(reading.mentions, mention.end, mention.end + 6)
    is_joined = bool(later) and reading.text[mention.end : later[0].start].strip() in ("and", "&")
    return is_joined and later[0].form == "name" and later[0].case == "determiner"
