"""The verbs that agree with each of the narrator's mentions in one paragraph."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import TYPE_CHECKING

from pov_assistant.grammar.verbs import agreeing_forms, is_base_form, is_participle, shape
from pov_assistant.reading import shared_verbs, words
from pov_assistant.reading.shared_verbs import Clause, Suspect
from pov_assistant.reading.subjects import is_subjunctive, own_verb, partner, relative_verb
from pov_assistant.reading.tokens import (
    SUBJECTS,
    clause_head,
    last_part,
    near,
    past_adverbs,
    span_of,
    subject_of,
    word_at,
)
from pov_assistant.records import Flag, Verb

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

_BE = ("am", "are", "was", "were")
_OBJECTS = ("him", "her", "them", "it", "myself", "yourself")
_DOUBTFUL = 0.2
"""A verb is flagged when the other answer is at least this likely."""
_LONGEST_FRAGMENT = 20


@dataclass
class Agreement:
    """Keyed by the index of the mention's token."""

    verbs: dict[int, list[Verb]] = field(default_factory=lambda: defaultdict(list))
    if_present: set[int] = field(default_factory=set)
    """Offsets of verbs such as "put", which change only where the narration is in the present."""
    present: set[int] = field(default_factory=set)
    """Subjects whose own verb is plainly in the present tense."""
    flags: list[Flag] = field(default_factory=list)


def find_agreement(doc: Doc, text: str, subjects: Sequence[Token]) -> Agreement:
    """`subjects` are the narrator's, in order; `text` has the writer's letter case."""
    finder = _Finder(text)
    by_sentence = {start: list(group) for start, group in groupby(subjects, lambda t: t.sent.start)}
    acting: Clause | None = None
    for sentence in doc.sents:
        clauses = list(finder.clauses(by_sentence.get(sentence.start, [])))
        if acting is not None and (fragment := _fragment_verb(sentence)) is not None:
            finder.add_fragment(acting, fragment)
        else:
            acting = next((c for c in clauses if finder.is_present_action(c)), None)
        if clauses:
            finder.add_shared(clauses)
    return finder.found


class _Finder:
    def __init__(self, text: str) -> None:
        self.text = text
        self.found = Agreement()
        self.taken: set[int] = set()

    def add(self, subject: Token, verb: Token, *, if_present: bool = False) -> None:
        if verb.i in self.taken:
            return
        self.taken.add(verb.i)
        written = self.text[verb.idx : verb.idx + len(verb)]
        last = verb.nbor() if word_at(verb, 1) == "n't" else verb
        span = span_of(verb, last)
        ending = self.text[verb.idx + len(verb) : span.end]
        singular, plural = agreeing_forms(written)
        self.found.verbs[subject.i].append(
            Verb(span.start, span.end, singular + ending, plural + ending)
        )
        if if_present:
            self.found.if_present.add(span.start)

    def doubt(self, verb: Token, reason: str, risk: float) -> None:
        span = span_of(verb)
        reason = reason.format(verb=f"“{self.text[span.start : span.end]}”")
        self.found.flags.append(Flag(span.start, span.end, reason, "Does this verb agree?", risk))

    def clauses(self, subjects: Sequence[Token]) -> Iterator[Clause]:
        """Add each subject's own verb, and yield the clauses that further verbs can join."""
        for subject in subjects:
            relative = relative_verb(subject)
            if relative is not None and _inflects(relative):
                self.add(subject, relative, if_present=shape(relative.lower_) == "either")
            verb = own_verb(subject)
            if verb is None and word_at(subject, -1) not in words.BEFORE_LONE_I:
                self.doubt(subject, "No verb was found for {verb}, so none was changed.", 0.5)
            if verb is None or verb == relative or partner(subject) is not None:
                continue
            if _inflects(verb) and is_subjunctive(subject, verb):
                if verb.lower_ != "were":
                    self.doubt(verb, "{verb} reads as a demand or a wish, so it was kept.", 0.3)
                continue
            if _inflects(verb):
                self.add(subject, verb, if_present=shape(verb.lower_) == "either")
            elif verb.lower_ in ("wanna", "dunno") or word_at(verb, 1) == "ta":
                self.doubt(verb, "{verb} has no third-person form here, so it was kept.", 0.5)
            if shape(verb.lower_) == "present" or self.is_new_verb(verb):
                self.found.present.add(subject.i)
            if not _is_parenthetical(subject, verb):
                yield Clause(subject, verb)

    def is_new_verb(self, verb: Token) -> bool:
        return verb.i in self.taken and shape(verb.lower_) == "other"

    def is_present_action(self, clause: Clause) -> bool:
        is_main = clause.subject.head.dep_ in ("ROOT", "conj")
        is_lexical = clause.verb.pos_ != "AUX" and clause.verb.i > clause.subject.i
        return clause.subject.i in self.found.present and is_main and is_lexical

    def add_shared(self, clauses: Sequence[Clause]) -> None:
        for suspect in shared_verbs.find_suspects(clauses):
            token, _, (subject, first) = suspect
            if token.i in self.taken or token.lower_ in _BE or not _inflects(token):
                continue
            is_past = shape(first.lower_) == "past" or first.lower_ in ("could", "would", "'d")
            if is_past and (token.tag_ != "VBP" or shape(token.lower_) == "either"):
                continue
            chance = _chance(suspect)
            if is_past and (chance < 0.9 or clause_head(token) != subject.head):
                continue
            sure_of_tense = subject.i in self.found.present or is_past
            if chance > 0.5:
                self.add(subject, token, if_present=not sure_of_tense)
            if _DOUBTFUL <= chance <= 1 - _DOUBTFUL and sure_of_tense:
                reason = (
                    "{verb} was read as something that the narrator does."
                    if chance > 0.5
                    else "{verb} was kept. If it is something the narrator does, it needs an -s."
                )
                self.doubt(token, reason, round(0.2 + 1.5 * min(chance, 1 - chance), 4))
        self.add_forms_of_be(clauses)

    def add_forms_of_be(self, clauses: Sequence[Clause]) -> None:
        """I ran and was glad; I nod and am let in."""
        for token in clauses[0].subject.sent:
            if token.lower_ not in _BE or token.i in self.taken:
                continue
            earlier = [clause for clause in clauses if clause.verb.i < token.i]
            owner = subject_of(clause_head(token))
            clause = next((c for c in earlier if c.subject == owner), None)
            if earlier and word_at(token, -1) in ("and", "or", "but"):
                between = token.doc[earlier[-1].verb.i : token.i]
                clause = clause if any(t.dep_ in SUBJECTS for t in between) else earlier[-1]
            if token.lower_ == "am" and earlier and not token.nbor(-1).like_num:
                self.add((clause or earlier[-1]).subject, token)
            elif clause and (token.lower_ == "was") == (clause.subject.lower_ == "i"):
                self.add(clause.subject, token)

    def add_fragment(self, acting: Clause, verb: Token) -> None:
        """I grab my keys. Check the stove."""
        self.add(acting.subject, verb)
        self.doubt(verb, "{verb} was read as the narrator's next action, not as a command.", 0.45)
        self.add_shared([Clause(acting.subject, verb)])


