"""Words that are spelled like the narrator's pronouns and mean something else."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from pov_assistant.lexicon import narration_words as words
from pov_assistant.reading.syntax.tokens import (
    is_boundary,
    is_staccato,
    near,
    opens_sentence,
    verb_after,
    verb_lemmas,
    word_at,
)

if TYPE_CHECKING:
    from spacy.tokens import Token

Verdict = Literal["mention", "unrelated", "unsure"]
"""An `unsure` word stays as it is and is flagged."""

_ARTICLES = ("the", "a", "an")


def verdict_on(token: Token, written: str) -> Verdict:
    """Whether a word spelled like a pronoun is one. `written` has the writer's letter case."""
    if _is_hyphenated(token):
        return "unrelated"  # I-95, a me-first attitude, forget-me-not
    if token.lower_ == "i":
        return _judge_i(token, written)
    if token.lower_ == "mine" and not _is_possessive_mine(token):
        # "That mine" and "what a fate mine was" can go either way.
        previous = word_at(token, -1)
        follows_noun = token.i and token.nbor(-1).tag_ == "NN" and previous not in words.MINED
        is_open = previous in ("that", "this", "those", "these") or follows_noun
        return "unsure" if is_open and token.is_lower else "unrelated"
    if token.text.isupper():
        return _judge_capitals(token)
    if written.istitle() and not opens_sentence(token) and not is_boundary(near(token, -1)):
        return "unsure"  # the church of Our Lady; they played Stand by Me
    return "unrelated" if _is_set_phrase(token) else "mention"


def _is_hyphenated(token: Token) -> bool:
    before, after = near(token, -1), near(token, 1)
    if after is not None and after.text == "-" and not (token.whitespace_ or after.whitespace_):
        return word_at(token, 2) not in (token.lower_, "", '"')  # "I-I can't" is a stammer.
    if before is not None and before.text == "-" and token.i > 1 and not before.whitespace_:
        stammer = token.lower_.startswith(word_at(token, -2))
        return not token.nbor(-2).whitespace_ and not stammer and token.lower_ != "i"
    return False


def _judge_i(token: Token, written: str) -> Verdict:
    before, after = near(token, -1), near(token, 1)
    previous, following = word_at(token, -1), word_at(token, 1)
    if following in ("'m", "'ve", "'d", "'ll", "am") or is_staccato(token):
        return "mention"
    if previous in (*_ARTICLES, "capital") and verb_after(token) is None:
        return "unrelated"
    if (
        following in ("'s", "/", "&")
        or previous in ("/", "&")
        or (previous, following) == ("(", ")")
    ):
        return "unsure" if word_at(token, -1) == "and" else "unrelated"
    if following == "." and (opens_sentence(token) or _is_initial(token)):
        return "unrelated"
    if before is None or not before.is_alpha:
        return "mention"
    named = before.is_title and before.text != "I"
    if named and (word_at(token, -2), previous) == ("world", "war"):
        return "unrelated"
    if named and word_at(token, -2) in words.RULER_TITLES and previous in words.RULERS:
        return "unrelated"
    if previous in words.NUMBERED and named and not opens_sentence(before):
        return "unrelated"
    verb = verb_after(token)
    if following == "," and before.tag_ == "NN" and (near(token, 2) or token).pos_ == "PROPN":
        return "unsure"  # the film I, Robot
    if previous in words.NUMBERED or (named and before.pos_ in ("PROPN", "NOUN")):
        if verb is None and following == "," and previous not in words.NUMBERED | words.RULERS:
            return "mention"  # In Paris I, too, was poor.
        if verb is None or verb.lower_ in ("is", "has", "does"):
            return "unrelated"  # type I diabetes; Elizabeth I and her pirates
        if previous in words.RULERS and word_at(token, -2) in ("of", "under", "", "."):
            return "unsure"  # Charles I lost his head; a photo of Charles I took
        if previous in words.NUMBERED and named:
            return "unrelated"  # Part I ends here.
    is_in_title = verb == after or (named and not opens_sentence(before))
    if after is not None and after.is_title and is_in_title and not opens_sentence(token):
        return "unsure"  # We watched How I Won the War, and played Never Have I Ever.
    return "unrelated" if written == "i" and before.tag_ in ("DT", "JJ") and not verb else "mention"


def _is_initial(token: Token) -> bool:
    """Harold I. Stone, J. I. Case."""
    before, surname = near(token, -1), near(token, 2)
    if before is None or surname is None or not (before.is_title and surname.is_title):
        return False
    return before.pos_ == "PROPN" or before.text.endswith(".")


def _is_possessive_mine(token: Token) -> bool:
    before, after = near(token, -1), near(token, 1)
    previous = word_at(token, -1)
    if previous in words.MINED or previous in _ARTICLES:
        return False
    if after is not None and after.pos_ == "NOUN" and token.dep_ in ("compound", "nmod"):
        return False  # mine shafts
    if before is None:
        return True
    if before.tag_ in ("PRP$", "POS") and previous != "her":
        return False
    if before.head == token and before.dep_ in ("compound", "amod", "det", "nummod"):
        # "An old mine", but "all mine" and "I made the house mine".
        claims = before.tag_ == "NN" and verb_lemmas(token.head.lower_) & {"make", "call"}
        return bool(claims) or previous in ("all", "both", "half", "only")
    takes_object = after is not None and (
        after.tag_ in ("DT", "PRP$") or after.lower_ in words.MINED
    )
    if previous == "to":
        return not (token.pos_ == "VERB" and (takes_object or before.tag_ == "TO"))
    return not (previous in ("i", "we", "they", "you") or (before.tag_ == "MD" and takes_object))


def _judge_capitals(token: Token) -> Verdict:
    """US and ME are places and trades as often as they are shouted."""
    before, after = near(token, -1), near(token, 1)
    if token.text not in ("US", "ME"):
        return "unrelated" if _is_set_phrase(token) else "mention"
    if before is None or before.lower_ in _ARTICLES or before.is_punct or before.tag_ == "PRP$":
        return "unrelated"
    if token.text == "US" and after is not None and after.pos_ in ("NOUN", "PROPN", "ADJ", "NUM"):
        return "unrelated"
    return "mention" if token.text == "ME" or before.pos_ in ("VERB", "AUX") else "unsure"


def _is_set_phrase(token: Token) -> bool:
    """My God, oh my, dear me, some me time, thank you."""
    word, previous, following = token.lower_, word_at(token, -1), word_at(token, 1)
    set_off = is_boundary(near(token, -1)) or previous in ("oh", "o", "but", "and", "ah")
    if word == "my":
        if is_boundary(near(token, 1)) and following != '"':
            return following in (",", "!") or previous in ("oh", ",")
        if previous == "oh" and {following, word_at(token, 2)} & {"god", "gosh"}:
            return True  # Oh my freaking god he saw.
        ends = is_boundary(near(token, 2)) or word_at(token, 2) in ("my", "i", "he", "she", "it")
        exclaims = following in words.EXCLAMATIONS and ends
        return (
            exclaims and (set_off or previous == "my") and (previous != "and" or following == "god")
        )
    if word == "me":
        if previous in ("a", "some", "my") and following in ("time", "day", "problem", "thing"):
            return True
        return previous in ("dear", "deary", "goodness", "ah", "oh") and is_boundary(near(token, 1))
    if word == "you" and previous in ("thank", "mind"):
        return word_at(token, -2) not in ("to", "they", "we", "n't", "not", "will", "would", "and")
    return False
