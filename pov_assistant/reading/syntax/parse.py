"""Answers from spaCy's parse, for the `rules` selector, which runs no encoder.

They are plainer than the reader's: nobody is linked to anybody, and nothing is judged.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import TYPE_CHECKING

import numpy as np

from pov_assistant.grammar.verbs import infinitives, shape
from pov_assistant.lexicon.narration_words import NUMBERED
from pov_assistant.reading.answers import Answers
from pov_assistant.reading.encoder.questions import QUESTIONS
from pov_assistant.reading.encoder.tokens import PRONOUN_CLASSES
from pov_assistant.reading.encoder.words import GLUED, NARRATION, Word, WordProgress
from pov_assistant.reading.mentions.names import is_person_noun, noun_pronouns, parse_name
from pov_assistant.reading.syntax.sentences import split_sentences

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token

_SUBJECTS = ("nsubj", "nsubjpass")
_ROLES = dict.fromkeys(_SUBJECTS, "subject") | {"dobj": "object", "poss": "possessor"}
_PAST_MODALS = ("could", "would", "might", "should", "'d", "ought")
_CLAUSES = ("advcl", "ccomp", "relcl", "acl", "csubj")
_LONGEST = 300
"""Words that are parsed together, in a sentence that has more."""


def ask_parser(nlp: Language, words: Sequence[Word], progress: WordProgress) -> Answers:
    chances = {key: np.zeros((len(words), len(row)), np.float16) for key, row in QUESTIONS.items()}
    for own in chances.values():
        own[:, 0] = 1
    chances["nonfinite"][:] = 1, 0
    verbs: list[tuple[int, int]] = []
    mentions: list[tuple[int, int]] = []
    pieces = list(_pieces(words))
    for places, doc in zip(pieces, nlp.pipe(_doc(nlp, words, p) for p in pieces), strict=True):
        progress(places[0], "")
        for token in (token for token in doc if words[places[token.i]].kind == NARRATION):
            at, said = places[token.i], _about_verb(token) or _about_mention(token)
            for key, answer in said.items():
                chances[key][at] = np.array(QUESTIONS[key]) == answer
            if "verb" in said:
                verbs.append((at, places[(_subject_of(token) or token).i]))
            elif "mention" in said or token.lower_ in PRONOUN_CLASSES:
                mentions.append((places[token.i + 1 - int(said.get("length", 1))], at))
    found, subjects = np.array(verbs, dtype=np.int64).reshape(-1, 2).T
    first, last = np.array(mentions, dtype=np.int64).reshape(-1, 2).T
    return Answers(words, chances, found, subjects[:, None], np.ones((len(found), 1)), first, last)


def _pieces(words: Sequence[Word]) -> Iterator[list[int]]:
    """Each sentence's words, with only the ends of its quotations."""
    for sentence in split_sentences(words):
        places: list[int] = []
        for kind, run in groupby(sentence, key=lambda at: words[at].kind):
            own = list(run)
            places += own if kind == NARRATION or len(own) < 5 else [*own[:2], *own[-2:]]
        cuts = [
            at - (words[places[at - 1]].text in "Ii")
            for at in range(_LONGEST, len(places), _LONGEST)
        ]
        yield from (places[start:end] for start, end in pairwise([0, *cuts, len(places)]))


def _doc(nlp: Language, words: Sequence[Word], places: list[int]) -> Doc:
    from spacy.tokens import Doc

    texts = [words[at].text for at in places]
    if sum(text.isupper() for text in texts) > 2:  # The tagger misreads capitals, and "i".
        texts = [text.lower() if text.isupper() else text for text in texts]
    spaces = [at + 1 == len(words) or words[at + 1].gap != GLUED for at in places]
    starts = [True, *[False] * (len(places) - 1)]
    return Doc(nlp.vocab, ["I" if t == "i" else t for t in texts], spaces, sent_starts=list(starts))


def _subject_of(verb: Token) -> Token | None:
    before = verb.doc[verb.i - 1]
    if verb.i and before.text == "I" and before.dep_ != "conj":
        return before
    head = verb.head if verb.dep_ in ("aux", "auxpass") else verb
    while not (own := [t for t in head.children if t.dep_ in _SUBJECTS]) and head.dep_ == "conj":
        head = head.head
    return own[-1] if own else None


