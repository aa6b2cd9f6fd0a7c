"""The verbs that agree with each of the narrator's mentions in one paragraph."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import TYPE_CHECKING

from pov_assistant.grammar.verbs import is_base_form, shape
from pov_assistant.lexicon import narration_words as words
from pov_assistant.reading.syntax.tokens import (
    SUBJECTS,
    clause_head,
    near,
    past_adverbs,
    span_of,
    subject_of,
    word_at,
)
from pov_assistant.reading.verbs import shared_verbs
from pov_assistant.reading.verbs.fragments import elliptic_auxiliary, fragment_verb, is_beat
from pov_assistant.reading.verbs.looking_back import looks_back
from pov_assistant.reading.verbs.shared_verbs import Clause
from pov_assistant.reading.verbs.sharing_rules import chance_of
from pov_assistant.reading.verbs.subjects import is_subjunctive, own_verb, partner, relative_verb
from pov_assistant.records import Flag

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

_BE = ("am", "are", "was", "were")
_OBJECTS = ("him", "her", "them", "it", "myself", "yourself")
_DOUBTFUL = 0.2
"""A verb is flagged when the other answer is at least this likely."""


@dataclass
class Agreement:
    """Keyed by the index of the mention's token."""

    verbs: dict[int, list[Token]] = field(default_factory=lambda: defaultdict(list))
    if_present: set[int] = field(default_factory=set)
    """Offsets of verbs such as "put", which change only where the narration is in the present."""
    present: set[int] = field(default_factory=set)
    """Subjects whose own verb is plainly in the present tense."""
    flags: list[Flag] = field(default_factory=list)


def find_agreement(doc: Doc, text: str, subjects: Sequence[Token]) -> Agreement:
    """`subjects` are the narrator's, in order; `text` has the writer's letter case."""
    finder = _VerbCollector(text)
    by_sentence = {start: list(group) for start, group in groupby(subjects, lambda t: t.sent.start)}
    acting: list[Clause] = []
    for sentence in doc.sents:
        clauses = list(finder.clauses(by_sentence.get(sentence.start, [])))
        if not finder.add_fragment(acting, sentence) and not is_beat(sentence):
            acting = [clause for clause in clauses if _is_main(clause)]
        if clauses:
            finder.add_shared(clauses)
    return finder.found


class _VerbCollector:
    def __init__(self, text: str) -> None:
        self.text = text
        self.found = Agreement()
        self.taken: set[int] = set()

    def add(self, subject: Token, verb: Token, *, if_present: bool = False) -> None:
        if verb.i in self.taken:
            return
        self.taken.add(verb.i)
        self.found.verbs[subject.i].append(verb)
        if if_present:
            self.found.if_present.add(verb.idx)

    def flag(self, verb: Token, reason: str, risk: float) -> None:
        span = span_of(verb)
        reason = reason.format(verb=f"“{self.text[span.start : span.end]}”")
        self.found.flags.append(
            Flag(span.start, span.end, reason, "Does this verb agree?", risk, "agreement")
        )

    def clauses(self, subjects: Sequence[Token]) -> Iterator[Clause]:
        """Add each subject's own verb, and yield the clauses that further verbs can join."""
        for subject in subjects:
            relative = relative_verb(subject)
            if relative is not None and _inflects(relative):
                self.add(subject, relative, if_present=shape(relative.lower_) == "either")
            verb = own_verb(subject)
            if verb is None and word_at(subject, -1) not in words.BEFORE_LONE_I:
                self.flag(subject, "No verb was found for {verb}, so none was changed.", 0.5)
            if verb is None or verb == relative or partner(subject) is not None:
                continue
            if _inflects(verb) and is_subjunctive(subject, verb):
                if verb.lower_ != "were":
                    self.flag(verb, "{verb} reads as a demand or a wish, so it was kept.", 0.3)
                continue
            if shape(verb.lower_) == "either" and looks_back(verb):
                if any(t.tag_ in ("VBZ", "VBP") or t.lower_ == "ca" for t in verb.sent):
                    self.flag(verb, "{verb} can be past or present. It was read as past.", 0.4)
                continue
            if _inflects(verb):
                self.add(subject, verb, if_present=shape(verb.lower_) == "either")
            elif verb.lower_ in ("wanna", "dunno") or word_at(verb, 1) == "ta":
                self.flag(verb, "{verb} has no third-person form here, so it was kept.", 0.5)
            if shape(verb.lower_) == "present" or self.is_new_verb(verb):
                self.found.present.add(subject.i)
            if not _is_parenthetical(subject, verb):
                yield Clause(subject, verb)

    def is_new_verb(self, verb: Token) -> bool:
        return verb.i in self.taken and shape(verb.lower_) == "other"

    def is_action(self, clause: Clause) -> bool:
        """Whether a fragment can go on from it. "I put" may be the present too."""
        verb = clause.verb
        return verb.i in self.taken and verb.pos_ != "AUX" and verb.lower_ not in _BE

    def add_shared(self, clauses: Sequence[Clause]) -> None:
        for suspect in shared_verbs.find_suspects(clauses):
            token, _, (subject, first) = suspect
            if token.i in self.taken or token.lower_ in _BE or not _inflects(token):
                continue
            is_past = shape(first.lower_) == "past" or first.lower_ in ("could", "would", "'d")
            if is_past and (token.tag_ != "VBP" or shape(token.lower_) == "either"):
                continue
            chance = chance_of(suspect, clauses, self.taken)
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
                self.flag(token, reason, round(0.2 + 1.5 * min(chance, 1 - chance), 4))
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

    def add_fragment(self, acting: Sequence[Clause], sentence: Span) -> bool:
        """Whether the sentence goes on from one of the clauses: "I grab my keys. Lock up."."""
        action = next(filter(self.is_action, acting), None)
        if action and (verb := fragment_verb(sentence)) is not None:
            subject, is_sure = action.subject, action.subject.i in self.found.present
        elif acting and (verb := elliptic_auxiliary(sentence, acting[-1].verb)) is not None:
            subject, is_sure = acting[-1].subject, True
        else:
            return False
        self.add(subject, verb, if_present=not is_sure)
        if is_sure or shape(verb.lower_) == "present":
            self.flag(verb, "{verb} may be something the narrator does, or a command.", 0.45)
        self.add_shared([Clause(subject, verb)])
        return True


def _is_main(clause: Clause) -> bool:
    return clause.subject.head.dep_ in ("ROOT", "conj") and clause.verb.i > clause.subject.i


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
