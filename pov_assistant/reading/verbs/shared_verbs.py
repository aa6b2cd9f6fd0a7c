"""Present-tense verbs that share an earlier subject: "I get up, shower and leave".

The parser was trained on news, and confuses these with nouns ("I buy milk and butter") and with
other clauses' verbs ("I watch the gulls rise and settle"). A small network weighs its opinion
together with the words. `training/verbs` makes its weights.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from pov_assistant.grammar.verbs import is_known, shape
from pov_assistant.lexicon import narration_words as words
from pov_assistant.reading.syntax.tokens import (
    SUBJECTS,
    clause_head,
    last_part,
    near,
    past_adverbs,
    subject_of,
    word_at,
)

if TYPE_CHECKING:
    from spacy.tokens import Token

WEIGHTS = Path(__file__).parents[2] / "weights/shared-verbs.safetensors"
BUCKETS = 8192
_UNCONTRACTED = {
    "'m": "am",
    "'re": "are",
    "'ve": "have",
    "'ll": "will",
    "'d": "will",
    "ca": "can",
    "wo": "will",
}
_REACH = 80
"""Tokens from the subject, past which no verb is taken to share it."""


class Clause(NamedTuple):
    subject: Token
    verb: Token


class Suspect(NamedTuple):
    """A word that may be a further verb of `clause`, and the comma or "and" before it."""

    token: Token
    link: Token
    clause: Clause


def find_suspects(clauses: Sequence[Clause]) -> Iterator[Suspect]:
    """`clauses` are the narrator's, in one sentence and in order."""
    own_verbs = {clause.verb.i for clause in clauses}
    doc, last = clauses[0].subject.doc, 0
    for token in doc[clauses[0].subject.i + 1 : clauses[0].subject.sent.end]:
        while last + 1 < len(clauses) and clauses[last + 1].subject.i < token.i:
            last += 1
        link = _link_before(token)
        if link is None or token.i - clauses[last].subject.i > _REACH:
            continue
        verb = last_part(token)
        if verb.i not in own_verbs and verb.i > clauses[last].verb.i and _may_be_verb(verb):
            recent = clauses[max(0, last - 3) : last + 1]
            root = clause_head(verb)
            parsed = [clause for clause in recent if clause.subject.head == root]
            # "I stay, because I don't mind, and wait": the second comma ends the inner clause.
            resumes = word_at(link, -1) == "," and root.dep_ == "advcl"
            yield Suspect(verb, link, parsed[0] if parsed and not resumes else _outermost(recent))


def _outermost(clauses: Sequence[Clause]) -> Clause:
    return min(reversed(clauses), key=lambda c: c.subject.head.dep_ not in ("ROOT", "conj"))


def _link_before(token: Token) -> Token | None:
    before = (near(token, step) for step in range(-1, -5, -1))
    link = next((t for t in before if t is not None and t.lower_ in words.LINKS), None)
    if link is None or past_adverbs(link) != token:
        return None
    return None if (word_at(link, -1), link.lower_) == ("try", "and") else link


def _may_be_verb(token: Token) -> bool:
    word = token.lower_
    if not word.isalpha() or token.is_title:
        return False
    if shape(word) in ("present", "either"):
        return True
    is_new = shape(word) == "other" and word != "be" and not word.endswith(("s", "ing", "ed", "en"))
    after = near(token, 1)
    acts = after is not None and (after.tag_ in ("PRP$", "RP") or after.lower_ in ("out", "him"))
    is_tagged = token.tag_ in ("VB", "VBP") and (not is_known(word) or token.dep_ == "conj")
    return is_new and (is_tagged or (acts and token.tag_ == "NN"))


