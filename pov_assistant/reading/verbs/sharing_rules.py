"""Patterns of today's fiction that are too rare in the books that taught the shared-verb network.

A rule moves the network's answer only just across the line, so that the verb stays flagged.
"""

from __future__ import annotations

from collections.abc import Container, Sequence
from typing import TYPE_CHECKING

from pov_assistant.grammar.verbs import is_base_form, is_modifier, is_participle, shape
from pov_assistant.lexicon import narration_words as words
from pov_assistant.reading.mentions.names import is_person_noun
from pov_assistant.reading.syntax.tokens import SUBJECTS, near, word_at
from pov_assistant.reading.verbs import shared_verbs
from pov_assistant.reading.verbs.shared_verbs import Clause, Suspect

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_LIKELY, _UNLIKELY = 0.7, 0.3
_OWN = ("my", "your")
_SELF = ("myself", "yourself")


def chance_of(suspect: Suspect, clauses: Sequence[Clause], taken: Container[int]) -> float:
    """That the word is the narrator's verb. `taken` holds those found so far, by index."""
    token, link, (subject, first) = suspect
    if link.lower_ == "but" and word_at(link, -1) in ("help", "nothing", "anything", "not", "n't"):
        return 0.0  # I can't help but laugh.
    if link.text == "—" and word_at(link, -1) == "n't" and word_at(token, 1) != "n't":
        return 0.0  # I don't—can't—answer.
    if _is_part_of_body(token, link):
        return 0.0
    chance = shared_verbs.probability(suspect)
    if first.i < subject.i:
        return chance
    if _ends_list(suspect, taken) or _goes_on_infinitive(suspect):
        return min(chance, _UNLIKELY)
    # What counts is the stretch since the narrator's last verb.
    own = [clause.verb for clause in clauses if clause.verb.i < link.i]
    shared = [t for t in token.doc[first.i : link.i] if t.i in taken]
    last = max([first, *own, *shared], key=lambda verb: verb.i)
    between = token.doc[last.i + 1 : link.i]
    if (link.lower_, word_at(link, 1)) == ("but", "instead") and _acts(token):
        return max(chance, _LIKELY)  # I should get up, but instead roll over.
    if (word_at(link, -1), word_at(token, 1)) == ("no", "—") and link.i - last.i == 3:
        return max(chance, _LIKELY)  # I want—no, need—to see him.
    if shape(last.lower_) in ("present", "either") and (
        _has_no_rival(suspect, last, between)
        or _follows_infinitive(suspect, last, between)
        or _follows_what_is_watched(token, last, between)
        or (last not in own and _closes_series(suspect, last))
    ):
        return max(chance, _LIKELY)
    return chance


def _is_part_of_body(token: Token, link: Token) -> bool:
    """I wait, pulse racing. I walk out, head high."""
    after = near(token, 1)
    if after is None or link.text != "," or link.i + 1 != token.i:
        return False
    if token.lower_ not in (*words.BODY, "pulse", "mind", "voice") or token.lower_ == "smile":
        return False
    if after.lower_ in words.DIRECTIONS:  # "Head down," but "head down the hall".
        return (after.lower_, word_at(after, 1)) in (("down", ","), ("down", "."))
    return after.tag_ not in ("DT", "PRP$", "PRP", "NNP") and after.lower_ not in words.BEARINGS


def _ends_list(suspect: Suspect, taken: Container[int]) -> bool:
    """I need coffee, aspirin, and sleep."""
    token, link, _ = suspect
    item = near(link, -2 if word_at(link, -1) == "," else -1)
    if item is None or item.i < 2 or item.i in taken or link.lower_ not in ("and", "or"):
        return False
    is_listed = word_at(item, -1) == "," and item.nbor(-2).i not in taken
    is_last = word_at(token, 1) in (".", "") and token.lower_ not in words.GESTURES
    return is_listed and is_last and item.pos_ == item.nbor(-2).pos_ == token.pos_ == "NOUN"


def _goes_on_infinitive(suspect: Suspect) -> bool:
    """I want to go home, eat and sleep. I do what I always do: smile and nod."""
    token, link, (_, first) = suspect
    between = token.doc[first.i + 1 : link.i]
    if token.pos_ != "VERB" or link.lower_ not in (",", "and", "or") or word_at(link, 1) == "then":
        return False
    if any(t.text == ":" and t.nbor().tag_ == "VB" for t in between):
        return True
    if word_at(link, -2) == "n't" and word_at(link, -1) in ("stop", "go", "come"):
        return link.lower_ == "and"  # I don't stop and look.
    interrupted = any(t.dep_ in SUBJECTS or t.lower_ in ("but", "then") for t in between)
    return first.lower_ in words.WISHES and word_at(first, 1) == "to" and not interrupted


