"""A slot for each place where a form of the old name stands, with "a", "an" and its apostrophe."""

import re
from collections.abc import Iterator

from pov_assistant.grammar.verbs import is_known
from pov_assistant.reading.mentions.names import fold, parse_name
from pov_assistant.records import Flag, Mention, Reading, Slot, Span
from pov_assistant.records.reading import NARRATOR
from pov_assistant.records.spans import bounds, overlapping, starting_in
from pov_assistant.retelling.renaming.bearers import SOMEONE_ELSE, Bearers, name_in
from pov_assistant.retelling.renaming.offers import doubt, flag_on, offer

_MONTHS = ("april", "may", "june", "august")
_ARTICLE = re.compile(r"(?<![^\W_])(an?)(\s+[*_\"“‘']*)\Z", re.IGNORECASE)
_VOWEL_SOUND = re.compile(r"(?!eu|ew|u[nrs][aeiou])[aeiou]|y[^aeiou]|hono")
_UNSURE_SOUND = re.compile(r"u.[aeiou]|y[^aeiou]|hono")
_BARE_APOSTROPHE = re.compile(r"(?<=[sxzSXZ])['’](?![^\W_])")
_CAPITALS_AFTER = re.compile(r"(?: [A-Z][a-z]+)*")
_CAPITALS_BEFORE = re.compile(r"(?:(?<=[a-z,] )(?:[A-Z][a-z]+ )+|\b(?:M[rs]+|Dr)\.? )\Z")
_NOT_READ = ("heading", "front")
_LIKELY_NAME, _MAYBE_NAME, _OPENING_WORD = 0.75, 0.3, 0.1
_SHOWN = 0.6


def name_slots(reading: Reading, bearers: Bearers, stretch: Span) -> Iterator[Slot]:
    for found in bearers.forms.find(reading.text, *bounds(stretch)):
        form = Span(*found.span("form"))
        is_lowered = bearers.forms.is_lowered(found)
        if _is_syntax(reading, form) or (is_lowered and _is_ordinary(found[0])):
            continue
        mention = bearers.people.use_at(form)
        if mention and found["plural"] is None:
            chance, flag = _of_person(bearers, mention, form)
        else:
            chance, flag = _of_word(reading, bearers, found)
        yield _slot(reading.text, bearers, found, mention, chance, flag)


def whole_name_at(text: str, start: int, end: int) -> str:
    """The words of a stretch with the capitalised words beside it: "Marsh Lane"."""
    before = _CAPITALS_BEFORE.search(text, max(start - 60, 0), start)
    after = _CAPITALS_AFTER.match(text, end)
    return text[before.start() if before else start : after.end() if after else end]


def _of_person(bearers: Bearers, mention: Mention, form: Span) -> tuple[float, Flag | None]:
    """Where the reading has a name."""
    people, old = bearers.people, bearers.rename.old
    written = people.written(mention)
    chance = bearers.chance(written, people.person_of(mention), mention)
    rivals = [people.fullest(person) for person in bearers.rivals(name_in(written))]
    if mention.character == NARRATOR and not bearers.is_family:
        if bearers.narrates(mention):
            return max(chance, 0.9 if rivals else 1.0), None
        if bearers.has_narrator(mention) and bearers.fits(name_in(written)):
            chance, rivals = min(chance, _MAYBE_NAME), ["the narrator"]
    if chance == SOMEONE_ELSE:
        is_first = people.first.get(name_in(written)) == mention
        reason = f"{written} was taken for someone other than {old}, and keeps the name throughout."
        return chance, flag_on(form, "A namesake", reason, _SHOWN * is_first)
    other = rivals[0] if rivals else "someone else"
    reason = f"“{written}” could be {old} or {other}, and {_outcome(chance)}."
    return chance, flag_on(form, "Which of them?", reason, doubt(chance))


