"""Whether "I" or "you" is a subject, and which verb is its own."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pov_assistant.grammar.verbs import MODALS, is_base_form, is_participle, shape
from pov_assistant.lexicon import narration_words as words
from pov_assistant.reading.mentions.names import is_person_noun
from pov_assistant.reading.syntax.tokens import (
    SUBJECTS,
    first_conjunct,
    is_boundary,
    is_staccato,
    near,
    past_adverbs,
    verb_after,
    verb_lemmas,
    word_at,
)

if TYPE_CHECKING:
    from spacy.tokens import Token

_NOMINAL = ("NOUN", "PROPN", "PRON")
_NOUN_PHRASE = ("NOUN", "DET", "ADJ")
_PAUSES = (",", "—", "(", ")")
_LONGEST_ASIDE = 40


def own_verb(subject: Token) -> Token | None:
    """The first finite verb of a subject, which may stand before it."""
    for find in (_inverted_verb, verb_after, _verb_after_aside, _staccato_verb, _parsed_verb):
        if (verb := find(subject)) is not None:
            return verb
    return None


def _inverted_verb(subject: Token) -> Token | None:
    """Why do I stay? So am I. "No," say I."""
    verb = near(subject, -2 if word_at(subject, -1) in ("n't", "not") else -1)
    if verb is None or subject.is_sent_start:
        return None
    word, following = verb.lower_, verb_after(subject)
    if word not in words.AUXILIARIES and word not in MODALS:
        tags_speech = word_at(verb, -1) in ('"', ",") and verb_lemmas(word) & words.SPEECH_VERBS
        return verb if tags_speech and following is None and subject.lower_ == "i" else None
    if _has_own_subject(verb) or word in ("'d", "'ll"):
        return None
    if following is None:
        return verb
    after = following.lower_
    if after in MODALS or after in ("am", "are", "was", "were", "'m", "'re", "'ve"):
        return None
    if word in ("have", "had"):
        return verb if is_participle(after) else None
    if word in ("do", "did") or word in MODALS:
        return verb if shape(after) != "past" else None
    return verb


def _has_own_subject(verb: Token) -> bool:
    before = near(verb, -1)
    while before is not None and before.lower_ in words.ADVERBS and not before.is_sent_start:
        before = near(before, -1)
    if verb.is_sent_start or before is None or before.is_punct or before.lower_ == "neither":
        return False
    if before.lower_ in words.OATHS and verb.sent[0].lower_ in (*words.QUESTION_WORDS, "so", "and"):
        return False  # Why the hell am I here?
    if before.lower_ in words.QUESTION_WORDS or before.pos_ in ("CCONJ", "SCONJ"):
        return before.pos_ == "CCONJ" and _continues_clause(verb)
    if before.lower_ in ("i", "he", "she", "we", "they", "to") or before.tag_ == "MD":
        return True
    holder = verb.head if verb.dep_ in ("aux", "auxpass") else verb
    return any(
        child.dep_ in SUBJECTS
        and child.i < verb.i
        and child.left_edge.lower_ not in words.QUESTION_WORDS
        for child in holder.children
    )


def _continues_clause(verb: Token) -> bool:
    """They catch you and have you searched."""
    return verb.dep_ == "conj" and verb.lower_ in ("have", "had") and verb.sent[-1].text != "?"


def _verb_after_aside(subject: Token) -> Token | None:
    """I, who never win, am ahead."""
    if word_at(subject, 1) not in _PAUSES or word_at(subject, -1) in ("than", "as", "is", "was"):
        return None
    for token in subject.doc[subject.i + 2 : min(subject.i + _LONGEST_ASIDE, subject.sent.end)]:
        if token.text in _PAUSES and (verb := verb_after(token)) is not None:
            if verb.tag_ in ("VBP", "VBD", "VB", "MD") or token.i - subject.i <= 4:
                return verb
        elif token.lower_ == subject.lower_:
            break
    return None


def _staccato_verb(subject: Token) -> Token | None:
    return subject.nbor(2) if is_staccato(subject) else None


def _parsed_verb(subject: Token) -> Token | None:
    if subject.dep_ not in SUBJECTS:
        return None
    head = subject.head
    verb = next((c for c in head.lefts if c.dep_ in ("aux", "auxpass") and c.i > subject.i), head)
    between = subject.doc[subject.i + 1 : verb.i]
    if verb.i < subject.i or any(t.lower_ in words.SUBJECT_PRONOUNS - {"who"} for t in between):
        return None
    return verb if verb.pos_ in ("VERB", "AUX") and shape(verb.lower_) != "other" else None


def relative_verb(mention: Token) -> Token | None:
    """It is I who am to blame."""
    who = near(mention, 2 if word_at(mention, 1) == "," else 1)
    return verb_after(who) if who is not None and who.lower_ == "who" else None


def partner(mention: Token) -> Token | None:
    """The other half of "Tom and I" or "me and Tom", but not of "I see Tom and I run"."""
    if word_at(mention, 1) == "and":
        return next((c for c in mention.rights if c.dep_ == "conj" and c.pos_ in _NOMINAL), None)
    after_comma = word_at(mention, -2) == ","
    if word_at(mention, -1) not in ("and", "&") or mention.i - mention.sent.start < 2 + after_comma:
        return None
    verb = verb_after(mention)
    word = "" if verb is None else verb.lower_
    if word in ("am", "'m", "was"):
        return None
    noun, first = mention.nbor(-3 if after_comma else -2), first_conjunct(mention)
    if mention.lower_ == "i" and word in ("are", "were", "'re"):
        return noun
    is_parsed_pair = first != mention and first.pos_ in _NOMINAL
    # A comma before "and" ends a clause, unless it is in a list of three.
    if is_parsed_pair and not (after_comma and mention.head == first):
        is_object = verb is None or mention.lower_ not in ("i", "you")
        if is_object or first.dep_ in SUBJECTS:
            return first
    return noun if _is_person(noun) and _starts_clause(noun, in_list=after_comma) else None


def _is_person(token: Token) -> bool:
    return token.pos_ == "PROPN" or token.lower_ in ("he", "she") or is_person_noun(token.lower_)


def _starts_clause(noun: Token, *, in_list: bool) -> bool:
    """Whether no verb or preposition before the noun's phrase claims it."""
    sentence = noun.sent
    for before in reversed(noun.doc[max(sentence.start, noun.i - _LONGEST_ASIDE) : noun.i]):
        if before.text == "," and before.i > sentence.start and _is_person(before.nbor(-1)):
            in_list = False
        elif before.lower_ in words.OCCASIONS and word_at(before, -1) in ("the", "last", "every"):
            return not in_list  # By the time Leo and I get there.
        elif before.tag_ not in ("DT", "PRP$", "JJ", "NN", "NNP", "POS", "HYPH"):
            is_claimed = before.pos_ in ("VERB", "AUX", "ADP", "PART", "PRON")
            return noun.lower_ in ("he", "she") or not (is_claimed or in_list)
    return not in_list


