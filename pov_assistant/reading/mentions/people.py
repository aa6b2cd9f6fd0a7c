"""Third persons in a parsed paragraph: pronouns, names and noun phrases for people."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pov_assistant.grammar.pronouns import SINGULAR_THEY_REFLEXIVE, THIRD
from pov_assistant.lexicon import people_words as words
from pov_assistant.reading.mentions.names import (
    GIVEN_NAMES,
    TITLES,
    Name,
    fold,
    is_person_noun,
    noun_pronouns,
    parse_name,
)
from pov_assistant.reading.syntax.tokens import SUBJECTS
from pov_assistant.records.reading import Form, Pronouns

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

THIRD_PERSON: dict[str, Pronouns] = {
    **{form: pronouns for pronouns, forms in THIRD.items() for form in forms.values()},
    SINGULAR_THEY_REFLEXIVE: "they",
}
_MODIFIERS = ("det", "predet", "poss", "amod", "compound", "nummod", "nmod")
_LONGEST_PHRASE = 12


@dataclass(frozen=True, slots=True)
class Person:
    """Offsets count tokens, and `end` is exclusive."""

    start: int
    end: int
    head: int
    form: Form
    pronouns: Pronouns | None


def find_people(doc: Doc) -> list[Person]:
    """Sorted by start, the longer first. A possessor nests in its phrase: "[[Tom]'s wife]"."""
    people = [name for run in _capitalised_runs(doc) if (name := _as_name(run))]
    named = {i for name in people for i in range(name.start, name.end)}
    for token in doc:
        if token.i in named:
            continue
        if token.lower_ in THIRD_PERSON:
            pronouns = THIRD_PERSON[token.lower_]
            people.append(Person(token.i, token.i + 1, token.i, "pronoun", pronouns))
        elif (noun := _as_noun(token)) and named.isdisjoint(range(token.i, noun.end)):
            people.append(noun)
    return sorted(people, key=lambda person: (person.start, -person.end))


def _is_name_word(token: Token) -> bool:
    if token.text.startswith("d'") and token.text[2:].istitle():
        return True  # d'Artagnan
    if not token.text[0].isupper() or token.lower_ in THIRD_PERSON or token.text == "I":
        return False
    word = fold(token.text)
    if token.pos_ == "PROPN":
        return True
    if word in TITLES and token.i + 1 < len(token.doc) and token.nbor().is_title:
        return token.nbor().pos_ in ("PROPN", "NOUN")
    # The tagger takes "Rose" and "Ysolde" for common words, most of all at a sentence's start.
    in_noun_place = token.dep_ in (*SUBJECTS, "poss", "dobj", "pobj", "dative")
    if word in GIVEN_NAMES:
        in_noun_place |= token.i + 1 < len(token.doc) and token.nbor().tag_ in ("VBD", "VBZ", "VBN")
        return in_noun_place or not (token.is_stop or token.pos_ in ("VERB", "AUX"))
    if token.is_stop or token.tag_ == "NNS" or not token.is_title:
        return False
    if token.i and not token.is_sent_start and token.nbor(-1).is_alpha:
        return in_noun_place or token.ent_type_ == "PERSON"
    acts = token.dep_ == "nsubj" and token.head.lower_ in words.PERSON_VERBS
    is_kin = token.n_lefts == 0 and word in TITLES | words.FEMALE_NOUNS | words.MALE_NOUNS
    return token.ent_type_ == "PERSON" or acts or (in_noun_place and (token.is_oov or is_kin))


def _capitalised_runs(doc: Doc) -> Iterator[Span]:
    """Runs such as "Mr. de la Mare", "Jean-Luc" and "J. R. Ewing"."""
    start = 0
    while start < len(doc):
        is_epithet = doc[start].is_sent_start and doc[start].lower_ in words.EPITHETS
        if is_epithet or not _is_name_word(doc[start]):
            start += 1
            continue
        end = start + 1
        while (after := _next_name_word(doc, end)) and after - start < _LONGEST_PHRASE:
            end = after + 1
        yield doc[start:end]
        start = end


def _next_name_word(doc: Doc, at: int) -> int | None:
    last = doc[at - 1]
    if at + 1 < len(doc) and doc[at].text == "-" and not last.whitespace_ + doc[at].whitespace_:
        # The second half may be in lower case: "Min-jun".
        return at + 1 if doc[at + 1].is_title or doc[at + 1].pos_ == "PROPN" else None
    is_short = fold(last.text) in TITLES and len(last.text) <= 4 and last.lower_ != "miss"
    if at < len(doc) and doc[at].text == "." and is_short and not is_person_noun(last.lower_):
        at += 1
    while at < len(doc) and doc[at].text in words.PARTICLES:
        at += 1 + (at + 1 < len(doc) and doc[at + 1].text == "-")
    if at >= len(doc):
        return None
    if fold(last.text) in TITLES:
        return at if (doc[at].is_title and not doc[at].is_stop) or _is_name_word(doc[at]) else None
    # Two names can meet, as in "I told Tom Anne was ill".
    apart = last.dep_ in ("dobj", "dative", "pobj") and doc[at].dep_ in SUBJECTS
    is_when = fold(doc[at].text) in words.NOT_NAMES or fold(last.text) in words.NOT_NAMES
    return at if _is_name_word(doc[at]) and not apart and not is_when else None


def _as_name(run: Span) -> Person | None:
    head, name = run.root, parse_name(run.text)
    if not name.words or name.words[-1] in words.NOT_NAMES or len(run.text) < 2:
        return None
    if len(name.words) > 1 and name.words[-1] in words.PLACE_WORDS and not _is_known(name):
        return None
    if head.dep_ in ("compound", "amod", "nmod") and head.head.i >= run.end:
        # "The Armstrong house", unless the parser has made a noun of the verb in "Joan nods".
        if any(child.dep_ in ("det", "poss") for child in head.head.lefts):
            return None
        if not _is_known(name):
            return None
    determiner = next((child for child in head.lefts if child.dep_ in ("det", "poss")), None)
    if determiner is not None and not name.titles:
        if is_person_noun(name.words[-1]):
            return None
        if determiner.lower_ == "the" and head.ent_type_ == "PERSON" and head.tag_ == "NNPS":
            return Person(min(determiner.i, run.start), run.end, head.i, "name", "they")
        if name.words[0] not in GIVEN_NAMES and head.head.lower_ not in words.PERSON_VERBS:
            return None
    if not _stands_for_person(head, name):
        return None
    return Person(run.start, run.end, head.i, "name", _described_as(run) or name.pronouns)


def _is_known(name: Name) -> bool:
    is_title = bool(name.titles) and len(name.words) == 1
    is_place = name.words[-1] in words.PLACE_WORDS and name.words[-1] not in ("hall", "lane", "day")
    return is_title or (not is_place and (bool(name.titles) or name.words[0] in GIVEN_NAMES))


def _stands_for_person(head: Token, name: Name) -> bool:
    """spaCy's entity labels are weak on fiction, so the name's part in the sentence counts too."""
    while head.dep_ == "conj" and head.head.pos_ == "PROPN" and not _is_known(name):
        if _is_known(parse_name(head.head.text) if head.head.is_alpha else name):
            return True
        head = head.head
    preposition = head.head.lower_ if head.dep_ == "pobj" else ""
    is_place = head.ent_type_ in ("GPE", "LOC", "FAC", "DATE", "NORP", "LANGUAGE", "EVENT")
    if preposition in words.PLACE_PREPOSITIONS:
        return bool(name.titles) or (_is_known(name) and not is_place)
    if _is_known(name) or head.ent_type_ == "PERSON" or is_person_noun(name.words[-1]):
        return True
    if head.dep_ in (*SUBJECTS, "poss", "dative") or preposition == "with":
        return True
    return not is_place and head.dep_ in ("dobj", "pobj", "appos", "attr", "conj")


def _described_as(run: Span) -> Pronouns | None:
    """The gender in "my sister Sam" or "Sam, my sister", if the name has no title to show it."""
    head = run.root
    nouns = [child for child in head.children if child.dep_ in ("appos", "compound")]
    nouns += [head.head] if head.dep_ == "appos" and head.head.i == run.start - 1 else []
    if parse_name(run.text).pronouns and not any(noun.i == run.start - 1 for noun in nouns):
        return None
    genders = (noun_pronouns(noun.lower_) for noun in nouns if noun.tag_ == "NN" and noun.is_lower)
    return next((gender for gender in genders if gender in ("she", "he")), None)


def _as_noun(token: Token) -> Person | None:
    word, doc = fold(token.text), token.doc
    if not _stands_for_people(token, word):
        return None
    in_law = doc[token.i + 1 : token.i + 5].text.lower() == "-in-law"
    if (token.dep_ in ("compound", "amod", "nmod") and not in_law) or _is_predicate(token):
        return None
    head = token.head if in_law and token.i < token.head.i <= token.i + 4 else token
    lefts = [c.left_edge.i for c in (*head.lefts, *token.lefts) if c.dep_ in _MODIFIERS]
    start = min([i for i in lefts if token.i - i < _LONGEST_PHRASE] + [token.i])
    pronouns = "they" if token.tag_ in ("NNS", "NNPS") else noun_pronouns(word)
    return Person(start, token.i + (5 if in_law else 1), head.i, "noun", pronouns)


def _stands_for_people(token: Token, word: str) -> bool:
    determiners = [child.dep_ for child in token.lefts if child.dep_ in ("det", "poss")]
    if word in words.AFTER_DETERMINER:
        return "det" in determiners or (bool(determiners) and token.dep_ in SUBJECTS)
    if word in words.AS_SUBJECT:
        among = [noun for child in token.rights if child.lower_ == "of" for noun in child.rights]
        if among:  # "One of the guards"
            return is_person_noun(fold(among[0].text))
        is_denied = any(child.lower_ == "no" for child in token.lefts)
        acts = token.dep_ == "nsubj" and token.head.pos_ == "VERB"
        return acts and bool(determiners) and not is_denied
    if token.pos_ not in ("NOUN", "PROPN"):
        return word in ("someone", "somebody")
    acts = token.dep_ == "nsubj" and token.head.lower_ in words.PERSON_VERBS
    acts = acts and word.removesuffix("s") not in words.NOT_PEOPLE
    return acts or is_person_noun(word) or word in words.ANIMALS


def _is_predicate(noun: Token) -> bool:
    """ "She was a nurse" and "he worked as a guard" bring nobody new on stage."""
    if noun.dep_ == "attr":
        subjects = [c.lower_ for c in noun.head.children if c.dep_ in (*SUBJECTS, "expl")]
        return not {"there", "it", "this", "that"}.intersection(subjects)
    is_general = any(child.lower_ in ("a", "an") for child in noun.lefts)
    is_likeness = noun.dep_ == "pobj" and noun.head.lower_ in ("as", "like") and is_general
    return is_likeness or noun.dep_ == "oprd"
