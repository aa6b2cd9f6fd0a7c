"""Labelled present-tense sentences, made from past-tense ones.

In "She got up, showered and left" the endings show which words are verbs. Retold as "I get up,
shower and leave", the sentence is as hard as a writer's own, and the answer is known.
"""

from __future__ import annotations

import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from pov_assistant.grammar.verbs import agreeing_forms, infinitives, shape
from pov_assistant.reading.layout import lay_out
from pov_assistant.reading.mentions.names import is_person_noun
from pov_assistant.reading.syntax.parse import parse
from pov_assistant.reading.syntax.pieces import cut_pieces
from pov_assistant.reading.syntax.tokens import SUBJECTS, clause_head, subject_of
from pov_assistant.reading.verbs.shared_verbs import Clause, describe, find_suspects
from pov_assistant.reading.verbs.subjects import own_verb

_SENTENCE = re.compile(r"\S.*?(?:(?<!Mr)(?<!Mrs)(?<!Dr)[.!?](?= [A-Z\"])|$)")
_AFTER_LINK = re.compile(r"(?:,|;|\b(?:and|but|or|then)) (?:\w+ly )?(?=([a-z]+))")
_UNUSABLE = re.compile(r"\b(I|me|my|you|we)\b|'d\b")
_SHAPES = ("past", "present", "either")
_FORMS = {"she": ("she", "her", "her", "herself"), "he": ("he", "him", "his", "himself")}
_MODALS = {"could": "can", "would": "will"}
_NARRATORS = (("I", "me", "my", "myself"),) * 4 + (("you", "you", "your", "yourself"),)
_CROWDS = ("they", "they", "we", "the others", "people", "the girls", "my parents", "two men")
_JOINTS = (", and ", ", but ", " as ", " while ", "; ", " when ", " and ", " until ")
_CROWDED = 0.2
_DROPPED_ANDS = 0.3
"""Today's fiction often strings verbs together with commas alone, which these books seldom do."""


@dataclass(frozen=True)
class Retold:
    text: str
    subjects: frozenset[int]
    verbs: frozenset[int]
    """Offsets of the narrator's finite verbs."""


@dataclass(frozen=True)
class VerbExample:
    facts: list[int]
    dense: bytes
    """float16."""
    is_verb: bool
    parser_says: bool
    shown: str


def examples_of(nlp: Language, book: str, rng: random.Random) -> Iterator[VerbExample]:
    pieces = cut_pieces(book, lay_out(book))
    sentences = (match[0] for piece in pieces for match in _SENTENCE.finditer(piece.text))
    wanted = [s for s in sentences if len(s) < 300 and not _UNUSABLE.search(s)]
    wanted = [s for s in wanted if any(shape(word) in _SHAPES for word in _AFTER_LINK.findall(s))]
    retold = list(_retell_all(parse(nlp, wanted), rng))
    for sentence, doc in zip(retold, parse(nlp, [r.text for r in retold]), strict=True):
        for span in doc.sents:
            subjects = [token for token in span if token.idx in sentence.subjects]
            clauses = [Clause(s, verb) for s in subjects if (verb := own_verb(s)) is not None]
            for suspect in find_suspects(clauses) if clauses else ():
                token = suspect.token
                facts, dense = describe(suspect)
                yield VerbExample(
                    facts,
                    dense.astype("float16").tobytes(),
                    token.idx in sentence.verbs,
                    token.dep_ == "conj" and _subject_of(token) in subjects,
                    f"{doc.text[: token.idx]}[{token.text}]{doc.text[token.idx + len(token) :]}",
                )


def _retell_all(docs: Iterable[Doc], rng: random.Random) -> Iterator[Retold]:
    """Some sentences come twice: the second time they are about other people, as in
    "I nod, but the others laugh and clap", which is rare in the books and hard.
    """
    opening: Retold | None = None
    for doc in docs:
        if (retold := retell(doc[:], rng, rng.choice(_NARRATORS))) is None:
            continue
        yield retold
        crowd = (rng.choice(_CROWDS), "them", "their", "themselves")
        if opening and rng.random() < _CROWDED and (theirs := retell(doc[:], rng, crowd)):
            clause = theirs.text[0].lower() + theirs.text[1:]
            yield replace(opening, text=opening.text[:-1] + rng.choice(_JOINTS) + clause)
        if len(retold.text) < 70 and retold.text.endswith("."):
            opening = retold