def _chance(suspect: Suspect) -> float:
    """The network's answer, but for patterns too rare in its books. Most stay flagged."""
    token, link, (subject, first) = suspect
    chance, between = shared_verbs.probability(suspect), token.doc[first.i + 1 : link.i]
    if link.lower_ == "but" and word_at(link, -1) in ("help", "nothing", "anything", "not", "n't"):
        return 0.0  # I can't help but laugh.
    interrupted = any(t.dep_ in SUBJECTS or t.lower_ in ("but", "then") for t in between)
    if token.pos_ != "VERB" or interrupted or first.i < subject.i:
        return chance
    if word_at(first, 1) != "to":
        # I have been here and know the way: nothing before it could take an infinitive.
        is_alone = not any(t.tag_ in ("TO", "VB") for t in between) and not is_participle(
            token.lower_
        )
        return max(chance, 0.7) if is_alone and first.lower_ in ("have", "'ve") else chance
    if link.lower_ == "but":  # I try to smile but fail.
        return max(chance, 0.7)
    is_wish = first.lower_ in words.WISHES and link.lower_ in (",", "and", "or")
    return min(chance, 0.3) if is_wish and word_at(link, 1) != "then" else chance


def _is_parenthetical(subject: Token, verb: Token) -> bool:
    """He meant, I think, to stay and talk."""
    set_off = word_at(subject, -1) in (",", "—", "(") and word_at(verb, 1) in (",", "—", ")")
    before = subject.doc[subject.sent.start : subject.i]
    return set_off and verb.lower_ in words.HEDGES and any(t.dep_ in SUBJECTS for t in before)


def _inflects(verb: Token) -> bool:
    """Whether the finite verb can differ after "she" and after "they"."""
    word = verb.lower_
    if word in _BE:
        return True
    if word == "will":  # I will my legs to move.
        after = near(verb, 1)
        is_object = after is not None and (after.tag_ in ("PRP$", "DT") or after.lower_ in _OBJECTS)
        return is_object and any(t.lower_ == "to" for t in verb.doc[verb.i + 2 : verb.i + 6])
    if word in ("need", "dare") and word_at(verb, 1) in ("not", "n't", "hardly", "only", "say"):
        following = past_adverbs(verb)
        return following is None or not is_base_form(following.lower_)  # I need not go.
    if word.startswith("'") or word in ("be", "wanna", "gotta", "gonna", "gon", "dunno"):
        return False
    if shape(word) == "other":
        return not word.endswith(("s", "en", "ing", "ne", "wn", "ung", "unk", "um"))
    return shape(word) in ("present", "either")


def _fragment_verb(sentence: Span) -> Token | None:
    """The verb that opens a sentence with no subject."""
    first: Token | None = sentence[0]
    if sentence[0].lower_ in ("then", "and", "but"):
        first = past_adverbs(sentence[0])
    if first is None or len(sentence) > _LONGEST_FRAGMENT or sentence[-1].text != ".":
        return None
    verb, after = last_part(first), near(last_part(first), 1)
    if verb.lower_ in words.NOT_FRAGMENTS or shape(verb.lower_) not in ("present", "either"):
        return None
    if after is None or verb.dep_ in (*SUBJECTS, "compound", "amod") or verb.lower_ in _BE:
        return None
    addresses = any(t.lower_ in ("you", "your", "yourself") for t in sentence)
    if addresses and not any(t.lower_ in ("you", "your") for t in sentence.doc[: sentence.start]):
        return None
    has_object = after.tag_ in ("DT", "PRP$", "PRP") and verb.pos_ != "PROPN"
    is_root = verb.dep_ == "ROOT" and not any(c.dep_ in SUBJECTS for c in verb.children)
    return verb if is_root and (verb.pos_ == "VERB" or has_object) else None