def _has_no_rival(suspect: Suspect, last: Token, between: Span) -> bool:
    """I hear voices and freeze: nothing else could take a verb with no ending."""
    token, link, _ = suspect
    if token.lower_ in ("do", "have") and word_at(token, 1) == "n't":
        return not any(t.dep_ in SUBJECTS for t in between)
    is_auxiliary = last.lower_ in ("do", "have", "'ve")
    if (aside := _aside_before(link, between)) is not None:
        between = token.doc[between.start : aside.i]
    joint = word_at(aside, -1) if aside is not None and link.text == "," else link.lower_
    if joint not in ("and", "but", "then") and word_at(token, -1) != "just":
        return False
    if is_auxiliary and is_participle(token.lower_):
        return False
    return _acts(token) and not any(map(_is_rival, between))


def _aside_before(link: Token, between: Span) -> Token | None:
    """The comma that opens it: "I say it, like it doesn't matter, and reach for the comb"."""
    commas = [t for t in link.doc[between.start : link.i + 1] if t.text == ","]
    if len(commas) < 2 or commas[-1].i < link.i - 1:
        return None
    opener = commas[-2].nbor()
    opens = opener.pos_ == "SCONJ" or opener.tag_ == "VBG" or opener.lower_ in ("like", "which")
    return commas[-2] if opens else None


def _is_rival(token: Token) -> bool:
    if token.tag_ in ("TO", "VB", "VBP", "MD", ":"):
        return True
    if not is_base_form(token.lower_) or is_modifier(token.lower_):
        return False
    # The tagger takes the verbs in "time to duck" and "I feel it burn" for nouns.
    before = token.nbor(-1)
    follows_noun = before.pos_ in ("NOUN", "PROPN", "PRON") and before.tag_ != "PRP$"
    return follows_noun or before.lower_ in ("to", "n't", "not")


def _acts(token: Token) -> bool:
    """Whether the word is a verb by its own look."""
    word = token.lower_
    if word in words.MOTIONS and word_at(token, 1) in words.DIRECTIONS:
        return True
    is_tagged = token.tag_ in ("VB", "VBP") and shape(word) == "present"
    if (word, word_at(token, 1)) in (("back", "away"), ("back", "off")):
        return True
    has_object = word_at(token, 1) in (*_OWN, *_SELF, "it", "him")
    return word in words.GESTURES or (is_tagged and (has_object or not is_modifier(word)))


def _follows_infinitive(suspect: Suspect, last: Token, between: Span) -> bool:
    """I turn to leave and walk into him: the verb does not go with "to"."""
    token, link, _ = suspect
    if link.lower_ not in ("and", "but", "then") or not _acts(token):
        return False
    if word_at(token, -1) in words.OUTCOMES or token.lower_ in words.OUTCOMES:
        return not any(t.dep_ in SUBJECTS for t in between)  # I try to smile and fail.
    if word_at(last, -2) == "pretend":  # I pretend I don't hear and keep walking.
        return word_at(last, 1) == "n't"
    to = next((t for t in between if t.tag_ == "TO"), None)
    if to is None or any(t.dep_ in SUBJECTS or t.lower_ in ("but", "then") for t in between):
        return False
    if to.i == last.i + 1 and link.lower_ == "but":
        return True
    if word_at(to, -1) == "not":  # But "I try not to cry and ruin it".
        return last.lower_ == "pretend" or token.lower_ in ("keep", "focus", "concentrate")
    opens_mouth = (last.lower_, word_at(to, -1)) == ("open", "mouth")
    return opens_mouth or (last.lower_ in words.MOVES_WITH_AN_AIM and to.i - last.i <= 3)


def _follows_what_is_watched(token: Token, last: Token, between: Span) -> bool:
    """I watch the lights sweep the wall and hold my breath."""
    if word_at(token, -1) == "then" and any(t.lower_ in ("until", "till") for t in between):
        return _acts(token)  # I stay until the lights come on, then walk home.
    if last.lower_ not in words.WATCHING or not between:
        return False
    word, after = token.lower_, word_at(token, 1)
    if after in _SELF or word in words.INWARD:
        return True
    watched = next((t for t in between if t.pos_ in ("NOUN", "PROPN", "PRON")), between[0])
    is_thing = watched.tag_ == "NN" and not is_person_noun(watched.lower_)
    is_own = after in _OWN and last.lower_ not in ("feel", "let")
    if is_own and token.pos_ == "VERB" and (is_thing or word_at(token, 2) in words.BODY):
        return True
    return is_thing and word in words.GESTURES


def _closes_series(suspect: Suspect, last: Token) -> bool:
    """I look out, watch the kids chase a dog, and tell him: a series has to end in "and"."""
    token, link, _ = suspect
    closes = link.lower_ in ("and", "then") and word_at(link, -1) == ","
    has_inner_series = any(t.text == "," for t in token.doc[last.i : link.i - 1])
    is_verb = _acts(token) or token.pos_ in ("VERB", "NOUN")
    return word_at(last, -1) == "," and closes and not has_inner_series and is_verb