def _of_word(reading: Reading, bearers: Bearers, found: re.Match[str]) -> tuple[float, Flag | None]:
    """Where the reading has no name: in a heading, a plural, a place's name or "Will you?"."""
    form, written = Span(*found.span("form")), found[0]
    whole = whole_name_at(reading.text, *found.span())
    block = next(iter(overlapping(reading.layout.blocks, *bounds(form))), None)
    is_heading = block is not None and block.kind in _NOT_READ
    is_word = _is_ordinary(found["form"])
    if found["plural"]:
        is_ours = bearers.is_family or not (bearers.namesakes or is_word)
        chance = _LIKELY_NAME if is_ours else _MAYBE_NAME
    elif is_heading and block:
        line = reading.text[block.start : block.end]
        is_alone = re.search(rf"(?:^|[.:#*_—–-])\s*{re.escape(written)}\W*$", line)
        chance = _LIKELY_NAME if is_word and not is_alone else 1.0
        chance = min(chance, bearers.chance(written, None, form))
    elif whole != written:
        chance = _LIKELY_NAME if bearers.fits(name_in(whole)) else _MAYBE_NAME
    elif is_word:
        chance = _OPENING_WORD if _opens_question(reading.text, form) else _MAYBE_NAME
    else:
        chance = min(_LIKELY_NAME, bearers.chance(written, None, form))
    named = written if is_heading else whole
    reason = f"“{named}” may or may not mean {bearers.rename.old}, and {_outcome(chance)}."
    return chance, flag_on(form, "Is this the character?", reason, doubt(chance))


def _slot(
    text: str,
    bearers: Bearers,
    found: re.Match[str],
    mention: Mention | None,
    chance: float,
    flag: Flag | None,
) -> Slot:
    (start, end), words = found.span(), bearers.forms.replacement(found)
    new = words
    if _owns(text, found, mention) and not words.lower().endswith(("s", "x", "z")):
        words, end = f"{words}{text[end]}{'S' if words.isupper() else 's'}", end + 1
    if article := _ARTICLE.search(text, max(start - 12, 0), start):
        fitting = "an" if _VOWEL_SOUND.match(fold(new)) else "a"
        if fitting != article[1].lower():
            fitting = fitting.upper() if new.isupper() and article[1].isupper() else fitting
            start, words = article.start(), article[1][0] + fitting[1:] + article[2] + words
        if flag is None and chance >= 0.5 and _UNSURE_SOUND.match(fold(new)):
            reason = f"“{fitting.lower()} {new}” depends on how the name is said."
            flag = flag_on(Span(start, end), "A or an?", reason, _SHOWN)
    if flag is None and chance >= 0.5:
        flag = _clash(bearers, mention, new, Span(start, end))
    entity = bearers.rename.new or bearers.rename.old
    return offer(Span(start, end), entity, "name", (words, text[start:end]), chance, flag)


def _clash(bearers: Bearers, mention: Mention | None, new: str, span: Span) -> Flag | None:
    """A flag on the first use of a name that somebody else has, and keeps."""
    people, name = bearers.people, parse_name(new)
    if mention is None or people.first.get(name_in(people.written(mention))) != mention:
        return None
    other = people.first.get(name)
    if other is None or people.person_of(other) in bearers.own or bearers.is_freed(name):
        return None
    reason = f"Someone else in the book is called {new} already."
    return flag_on(span, f"Two are called {new}", reason, 0.9)


def _owns(text: str, found: re.Match[str], mention: Mention | None) -> bool:
    """Whether the apostrophe of "James' coat" follows, and not a quotation mark."""
    if not _BARE_APOSTROPHE.match(text, found.end()):
        return False
    line = text[max(found.start() - 200, 0) : found.start()].rsplit("\n", 1)[-1]
    is_quoting = re.search(r"(?<![^\W_])(?:‘[^’]*|'\w[^']*|')\Z", line)
    return not is_quoting or (mention is not None and mention.case == "determiner")


def _opens_question(text: str, form: Span) -> bool:
    """Whether a word has its capital for its place alone: "Will you come?"."""
    before = text[max(form.start - 12, 0) : form.start]
    opens = re.search(r"(?:\A|[.!?\n“\"‘'])[\s*_]*\Z", before)
    follows = re.match(r" (?:I|you|we|s?he|they|it|the|this|that)\b", text[form.end : form.end + 7])
    return bool(opens and follows)


def _is_ordinary(word: str) -> bool:
    return is_known(word.lower()) or word.lower() in _MONTHS


def _is_syntax(reading: Reading, span: Span) -> bool:
    """Whether it is in code, an address or markup."""
    layout = reading.layout
    marks = starting_in(layout.marks, max(span.start - 500, 0), span.end)
    return (
        any(block.kind == "code" for block in overlapping(layout.blocks, *bounds(span)))
        or any(quoted.kind == "literal" for quoted in overlapping(layout.quoted, *bounds(span)))
        or any(mark.kind in ("markup", "code") and mark.contains(span) for mark in marks)
    )


def _outcome(chance: float) -> str:
    return "was renamed" if chance >= 0.5 else "was kept"
