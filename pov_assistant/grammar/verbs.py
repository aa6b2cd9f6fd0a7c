"""What a verb's spelling says about its tense, and its forms after "she" and "they"."""

import re
from functools import lru_cache
from typing import Literal

Shape = Literal["present", "past", "either", "modal", "other"]
"""`either` is "put" or "read"; `other` is a participle, an -s form or no verb at all."""

PastTag = Literal["VBD", "VBN"]

MODALS = frozenset(
    "can ca cannot could may might must shall sha should will wo would ought ai 'll 'd".split()
)
"""With the stumps that the tokenizer leaves of "can't", "shan't", "won't" and "ain't"."""

_BE = {"am": ("is", "are"), "are": ("is", "are"), "was": ("was", "were"), "were": ("was", "were")}
# The dictionary also has each of these as a verb of its own: to saw, to found, to fell.
_MOSTLY_PAST = frozenset(
    "saw found fell felt wound ground bore bound bit lit rent smelt dove rose stole won spoke "
    "slew shot lent left bent spat drove broke hove got rung".split()
)
# The dictionary lists rare or dialect pasts that are spelled like these.
_MOSTLY_PRESENT = frozenset("sweat tread wed plead light knit bust text".split())
_EITHER = frozenset("lay fit spit quit wet bid read reread".split())
# The dictionary puts a rarer form first.
_USUAL_FORMS = {
    **{
        verb: (verb, verb)
        for verb in "bet bid broadcast forecast quit rid shed sublet thrust wet".split()
    },
    **{verb: (verb + "ed",) * 2 for verb in "alight blend bust gird gown okay relay ski".split()},
    **{verb: (verb + "d",) * 2 for verb in "bide heave".split()},
    "babysit": ("babysat", "babysat"),
    "flee": ("fled", "fled"),
    "forgo": ("forwent", "forgone"),
    "hang": ("hung", "hung"),
    "lie": ("lay", "lain"),
    "overeat": ("overate", "overeaten"),
    "redo": ("redid", "redone"),
    "resend": ("resent", "resent"),
    "shine": ("shone", "shone"),
    "shit": ("shat", "shat"),
    "will": ("willed", "willed"),
    "can": ("canned", "canned"),
    "spit": ("spat", "spat"),
    "wake": ("woke", "woken"),
}
_PRONOUN = re.compile(
    r"it|its|me|my|you|your|him|his|her|us|our|them|their|this|that|these|those|one"
    r"|\w+(?:self|selves|thing|body)|(?:some|any|every)one"
)
_PREFIXED = re.compile(r"(un|re|mis|over|under|out|sub)(\w{3,})")
_UNLISTED_PASTS = {"snuck": "sneak", "pled": "plead", "wrought": "wreak", "shat": "shit"}


@lru_cache(maxsize=50_000)
def _lemmas(word: str) -> dict[str, tuple[str, ...]]:
    from pov_assistant.grammar.dictionary import Lemmatizer

    return dict(Lemmatizer().getAllLemmas(word))


@lru_cache(maxsize=50_000)
def _forms(lemma: str, tag: str) -> tuple[str, ...]:
    from pov_assistant.grammar.dictionary import Inflections

    forms = Inflections().getInflection(lemma, tag)
    # It spells some compounds apart: "proof read".
    return tuple(re.sub("[ -]", "", form) if lemma.isalpha() else form for form in forms)


def is_known(word: str) -> bool:
    return bool(_lemmas(word))


def is_modifier(word: str) -> bool:
    """Whether the dictionary has the lower-case word as an adjective or an adverb."""
    return "ADJ" in _lemmas(word) or "ADV" in _lemmas(word)


def is_only_a_noun(word: str) -> bool:
    """The dictionary has pronouns as nouns too."""
    return set(_lemmas(word)) == {"NOUN"} and not _PRONOUN.fullmatch(word)


def is_only_a_verb(word: str) -> bool:
    return set(_lemmas(word)) == {"VERB"}


def is_adverb(word: str) -> bool:
    """Whether the dictionary has the lower-case word as an adverb, and not as a noun."""
    return "ADV" in _lemmas(word) and "NOUN" not in _lemmas(word)