def retell(sentence: Span, rng: random.Random, narrator: tuple[str, ...]) -> Retold | None:
    """In the present tense, with its first subject that is one person as the narrator."""
    first = next(filter(_is_one_person, sentence), None)
    tags = {token.tag_ for token in sentence}
    if first is None or "VBD" not in tags or tags & {"VBZ", "VBP"}:
        return None
    focus = first.lower_
    pieces: list[str] = []
    subjects, verbs, at = set(), set(), 0
    for token in sentence:
        if first.left_edge.i <= token.i < first.i:
            continue
        word = _pronoun(token, focus, narrator) or _MODALS.get(token.lower_, token.text)
        if token.lower_ == focus and token.dep_ in SUBJECTS:
            word = narrator[0]
            subjects.add(at)
        if _is_past(token):
            subject = _subject_of(token)
            if subject is None:
                return None
            is_narrator = subject.lower_ == focus and not subject.conjuncts
            word = _present(token, narrator[0] if is_narrator else _number(subject))
            verbs |= {at} if is_narrator else set()
        elif _joins_verbs(token) and pieces and rng.random() < _DROPPED_ANDS:
            after_comma = token.nbor(-1).text == ","
            word = "" if after_comma else ","
            pieces[-1] = pieces[-1].rstrip()
            at = sum(map(len, pieces))
        pieces.append((word if pieces else word[:1].upper() + word[1:]) + token.whitespace_)
        at += len(pieces[-1])
    text = "".join(pieces).replace("willn't", "won't  ").replace("cann't", "can't ")
    return Retold(text, frozenset(subjects), frozenset(verbs)) if "  " not in text else None


def _is_one_person(token: Token) -> bool:
    is_person = token.lower_ in _FORMS or token.tag_ == "NNP" or is_person_noun(token.lower_)
    is_bare = token.tag_ != "NNS" and not token.n_rights and token.i - token.left_edge.i < 4
    return token.dep_ in SUBJECTS and is_person and is_bare


def _pronoun(token: Token, focus: str, narrator: tuple[str, ...]) -> str | None:
    forms = _FORMS.get(focus, ())
    if token.lower_ not in forms:
        return None
    return narrator[2 if token.tag_ == "PRP$" else forms.index(token.lower_)]


def _is_past(token: Token) -> bool:
    if token.tag_ == "VBD":
        # After "had opened the door and", a further verb is a participle whatever its tag.
        return not (token.dep_ == "conj" and _inherits_auxiliary(token))
    shares = token.dep_ == "conj" and token.head.tag_ == "VBD" and token.head.pos_ == "VERB"
    return (
        shares
        and shape(token.lower_) in ("past", "either")
        and token.pos_ == "VERB"
        and not any(child.dep_ in ("aux", "auxpass", "agent") for child in token.children)
    )


def _inherits_auxiliary(token: Token) -> bool:
    own = any(child.dep_ in SUBJECTS for child in token.children)
    return not own and token.pos_ != "AUX" and token.head.tag_ == "VBN"


def _joins_verbs(token: Token) -> bool:
    if token.lower_ != "and" or not 0 < token.i < len(token.doc) - 1:
        return False
    return token.nbor().tag_ == "VBD" and token.nbor().dep_ == "conj"


def _subject_of(verb: Token) -> Token | None:
    head = clause_head(verb)
    subject = subject_of(head)
    is_relative = subject is not None and subject.tag_ in ("WP", "WDT") and head.dep_ == "relcl"
    return head.head if is_relative else subject


def _number(subject: Token) -> str:
    plural = subject.tag_ in ("NNS", "NNPS") or subject.lower_ in ("they", "these", "those", "both")
    return "they" if plural or subject.conjuncts else "it"


def _present(verb: Token, subject: str) -> str:
    if verb.lower_ in ("was", "were"):
        plain = "am" if subject == "I" else "are"
        return "is" if subject == "it" and verb.lower_ == "was" else plain
    lemmas = infinitives(verb.lower_) or (verb.lower_,)
    lemma = next((lemma for lemma in lemmas if lemma != verb.lower_), lemmas[0])
    return agreeing_forms(lemma)[0] if subject == "it" else lemma
