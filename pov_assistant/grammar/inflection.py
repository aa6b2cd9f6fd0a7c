"""A finite verb in another person, number or tense."""

import re

from pov_assistant.grammar.spelling import as_written, plainly
from pov_assistant.grammar.verbs import agreeing_forms, form_of, in_case_of, lemma_of
from pov_assistant.records import Edit, Span, Verb
from pov_assistant.records.result import VerbForm

PAST_MODALS = {"can": "could", "will": "would", "may": "might", "shall": "should"}
_MODALS = {*PAST_MODALS, "must", "ought"}
_NEGATIVE = re.compile(r"(?:n\Wt|(?<=^can)not)$", re.IGNORECASE)
_BARE_NEGATIVE = re.compile(
    r"^(do|does|did|is|are|was|were|has|have|had|ca|wo|ai|\w+ould)(nt)$", re.IGNORECASE
)
_BEFORE_NT = {"can": "ca", "will": "wo", "shall": "sha"}
_ENDINGS = {"am": "m", "are": "re", "is": "s", "has": "s", "have": "ve", "had": "d"}
_ENDINGS |= {"would": "d", "will": "ll"}
_TAKE_ANY_ENDING = {"i", "we", "you", "he", "she", "they"}
_HISSING_END = re.compile(r"(s|x|z|ch|sh|ce|se|ze|ge)$", re.IGNORECASE)
_WORD_BEFORE = re.compile(r"(\w+)\W*$")
_NOT = re.compile(r"\s+not\b")


def inflect(
    source: str, verb: Verb, person: int, plural: bool, form: VerbForm, host: str | None = None
) -> list[Edit]:
    """The edits, in order, that give a verb this subject and this form. A perfect can take two.

    `host` is the new words that a contracted verb now leans on: after "James", "'m" is " is".
    """
    if not verb.agrees or (plural and verb.plural):
        person, plural = verb.person, verb.plural
    is_same = (person, plural, form) == (verb.person, verb.plural, verb.tense)
    if is_same and (host is None or not verb.contracted):
        return []
    if form == "past perfect":
        word, rest = _with_perfect(source, verb, person, plural)
    elif form == "simple past" and verb.lemma == "have" and verb.auxiliary and verb.main:
        word, rest = _without_perfect(source, verb, verb.main, person, plural)
    else:
        word, rest = finite_form(verb, person, plural, past=form != "present"), []
    if not word:
        has_space = not verb.contracted and source.startswith(" ", verb.end)
        return [Edit(verb.start, verb.end + has_space, ""), *rest]
    words = _contracted(source, verb, word, host) if verb.contracted else _whole(source, verb, word)
    if words == _plain(source, verb):
        return rest
    edits = [Edit(verb.start, verb.end, as_written(words, source[verb.start : verb.end])), *rest]
    return [edit for edit in edits if edit.replacement != source[edit.start : edit.end]]


def finite_form(verb: Verb, person: int, plural: bool, *, past: bool) -> str:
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
        return form_of(lemma, "VBD")
    return agreeing_forms(lemma)[0] if is_third else lemma


def _own_form(verb: Verb) -> str:
    return finite_form(verb, verb.person, verb.plural, past=verb.tense == "past")


def _is_modal(verb: Verb) -> bool:
    return verb.auxiliary and verb.lemma in _MODALS


def _whole(source: str, verb: Verb, word: str) -> str:
    """The word with the capitals and the "n't" of the one that it replaces."""
    written = _plain(source, verb)
    stem = _NEGATIVE.sub("", written)
    negative = written[len(stem) :]
    is_invariable = verb.lemma != "be" and (verb.tense == "past" or _is_modal(verb))
    if is_invariable and word == _own_form(verb):
        return written  # The writer's own "learnt".
    if word == verb.lemma + "s" and stem.lower() == verb.lemma:
        return agreeing_forms(stem)[0] + negative  # DMs
    word, space, rest = word.partition(" ")
    if negative.lower() == "not" and word != "can":
        negative = " " + negative
    elif negative and word == "am":
        word, negative = ("are", negative) if verb.inverted else (word, " not")
    elif len(negative) == 3 and not negative.isalpha():
        word = _BEFORE_NT.get(word, word)
    return in_case_of(stem, word) + negative + space + (rest.upper() if stem.isupper() else rest)


def _contracted(source: str, verb: Verb, word: str, host: str | None) -> str:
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
        contracts = first in _ENDINGS and not owns
    else:  # "Mara's late", but "James is late".
        contracts = word == "is" and " " not in host and not _HISSING_END.search(host)
    words = f"'{_ENDINGS[first]}{space}{rest}" if contracts else f" {word}"
    return words.upper() if written.isupper() else words


def _with_perfect(source: str, verb: Verb, person: int, plural: bool) -> tuple[str, list[Edit]]:
    """The finite word of the past perfect, and the edits after it."""
    past, main = finite_form(verb, person, plural, past=True), verb.main
    base = _plain(source, main).lower() if main else ""
    if verb.auxiliary and verb.lemma == "do":  # didn't go
        return "had", [_respelled(source, main, form_of(base, "VBN"))] if main else []
    if _is_modal(verb) and main and base not in ("have", "'ve"):
        return past, [_respelled(source, main, f"have {form_of(base, 'VBN')}")]  # could go
    if (verb.auxiliary and verb.lemma != "be") or (verb.inverted and not main):
        return past, []  # It is a perfect already, or has no place for a participle.
    participle = form_of(verb.lemma, "VBN")
    if verb.inverted and main:  # was she going
        return "had", [Edit(main.start, main.end, f"{participle} {source[main.start : main.end]}")]
    if negation := _NOT.match(source, verb.end):
        return "had", [Edit(*negation.span(), f"{negation[0]} {participle}")]
    return f"had {participle}", []


def _without_perfect(
    source: str, verb: Verb, main: Span, person: int, plural: bool
) -> tuple[str, list[Edit]]:
    """The finite word of the simple past, empty if the auxiliary goes, and the edits after it."""
    lemma = lemma_of(_plain(source, main).lower(), "VBN")
    if lemma == "be":
        gone = Edit(main.start - (source[main.start - 1] == " "), main.end, "")
        return "were" if plural or person == 2 else "was", [gone]
    is_negative = _NEGATIVE.search(_plain(source, verb)) or _NOT.match(source, verb.end)
    if is_negative or verb.inverted:
        return "did", [_respelled(source, main, lemma)]
    return "", [_respelled(source, main, form_of(lemma, "VBD"))]


def _respelled(source: str, span: Span, word: str) -> Edit:
    word = in_case_of(_plain(source, span), word)
    return Edit(span.start, span.end, as_written(word, source[span.start : span.end]))


def _plain(source: str, span: Span) -> str:
    """With the apostrophe that "dont" lacks."""
    written = plainly(source[span.start : span.end])
    return _BARE_NEGATIVE.sub(lambda bare: f"{bare[1]}{bare[2][0]}'{bare[2][1]}", written)