def infinitives(word: str) -> tuple[str, ...]:
    """The verbs of which the dictionary has the lower-case word as a form."""
    return _lemmas(word).get("VERB", ())


def singulars(word: str) -> tuple[str, ...]:
    """The nouns of which the dictionary has the lower-case word as the plural."""
    return tuple(noun for noun in _lemmas(word).get("NOUN", ()) if noun != word)


def is_base_form(word: str) -> bool:
    """Whether the dictionary has the lower-case word as an infinitive."""
    return word in infinitives(word) and word not in _MOSTLY_PAST


def is_participle(word: str) -> bool:
    """Whether the lower-case word can follow "had"."""
    lemmas = infinitives(word)
    known = word in ("got", "been") or any(word in _forms(lemma, "VBN") for lemma in lemmas)
    return known or (not lemmas and word.endswith("ed"))


@lru_cache(maxsize=50_000)
def shape(word: str) -> Shape:
    """What a lower-case word would be as the verb of "I" or "you"."""
    if word in MODALS:
        return "modal"
    if word in ("am", "are", "'m", "'re", "'ve") or word in _MOSTLY_PRESENT:
        return "present"
    if word in ("was", "were") or word in _MOSTLY_PAST:
        return "past"
    if word == "be":
        return "other"
    if is_base_form(word):
        return "either" if word in _EITHER or word == _forms(word, "VBD")[0] else "present"
    lemmas = infinitives(word)
    if any(word in _forms(lemma, "VBD") for lemma in lemmas):
        return "past"
    return "past" if not lemmas and word.endswith("ed") else "other"


@lru_cache(maxsize=50_000)
def lemma_of(word: str, tag: str) -> str:
    """The infinitive of a lower-case word that has this Penn tag: "lay" as VBD is "lie"."""
    from pov_assistant.grammar.dictionary import Lemmatizer

    if word in _UNLISTED_PASTS:
        return _UNLISTED_PASTS[word]
    fitting = [lemma for lemma in infinitives(word) if word in _forms(lemma, tag)]
    return next(iter(fitting or Lemmatizer().getLemma(word, "VERB")), word) or word


def form_of(lemma: str, tag: PastTag) -> str:
    """The past or the past participle. A compound takes its last part's: "house-sat"."""
    if lemma in _USUAL_FORMS:
        return _USUAL_FORMS[lemma][tag == "VBN"]
    front, hyphen, last = lemma.rpartition("-")
    if hyphen and last.isalpha():
        return front + hyphen + form_of(last, tag)
    if not infinitives(lemma) and (parts := _PREFIXED.fullmatch(lemma)) and is_base_form(parts[2]):
        return parts[1] + form_of(parts[2], tag)
    cuts = range(4, len(lemma) - 3) if not infinitives(lemma) else ()
    for front, last in ((lemma[:at], lemma[at:]) for at in cuts):
        if is_known(front) and is_base_form(last):  # breastfed
            return front + form_of(last, tag)
    return _forms(lemma, tag)[0]


def agreeing_forms(word: str) -> tuple[str, str]:
    """A present-tense verb, "was" or "were", as it stands after "she" and after "they"."""
    lower = word.lower()
    if word.isupper() and not is_known(lower) and len(word) < 5:
        return word + "s", word  # DMs, RSVPs
    if lower in _BE:
        singular, plural = _BE[lower]
    else:
        # The word is inflected as it is: through its lemma, "lay" would become "lies".
        regular = (lower + "s", lower + "es", lower[:-1] + "ies", lower + lower[-1] + "es", "has")
        singular = next((f for f in _forms(lower, "VBZ") if f in regular), lower + "s")
        plural = lower
    return in_case_of(word, singular), in_case_of(word, plural)


def in_case_of(model: str, word: str) -> str:
    """The lower-case word with the capitals of the word that it replaces."""
    if model.isupper():
        return word.upper()
    kept = next(n for n in range(len(model), -1, -1) if word.startswith(model[:n].lower()))
    return model[:kept] + word[kept:] if kept else _first_as(model, word)


def _first_as(model: str, word: str) -> str:
    return word.capitalize() if model[0].isupper() else word
