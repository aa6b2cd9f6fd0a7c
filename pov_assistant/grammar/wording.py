"""From a chosen mention to the edits it brings about."""

import re

from pov_assistant.grammar.pronouns import THIRD_FORMS
from pov_assistant.records import Contraction, Edit, Mention
from pov_assistant.records.reading import Case

_SPELLED_OUT = {"be": "is", "have": "has", "own": "has"}
_PLURAL_SPELLED_OUT = {"be": "are", "have": "have", "own": "have"}
_PLURAL_ENDINGS = {"be": "re", "have": "ve", "own": "ve", "had": "d", "would": "d", "will": "ll"}
_SINGULAR_ENDINGS = _PLURAL_ENDINGS | {"be": "s", "have": "s"}
_HISSING_END = re.compile(r"(s|x|z|ch|sh|ce|se|ze|ge)$", re.IGNORECASE)
_PLURAL = re.compile(r"^(they|we|you|both)\b|\b(and|&|of them)\b", re.IGNORECASE)


def apostrophe_of(text: str) -> str:
    """The apostrophe that the writer uses, or that would go with their quotation marks."""
    curly, straight = text.count("’"), text.count("'")
    if curly == straight:
        curly, straight = text.count("“"), text.count('"')
    return "’" if curly > straight else "'"


def in_case(name: str, case: Case, apostrophe: str) -> str:
    return f"{name}{apostrophe}s" if case in ("determiner", "possessive") else name


def with_capitals(words: str, mention: Mention) -> str:
    if mention.capital == "all":
        return words.upper()
    return words[:1].upper() + words[1:] if mention.capital == "first" else words


def looks_plural(words: str) -> bool:
    """Whether a writer's own wording takes the verbs of "they": "Mara and Tom"."""
    return _PLURAL.search(words) is not None


def edits_for(source: str, mention: Mention, words: str, *, plural: bool) -> tuple[Edit, ...]:
    """The edits that put `words` in the mention's place and make its verbs agree."""
    original = source[mention.start : mention.end]
    if words == original:
        return ()
    edits = [Edit(mention.start, mention.end, words)]
    if ending := mention.contraction:
        written = source[ending.start : ending.end]
        new = _contraction(words, ending, written[0], plural=plural or mention.coordinated)
        new = new.upper() if written.isupper() else new
        if ending.start == mention.end:
            edits = [Edit(mention.start, ending.end, words + new)]
        elif new != written:  # Markup lies between the two: *I*'m.
            edits.append(Edit(ending.start, ending.end, new))
    for verb in mention.verbs:
        form = verb.plural if plural else verb.singular
        if form != source[verb.start : verb.end]:
            edits.append(Edit(verb.start, verb.end, form))
    return tuple(sorted(edits, key=lambda edit: edit.start))


def _contraction(words: str, ending: Contraction, apostrophe: str, *, plural: bool) -> str:
    meaning = ending.meaning
    if words.lower() in THIRD_FORMS:
        if plural:
            return apostrophe + _PLURAL_ENDINGS[meaning]
        if meaning != "own":  # "She's no idea" would read as "she is".
            return apostrophe + _SINGULAR_ENDINGS[meaning]
    elif meaning == "be" and not plural and " " not in words and not _HISSING_END.search(words):
        return apostrophe + "s"  # "Mara's late", but "James is late".
    return " " + spelled_out(ending, plural=plural)


def spelled_out(ending: Contraction, *, plural: bool) -> str:
    return (_PLURAL_SPELLED_OUT if plural else _SPELLED_OUT).get(ending.meaning, ending.meaning)
