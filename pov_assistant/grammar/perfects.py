"""Gives a verb a perfect or takes it away, which can change several words.

Each function returns the new finite word, which is empty if it goes, and the other edits.
"""

import re
from collections.abc import Callable, Iterable

from pov_assistant.grammar.spelling import as_written, plainly
from pov_assistant.grammar.usage import Usage
from pov_assistant.grammar.verbs import (
    in_case_of,
    is_adverb,
    is_base_form,
    is_modifier,
    is_only_a_noun,
    is_only_a_verb,
    is_participle,
    lemma_of,
    shape,
)
from pov_assistant.records import Edit, Span, Verb

Change = tuple[str, list[Edit]]

_WAS = ("was", "were")
_NEGATIVE = re.compile(r"n\W?t$", re.IGNORECASE)
_NOT = re.compile(r"\s+not\b")
_NEXT_WORD = re.compile(r"\s+([a-z]+)(?=\s+\w)")
_WORD_AFTER = re.compile(r"\s+([A-Za-z]+)\b")
_WORD_BEFORE = re.compile(r"(?<=\w)\s+([a-z]+)\s+$")
_AFTER_A_JOIN = re.compile(
    r"(?P<join>(?:, )?\b(?:and|but|n?or|then)\b,?|,)\s+(?:(?:then|never|[a-z]+ly)\s+)?"
    r"(?P<word>[a-z]+)\b"
)
_OBJECT = re.compile(r"\s+(?:the|an?|my|your|his|her|our|their|me|him|us|them|it|any\w*)\b")
_CLAUSE_END = re.compile(r"[.!?;:“\"]|\b(?:been|being|be|having)\b")
_BEYOND_NOT = ("but", ", but", ", and")
_BEFORE_THE_VERB = frozenset(
    "never ever always often seldom already just once only also even almost still first last all "
    "both long later soon somehow sometimes".split()
)
_LINKING = frozenset("be feel look seem sound grow become get stay remain".split())
_AFTER_BE = frozenset("not never always often seldom already once also still ever".split())


def with_perfect(
    source: str, verb: Verb, past: str, usage: Usage, until: int, *, is_modal: bool
) -> Change:
    """The past perfect. `past` is the simple past, and `until` is where the next verb starts."""

    def participles(spans: Iterable[Span]) -> list[Edit]:
        return [respelled(source, span, usage.form(_lower(source, span), "VBN")) for span in spans]

    main = verb.main
    base = _lower(source, main) if main else ""
    if verb.auxiliary and verb.lemma == "do":  # didn't go
        return "had", participles([main, *_infinitives(source, main, until)] if main else [])
    if is_modal and main and base not in ("have", "'ve"):  # could go
        have = respelled(source, main, f"have {usage.form(base, 'VBN')}")
        return past, [have, *participles(_infinitives(source, main, until))]
    if (verb.auxiliary and verb.lemma != "be") or (verb.inverted and not main and past in _WAS):
        return past, []  # It is a perfect already, or has no place for a participle.
    participle = participle_of(source, verb, usage)
    if verb.inverted and main:  # was she going
        return "had", [Edit(main.start, main.end, f"{participle} {source[main.start : main.end]}")]
    after = verb.end
    while verb.lemma == "be" and (word := _NEXT_WORD.match(source, after)) and word[1] in _AFTER_BE:
        after = word.end()
    if after == verb.end and (negation := _NOT.match(source, after)):
        after = negation.end()
    if after > verb.end:  # had never been
        return "had", [Edit(verb.end, after, f"{source[verb.end : after]} {participle}")]
    if not _NEGATIVE.search(_lower(source, verb)) and (adverbs := _adverbs_before(source, verb)):
        words = source[adverbs.start : adverbs.end]  # had never seen
        return participle, [Edit(adverbs.start, adverbs.end, f"had {words}")]
    return f"had {participle}", []


def without_perfect(
    source: str, verb: Verb, main: Span, was: str, usage: Usage, until: int
) -> Change:
    """The simple past. `was` is "was" or "were", and `until` is where the next verb starts."""

    def in_the_past(span: Span) -> Edit:
        word = _lower(source, span)
        is_past = shape(word) == "past" and word not in ("rung", "sunk", "shrunk")
        return respelled(source, span, word if is_past else usage.form(_lemma(source, span), "VBD"))

    joins = _sharing(source, main, until)
    shared = [Span(*found.span("word")) for found in joins]
    is_negative = _NEGATIVE.search(_lower(source, verb)) or _NOT.match(source, verb.end)
    # "Not" does not reach past "but", or past a comma before "and".
    count = next((n for n, found in enumerate(joins) if found["join"] in _BEYOND_NOT), len(joins))
    if _lemma(source, main) == "be":
        if (is_negative and count) or (verb.inverted and shared):
            return "had", []  # "Was" cannot serve "seen" in "had not been there or seen it".
        gone = Edit(main.start - (source[main.start - 1] == " "), main.end, "")
        return was, [gone, *map(in_the_past, shared)]
    if is_negative or verb.inverted:
        count = len(shared) if verb.inverted else count
        bases = (respelled(source, span, _lemma(source, span)) for span in (main, *shared[:count]))
        return "did", [*bases, *map(in_the_past, shared[count:])]
    return "", [*map(in_the_past, (main, *shared))]