def you_is_subject(you: Token) -> bool:
    verb, before = own_verb(you), near(you, -1)
    if verb is None:
        return you.dep_ in SUBJECTS and is_boundary(before) and not word_at(you, 1).endswith("ing")
    if verb.i < you.i or before is None or before.is_punct or word_at(you, 1).startswith("'"):
        return True
    previous, word = before.lower_, verb.lower_
    if word in ("is", "has", "does"):
        return False  # What surprises you is the quiet.
    finite = word in ("are", "were") or word in MODALS or word_at(verb, 1) == "n't"
    opening, is_noun = you.doc[you.sent.start : before.i], is_person_noun(word_at(you, -2))
    if previous == "like" and is_noun and all(t.pos_ in _NOUN_PHRASE for t in opening):
        return False  # People like you don't win.
    if before.pos_ == "ADP" and previous not in words.CLAUSE_OPENERS:
        # "The men behind you are late", but "the town you grew up in you never mention".
        return you.dep_ in SUBJECTS and before.dep_ == "prt"
    if before.pos_ == "VERB" and not finite and verb_lemmas(previous) & words.SMALL_CLAUSE_VERBS:
        perceives = not verb_lemmas(previous) & {"make", "let", "help", "have", "bid", "watch"}
        return perceives and shape(word) == "past" and verb.tag_ == "VBD"
    if you.dep_ in SUBJECTS:
        return finite or verb.tag_ not in ("VBN", "JJ", "RB", "RP") or before.pos_ != "VERB"
    if before.pos_ in ("VERB", "ADP"):
        return finite and not any(c.dep_ in SUBJECTS for c in verb.children)
    return verb == verb_after(you)


def is_subjunctive(subject: Token, verb: Token) -> bool:
    """If I were you; he insists that I go."""
    word = verb.lower_
    opener = near(subject, -2 if word_at(subject, -1) == "that" else -1)
    lead = frozenset() if opener is None else verb_lemmas(opener.lower_)
    if word == "were":
        if subject.lower_ == "i" or lead & {"wish", "suppose", "imagine", "rather"}:
            return True
        if word_at(subject, -2) == "as" and lead & {"if", "though"}:
            return True
        supposed = bool(lead & {"if", "unless", "only"}) or (
            verb.i < subject.i and verb.i == verb.sent.start
        )
        return supposed and any(t.lower_ in ("would", "could", "might", "'d") for t in verb.sent)
    if word in ("am", "are", "was") or word_at(verb, 1) == "n't" or verb.dep_ in ("aux", "auxpass"):
        return False
    if "lest" in lead or word_at(verb, -1) in ("not", "better", "best"):
        return True
    if word in words.STATES or (word in ("look", "feel") and (near(verb, 1) or verb).pos_ == "ADJ"):
        return False  # He insists I know him.
    if "ask" in lead or "order" in lead or "condition" in lead:
        return word_at(subject, -1) == "that"
    return bool(lead & words.URGING)


def d_means_had(ending: Token) -> bool:
    """Whether "'d" is "had" and not "would"."""
    verb = past_adverbs(ending)
    if word_at(ending, 1) in ("rather", "sooner") or verb is None or verb.is_punct:
        return False
    word = verb.lower_
    if word in ("better", "best"):
        return True
    if word in ("be", "have", "'ve", "as"):
        return False
    if is_base_form(word) and is_participle(word):  # I'd come, I'd put
        tags = {token.tag_ for token in ending.doc if token != verb}
        is_present = "VBD" not in tags and bool(tags & {"VBZ", "VBP"})
        return not is_present and not any(t.lower_ in words.HABIT_WORDS for t in ending.sent)
    return not (is_base_form(word) or verb.tag_ == "VB") or shape(word) == "past"