def _is_finite(token: Token) -> bool:
    if token.tag_ in ("VBP", "VBZ", "VBD", "MD"):
        return True
    if token.lower_ == "'s":
        return token.doc[token.i + 1 : token.i + 2].text in ("been", "got")
    before = token.doc[token.i - 1]
    if token.i and before.text == "I" and before.dep_ in _SUBJECTS and infinitives(token.lower_):
        is_helped = any(t.dep_ == "aux" for t in token.lefts)
        return not is_helped and shape(token.lower_) != "other" and token.pos_ != "ADV"
    # spaCy tags the second verb of "I stand and wait" as an infinitive or a noun.
    is_bare = not any(t.dep_ in ("aux", *_SUBJECTS) for t in token.lefts)
    is_plain = token.tag_ == "VB" or (token.tag_ == "NN" and not token.n_lefts)
    is_joined = is_plain and token.dep_ == "conj" and is_bare and bool(infinitives(token.lower_))
    return is_joined and shape(token.lower_) != "other" and _is_finite(token.head)


def _about_verb(token: Token) -> dict[str, str]:
    word = token.lower_
    if not _is_finite(token):
        return {"nonfinite": "yes"} if token.tag_ in ("VB", "VBG", "VBN") else {}
    is_past = word in _PAST_MODALS or shape(word) == "past"
    if shape(word) == "either":  # "Put" has the tense of the sentence's other verbs.
        is_past = not any(t.tag_ in ("VBP", "VBZ") and t != token for t in token.doc)
    subject = _subject_of(token)
    is_alone = subject is not None and not subject.conjuncts
    is_singular = token.tag_ == "VBZ" or word == "was"
    is_singular |= is_past and is_alone and subject is not None and subject.tag_ in ("NN", "NNP")
    agreement = "singular" if is_singular else "plural"
    is_first = word in ("am", "'m") or (is_alone and subject is not None and subject.text == "I")
    has_object = any(t.dep_ == "dobj" for t in token.head.rights)
    is_perfect = token.dep_ in ("aux", "auxpass") and token.head.tag_ in ("VBN", "VBD")
    is_other = {
        "'d": is_perfect,
        "'s": (is_perfect and has_object)
        or token.doc[token.i + 1 : token.i + 2].text in ("been", "got"),
        "were": is_first,
    }
    return {
        "verb": "past" if is_past else "present",
        "to_past": "keep" if is_past else "simple",
        "to_present": "simple" if is_past else "keep",
        "agreement": "first" if is_first else agreement,
        "auxiliary": "yes" if token.dep_ in ("aux", "auxpass") else "no",
        "sense": "other" if is_other.get(word) else "usual",
    }


def _about_mention(token: Token) -> dict[str, str]:
    first = next((t for t in token.conjuncts if t.i < token.i), token)
    role = _ROLES.get(first.dep_, "other")
    case = "determiner" if token.tag_ == "PRP$" else "subject" if role == "subject" else "object"
    depth = sum(t.dep_ in _CLAUSES for t in token.ancestors)
    said = {"role": role, "case": case, "depth": str(min(depth, 2))}
    said["paired"] = "yes" if token.conjuncts else "no"
    following = token.doc[min(token.i + 1, len(token.doc) - 1)]
    is_initial = token.text == "I" and following.text == "." and following.i + 1 < len(token.doc)
    is_unrelated = token.pos_ in ("NOUN", "PROPN", "NUM", "VERB") and (
        token.text == "I" or any(t.dep_ in ("det", "compound", "aux") for t in token.lefts)
    )
    before = token.doc[token.i - 1]
    is_unrelated |= token.text == "I" and before.is_title and before.lower_ in NUMBERED
    said["meant"] = "nobody" if is_initial or is_unrelated else "person"
    return said | ({} if token.lower_ in PRONOUN_CLASSES else _about_phrase(token))


def _about_phrase(head: Token) -> dict[str, str]:
    if head.dep_ == "compound" or head.pos_ not in ("NOUN", "PROPN"):
        return {}
    is_name = head.pos_ == "PROPN" and head.is_title
    parts = [t.i for t in head.lefts if t.dep_ == "compound" or (not is_name and t.dep_ != "punct")]
    first = max(min(parts, default=head.i), head.i - 4)
    name = parse_name(head.doc[first : head.i + 1].text)
    pronouns = name.pronouns if is_name else noun_pronouns(head.lower_)
    acts = head.dep_ in _SUBJECTS and not any(t.dep_ == "det" for t in head.lefts)
    if not ((pronouns or name.titles or acts) if is_name else is_person_noun(head.lower_)):
        return {}
    gender = "plural" if pronouns == "they" or head.tag_ == "NNS" else pronouns or "unknown"
    form = "name" if is_name else "noun"
    return {"mention": form, "length": str(head.i + 1 - first), "gender": gender}
