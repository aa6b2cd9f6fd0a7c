"""Noun phrases that could stand for the narrator, as Chen and Bunescu draw them from the text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pov_assistant.grammar.relations import RELATIONS
from pov_assistant.reading.mentions.names import is_person_noun

if TYPE_CHECKING:
    from spacy.tokens import Token


def descriptions_at(mention: Token) -> tuple[str, ...]:
    """ "I was a doctor" and "I, a doctor," give "the doctor"; "my old father" gives "my father"."""
    head = mention.head
    if mention.dep_ == "poss":
        return (f"my {head.lower_}",) if head.lower_ in RELATIONS else ()
    nouns = [child for child in mention.children if child.dep_ == "appos"]
    if mention.dep_ == "nsubj" and head.dep_ in ("ROOT", "conj") and _is_plain_statement(head):
        nouns += [child for child in head.children if child.dep_ == "attr"]
    return tuple(_phrase(noun) for noun in nouns if _describes_person(noun))


def _is_plain_statement(verb: Token) -> bool:
    hedged = any(child.dep_ == "neg" or child.tag_ == "MD" for child in verb.children)
    return not hedged and verb.sent[-1].text != "?"


def _describes_person(noun: Token) -> bool:
    has_article = any(child.lower_ in ("a", "an", "the") for child in noun.lefts)
    return noun.tag_ == "NN" and has_article and is_person_noun(noun.lower_)


def _phrase(noun: Token) -> str:
    first = min((c.i for c in noun.lefts if c.dep_ == "compound"), default=noun.i)
    return f"the {noun.doc[first : noun.i + 1].text}"