def describe(suspect: Suspect) -> tuple[list[int], NDArray[np.float32]]:
    """The network's inputs: hashed facts, and the vectors of the words that matter."""
    token, link, (_, verb) = suspect
    doc = token.doc
    anchor = next(t for t in reversed(doc[max(0, link.i - 3) : link.i + 1]) if t.i < link.i)
    anchor = doc[anchor.i - 1] if anchor.is_punct and anchor.i else anchor
    following = doc[min(token.i + 1, len(doc) - 1)]
    states = [doc.tensor[t.i] for t in (token, following, anchor, verb)]
    dense = np.concatenate([*states, np.asarray(token.vector) / 4]).astype(np.float32)
    return [crc32(fact.encode()) % BUCKETS for fact in _facts(suspect, anchor)], dense


def _facts(suspect: Suspect, anchor: Token) -> Iterator[str]:
    token, link, (subject, verb) = suspect
    head = token.head if token.dep_ == "aux" else token
    root = clause_head(token)
    root_subject = subject_of(root)
    after = near(token, 1)
    next_tag = "" if after is None else after.tag_
    joint = f"{word_at(link, -1) == ','} {link.lower_}"
    parsed = f"{root == subject.head} {root.dep_} {root.tag_}"
    yield from (f"word {token.lower_}", f"shape {shape(token.lower_)} {token.tag_}")
    yield from (f"next {word_at(token, 1)}", f"next tag {next_tag} {token.pos_}")
    yield from (f"link {joint}", f"link {joint} {token.tag_} {next_tag}", f"anchor {anchor.tag_}")
    yield from (f"dep {token.dep_} {token.tag_} {head.head.tag_}", f"anchor {anchor.dep_} {joint}")
    yield from (f"root {parsed}", f"root {parsed} {token.tag_}", f"gap {token.i - link.i}")
    yield f"root subject {root_subject is not None and root_subject.tag_} {root.tag_}"
    yield f"root link {root.dep_} {root == subject.head} {joint}"
    yield f"root governor {root.head.lower_} {root.dep_}"
    yield f"own subject {any(c.dep_ in SUBJECTS for c in head.children)}"
    yield f"children {sorted({c.dep_ for c in token.rights} & {'dobj', 'prt', 'prep', 'xcomp'})}"
    kind = _UNCONTRACTED.get(verb.lower_, verb.lower_ if verb.pos_ == "AUX" else verb.tag_)
    yield from (f"verb {kind} {verb.i < subject.i}", f"verb {kind} {root == subject.head}")
    yield f"clause {subject.head.dep_} {root == subject.head}"
    yield f"distance {(token.i - verb.i).bit_length()}"
    between = token.doc[max(verb.i, subject.i) + 1 : link.i]
    verbs = [t for t in between if t.pos_ in ("VERB", "AUX")]
    yield f"verbs between {min(len(verbs), 3)} {token.tag_}"
    for rank, other in enumerate(reversed(verbs[-2:])):
        form = f"{other.tag_} {other.dep_} {word_at(other, -1) == 'to'}"
        yield from (f"before {rank} {form}", f"before {rank} {form} {joint}")
    yield f"commas {min(3, sum(t.text == ',' for t in between))} {joint} {root == subject.head}"
    for other in between:
        if other.dep_ in SUBJECTS or other.tag_ in ("MD", "TO", "CC", ":"):
            yield f"between {other.tag_} {other.lower_ if other.is_stop else ''}"
    rest = token.doc[token.i + 1 : min(token.i + 12, token.sent.end)]
    later = next((t for t in rest if t.lower_ in ("and", "then", "or")), None)
    resumes = later is not None and later.i + 1 < len(token.doc) and later.nbor().pos_
    yield f"later {joint} {resumes}"


@cache
def _weights() -> dict[str, NDArray[np.float32]]:
    from pov_assistant.runtime.weights import read_weights

    return {name: tensor.float().numpy() for name, tensor in read_weights(WEIGHTS).items()}


def probability(suspect: Suspect) -> float:
    """That the word is a finite verb whose subject is the narrator."""
    weights = _weights()
    facts, dense = describe(suspect)
    hidden = weights["facts.weight"][facts].sum(0) + weights["dense.weight"] @ dense
    hidden = np.maximum(hidden + weights["dense.bias"], 0)
    return float(1 / (1 + np.exp(-(weights["out.weight"] @ hidden + weights["out.bias"])[0])))
