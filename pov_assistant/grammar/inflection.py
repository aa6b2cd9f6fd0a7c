"""A finite verb in another person, number or tense."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from pov_assistant.grammar.perfects import (
    Change,
    participle_of,
    respelled,
    with_perfect,
    without_have,
    without_perfect,
)
from pov_assistant.grammar.spelling import as_written, plainly
from pov_assistant.grammar.usage import Usage, usage_of
from pov_assistant.grammar.verbs import agreeing_forms, form_of, in_case_of
from pov_assistant.records import Edit, Span, Verb
from pov_assistant.records.result import VerbForm

PAST_MODALS = {"can": "could", "will": "would", "may": "might", "shall": "should"}
_MODALS = {*PAST_MODALS, "must", "ought"}
_NEGATIVE = re.compile(r"(?:n\Wt|(?<=^can)not)$", re.IGNORECASE)
_BARE_NEGATIVE = re.compile(
    r"^(do|does|did|is|are|was|were|has|have|had|ca|wo|ai|\w+ould)(nt)$", re.IGNORECASE
)
_NOT = re.compile(r" (not)\b(?! only\b)", re.IGNORECASE)
_BEFORE_NT = {"can": "ca", "will": "wo", "shall": "sha"}
_ENDINGS = {"am": "m", "are": "re", "is": "s", "has": "s", "have": "ve", "had": "d"}
_ENDINGS |= {"would": "d", "will": "ll"}
_TAKE_ANY_ENDING = {"i", "we", "you", "he", "she", "they"}
_TAKE_AN_S = {"it", "that", "there"}
_HISSING_END = re.compile(r"(s|x|z|ch|sh|ce|se|ze|ge)$", re.IGNORECASE)
_WORD_BEFORE = re.compile(r"(\w+)\W*$")
_HOST = re.compile(r"(?<![\w'’-])([A-Za-z]+) $")


Variant = Literal[
    "", "other sense", "short", "shared", "no got", "had to", "must have", "no have",
    "as did", "as had", "as was",
]  # fmt: skip
"""Another way to give a form: "lied" for "lay", "'m" for "am", the participle alone after an
earlier "had", "had" for "has got", two pasts of "must", and "would be" for "would have been".
The last three put another auxiliary in a tag."""


@dataclass(frozen=True, slots=True)
class Surroundings:
    """What stands around a verb."""

    subject: str | None = None
    """The new words just before it, if its subject has changed there."""
    until: int = 0
    """Where the next verb starts, or the paragraph ends."""


def inflect(
    source: str,
    verb: Verb,
    person: int,
    plural: bool,
    form: VerbForm,
    host: str | None = None,
    variant: Variant = "",
    around: Surroundings | None = None,
) -> list[Edit]:
    """The edits, in order, that give a verb this subject and this form. A perfect takes several.

    `host` is the new words that a contracted verb now leans on: after "James", "'m" is " is".
    """
    if not verb.agrees or (plural and verb.plural):
        person, plural = verb.person, verb.plural
    is_same = (person, plural, form) == (verb.person, verb.plural, verb.tense)
    is_same &= variant not in ("no have", "as did", "as had", "as was")
    if is_same and (host is None or not verb.contracted):
        return []
    around = around or Surroundings()
    if variant == "other sense":
        verb = in_other_sense(verb)
    word, rest = _finite_and_rest(source, verb, person, plural, form, variant, around.until)
    if not word:
        has_space = not verb.contracted and source.startswith(" ", verb.end)
        own = Edit(verb.start, verb.end + has_space, "")
    elif variant == "short" and (short := _shortened(source, verb, word, around.subject)):
        own = short
    else:
        if verb.contracted:
            words = _contracted(source, verb, word, host, is_full=variant in ("no got", "had to"))
        else:
            words = _whole(source, verb, word)
        written = source[verb.start : verb.end]
        is_kept = words == _plain(source, verb)
        own = Edit(verb.start, verb.end, written if is_kept else as_written(words, written))
    edits = sorted([own, *rest], key=lambda edit: edit.start)
    return [edit for edit in edits if edit.replacement != source[edit.start : edit.end]]


def in_other_sense(verb: Verb) -> Verb:
    """The verb that its spelling could also be: "has" for the "is" of "she's", to tell a lie."""
    if verb.lemma in ("lie", "hang"):
        return replace(verb, other_sense=not verb.other_sense)
    if verb.lemma == "have":
        return replace(verb, lemma="be" if verb.tense == "present" else "will")
    return replace(verb, lemma="have", auxiliary=True)


def _finite_and_rest(
    source: str, verb: Verb, person: int, plural: bool, form: VerbForm, variant: Variant, until: int
) -> Change:
    usage, main = usage_of(source), verb.main
    word = finite_form(verb, person, plural, past=form != "present", usage=usage)
    was = "were" if plural or person == 2 else "was"
    if variant.startswith("as "):
        return was if variant == "as was" else variant.removeprefix("as "), []
    if variant == "shared":
        return participle_of(source, verb, usage), []
    if form == "past perfect" or variant == "must have":
        return with_perfect(source, verb, word, usage, until, is_modal=_is_modal(verb))
    if form == "simple past" and verb.lemma == "have" and verb.auxiliary and main:
        return without_perfect(source, verb, main, was, usage, max(until, main.end))
    if variant == "no have" and main:
        return word, without_have(source, main, max(until, main.end))
    if word == "can" and verb.tense == "past" and (found := _NOT.match(source, verb.end)):
        return word, [Edit(*found.span(), found[1])]  # "Could not" is "cannot".
    if variant == "had to" and verb.inverted:  # Did I have to stay?
        if not main:
            return word, []
        return "did", [Edit(main.start, main.end, f"have to {source[main.start : main.end]}")]
    if variant == "had to":
        return "had to", []
    if variant == "no got" and main:
        if source[verb.end : main.start].strip():  # I've still got it.
            return "", [respelled(source, main, word)]
        return word, [Edit(verb.end, main.end, "")]
    return word, []


def finite_form(
    verb: Verb, person: int, plural: bool, *, past: bool, usage: Usage | None = None
) -> str:
    """The verb alone, in lower case and spelled out."""
    lemma, is_third = verb.lemma, person == 3 and not plural
    if lemma == "be":
        if plural or person == 2:
            return "were" if past else "are"
        return "was" if past else "is" if is_third else "am"
    if _is_modal(verb):
        if lemma == "shall" and (past, verb.tense) != (False, "present"):
            return "should" if verb.tense == "past" else "would"
        return PAST_MODALS.get(lemma, lemma) if past else lemma
    if past:
        if verb.other_sense:
            return lemma.removesuffix("e") + "ed"  # lied, hanged
        return usage.form(lemma, "VBD") if usage else form_of(lemma, "VBD")
    return agreeing_forms(lemma)[0] if is_third else lemma


def _own_form(verb: Verb, usage: Usage | None = None) -> str:
    return finite_form(verb, verb.person, verb.plural, past=verb.tense == "past", usage=usage)


def _is_modal(verb: Verb) -> bool:
    return verb.auxiliary and verb.lemma in _MODALS


def _whole(source: str, verb: Verb, word: str) -> str:
    """The word with the capitals and the "n't" of the one that it replaces."""
    written = _plain(source, verb)
    stem = _NEGATIVE.sub("", written)
    negative = written[len(stem) :]
    is_invariable = verb.lemma != "be" and (verb.tense == "past" or _is_modal(verb))
    if is_invariable and word in (_own_form(verb), _own_form(verb, usage_of(source))):
        return written  # The writer's own "learnt".
    if word == verb.lemma + "s" and stem.lower() == verb.lemma:
        return agreeing_forms(stem)[0] + negative  # DMs
    if stem.lower() == "ai" and word in ("am", "is", "are", "has", "have"):
        return written
    word, space, rest = word.partition(" ")
    if negative.lower() == "not" and word != "can":
        negative = " " + negative
    elif negative and word == "am":
        word, negative = ("are", negative) if verb.inverted else (word, " not")
    elif len(negative) == 3 and not negative.isalpha():
        word = _BEFORE_NT.get(word, word)
    return in_case_of(stem, word) + negative + space + (rest.upper() if stem.isupper() else rest)


def _contracted(source: str, verb: Verb, word: str, host: str | None, *, is_full: bool) -> str:
    """The word as an ending where that reads well, and otherwise after a space."""
    written = _plain(source, verb)
    was = _own_form(verb)
    if host is None:
        if word == was:
            return written
        before = _WORD_BEFORE.search(source[max(0, verb.start - 20) : verb.start])
        host = before[1] if before else ""
    first, space, rest = word.partition(" ")
    if host.lower() in _TAKE_ANY_ENDING:
        # "She's no idea" would read as "she is".
        owns = verb.lemma == "have" and not verb.auxiliary and word not in (was, "have")
        contracts = first in _ENDINGS and not owns and not is_full
    else:  # "Mara's late", but "James is late".
        contracts = word == "is" and " " not in host and not _HISSING_END.search(host)
    words = f"'{_ENDINGS[first]}{space}{rest}" if contracts else f" {word}"
    return words.upper() if written.isupper() else words


def _shortened(source: str, verb: Verb, word: str, subject: str | None) -> Edit | None:
    """The verb as an ending on the pronoun before it: "I was" becomes "I'm"."""
    before = _HOST.search(source, max(verb.start - 12, 0), verb.start)
    host = (subject or (before[1] if before else "")).lower()
    written = _plain(source, verb)
    is_negative = _NEGATIVE.search(written) is not None
    if not source.endswith(" ", 0, verb.start) or not written.islower() or word not in _ENDINGS:
        return None
    if host not in _TAKE_ANY_ENDING and not (host in _TAKE_AN_S and _ENDINGS[word] == "s"):
        return None
    if is_negative and word != "am":
        return None
    ending = f"{usage_of(source).apostrophe}{_ENDINGS[word]}{' not' * is_negative}"
    return Edit(verb.start - 1, verb.end, ending)


def _plain(source: str, span: Span) -> str:
    """With the apostrophe that "dont" lacks."""
    written = plainly(source[span.start : span.end])
    return _BARE_NEGATIVE.sub(lambda bare: f"{bare[1]}{bare[2][0]}'{bare[2][1]}", written)
