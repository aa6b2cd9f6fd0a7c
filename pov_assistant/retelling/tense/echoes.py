"""A tag ("didn't he?") or an echo ("so did I") takes the auxiliary of the verb that it repeats."""

import re

from pov_assistant.grammar.inflection import Variant
from pov_assistant.records import Meaning, Reading, Verb
from pov_assistant.records.spans import starting_in

_REACH = 300
_TAG_END = re.compile(r" (?:I|you|s?he|it|we|they|there)(?: not)?\?")
_ECHO_START = re.compile(r"\b(?:and so|neither|nor) $")
_SENTENCE_END = re.compile(r"[.!?;:“”\"\n]")
_OPERATORS = frozenset("be have do can will may shall must".split())


def repeated_by(reading: Reading, verb: Verb) -> Verb | None:
    """The nearest verb of its sentence that this one could stand for, if it is a tag or an echo."""
    text, start = reading.text, verb.start
    if verb.lemma not in _OPERATORS or verb.main:
        return None
    is_tag = text.endswith(", ", 0, start) and _TAG_END.match(text, verb.end)
    if not is_tag and not _ECHO_START.search(text, max(start - 9, 0), start):
        return None
    for earlier in reversed(starting_in(reading.verbs, start - _REACH, start)):
        if _SENTENCE_END.search(text, earlier.end, start):
            break
        takes_do = not earlier.auxiliary and earlier.lemma != "be"
        is_alike = earlier.lemma == verb.lemma or (takes_do and verb.lemma == "do")
        if is_alike and earlier.tense == verb.tense:
            return repeated_by(reading, earlier) or earlier
    return None


def echoed(text: str, repeated: Verb, meaning: Meaning) -> Meaning:
    """What the tag becomes, given what the verb that it repeats has."""
    variant: Variant
    if meaning.form == "past perfect":
        is_modal = repeated.auxiliary and repeated.lemma not in ("be", "do")
        variant = "" if is_modal else "as had"
    elif meaning.form == "simple past":
        is_be = repeated.main and text[repeated.main.start : repeated.main.end] == "been"
        variant = "as was" if is_be else "as did"
    elif meaning.which in ("no got", "had to"):
        variant = "as did"
    else:
        return Meaning(meaning.form)
    return Meaning("past", which=variant)