def without_have(source: str, have: Span, until: int) -> list[Edit]:
    """After a modal: "have stood and waited" becomes "stand and wait"."""
    if not (found := _WORD_AFTER.match(source, have.end)):
        return []
    main = Span(*found.span(1))
    later = (Span(*found.span("word")) for found in _sharing(source, main, until))
    first, *shared = (respelled(source, span, _lemma(source, span)) for span in (main, *later))
    return [Edit(have.start, main.end, first.replacement), *shared]


def _listed(
    source: str, main: Span, until: int, fits: Callable[[re.Match[str]], bool]
) -> list[re.Match[str]]:
    """The words of the clause that are joined to `main`. A bare comma joins only inside a list."""
    end = _CLAUSE_END.search(source, main.end, until)
    joins = [*filter(fits, _AFTER_A_JOIN.finditer(source, main.end, end.start() if end else until))]
    while joins and joins[-1]["join"] == ",":
        joins.pop()
    return joins


def _infinitives(source: str, main: Span, until: int) -> list[Span]:
    """The later ones that one "did" or modal serves too: "didn't sleep or eat"."""
    last = main.end

    def fits(found: re.Match[str]) -> bool:
        nonlocal last
        word = found["word"]
        if not is_base_form(word) or " to " in source[main.end : found.start()]:
            return False
        # "Didn't buy milk or bread" joins two nouns.
        is_verb = not source[last : found.start()].strip() or is_only_a_verb(word)
        if is_verb := is_verb or _OBJECT.match(source, found.end()) is not None:
            last = found.end()
        return is_verb and found["join"] not in _BEYOND_NOT

    return [Span(*found.span("word")) for found in _listed(source, main, until, fits)]


def _sharing(source: str, main: Span, until: int) -> list[re.Match[str]]:
    """The later participles that one "had" serves too: "had stood and taken"."""
    following = _WORD_AFTER.match(source, main.end)
    if _lower(source, main) == "been" and following and is_participle(following[1].lower()):
        return []  # They share the "been" as well: "had been found and taken".

    def fits(found: re.Match[str]) -> bool:
        word = found["word"]
        is_infinitive = is_base_form(word) and " to " in source[main.end : found.start("word")]
        return is_participle(word) and not is_infinitive and not _is_adjective(source, main, found)

    return _listed(source, main, until, fits)


def _is_adjective(source: str, main: Span, joined: re.Match[str]) -> bool:
    """As in "apples and frozen peas", "felt cold and tired" and "come home, drunk, and"."""
    after = _WORD_AFTER.match(source, joined.end())
    has_noun = after is not None and after[1].islower() and is_only_a_noun(after[1])
    is_state = (_lemma(source, main) in _LINKING or joined["join"] == ",") and after is None
    return is_modifier(joined["word"]) and (has_noun or is_state)


def _lemma(source: str, participle: Span) -> str:
    return lemma_of(_lower(source, participle), "VBN")


def participle_of(source: str, verb: Verb, usage: Usage) -> str:
    """The writer's own past where that is a participle too: "learnt", "hanged"."""
    written, usual = _lower(source, verb), usage.form(verb.lemma, "VBN")
    if verb.tense == "past" and written.endswith(("ed", "t")) and usual.endswith(("ed", "t")):
        return written if written.isalpha() and usual != "got" else usual
    return verb.lemma.removesuffix("e") + "ed" if verb.other_sense else usual


def respelled(source: str, span: Span, word: str) -> Edit:
    """Another word in a stretch, with its capitals and signs."""
    written = source[span.start : span.end]
    return Edit(span.start, span.end, as_written(in_case_of(plainly(written), word), written))


def _adverbs_before(source: str, verb: Verb) -> Span | None:
    """The first of those between the subject and the verb: "only" in "I only just saw"."""
    first, at = None, verb.start
    while found := _WORD_BEFORE.search(source, max(at - 30, 0), at):
        word = found[1]
        if word not in _BEFORE_THE_VERB and not (word.endswith("ly") and is_adverb(word)):
            break
        if source.endswith(("the ", "The ", "at ", "At "), 0, found.start(1)):
            break  # The first came late.
        first, at = Span(*found.span(1)), found.start(1)
    return first


def _lower(source: str, span: Span) -> str:
    return plainly(source[span.start : span.end]).lower()
