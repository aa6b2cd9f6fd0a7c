"""A book's own way with verbs: "learnt" or "learned", "travelled" or "traveled"."""

import re
from collections import Counter
from functools import cached_property, lru_cache

from pov_assistant.grammar.verbs import PastTag, form_of
from pov_assistant.grammar.wording import apostrophe_of

_WITH_T = "burn dream lean leap learn smell spell spill spoil".split()
_IN_T = {verb: re.sub("ll$", "l", verb) + "t" for verb in _WITH_T}
_EITHER_WAY = {
    "dive": ("dived", "dove"),
    "fit": ("fit", "fitted"),
    "kneel": ("knelt", "kneeled"),
    "knit": ("knitted", "knit"),
    "light": ("lit", "lighted"),
    "plead": ("pleaded", "pled"),
    "sneak": ("sneaked", "snuck"),
    "speed": ("sped", "speeded"),
    "strive": ("strove", "strived"),
    "weave": ("wove", "weaved"),
}
"""The first is used unless the book has more of the second."""
_ALSO_OTHER_WORDS = {"dove", "fit", "knit", "fitted", "burnt", "spoilt", "spilt"}
"""One of these may be a noun or an adjective, so only after a pronoun does it show anything."""
_CONTRACTION = re.compile(r"\w(?:n['’]t|['’](?:d|m|ll|ve|re))\b")
_ENDS_IN_L = re.compile(r"[aeiou][^aeiou]+(?:[aeo]|i|u[ae])l$|^(?:dial|fuel|duel)$")
_BRITISH = re.compile(
    r"(?:colo|favo|hono|neighbo|harbo|humo|flavo|labo|behavio|rumo|odo)ur|(?:cent|theat|met)res?$"
    r"|(?:trave|signa|labe|cance|leve|dia|quarre|marve)ll(?:ed|ing|er)|^(?:mum|pyjamas|kerb|tyres?)$"
    r"|(?:real|recogn|apolog)is(?:e|ing)"
)
_AMERICAN = re.compile(
    r"(?:colo|favo|hono|neighbo|harbo|flavo|behavio|rumo)r(?!ary|ous)|(?:cent|theat)ers?$"
    r"|(?:trave|signa|labe|cance|leve|dia|quarre|marve)l(?:ed|ing|er)|^(?:mom|pajamas|gray|gotten)$"
)
_WORD = re.compile(r"[a-z]+")
_AFTER_A_PRONOUN = re.compile(r"\b(?:i|s?he|we|they|it) ([a-z]+)")


class Usage:
    """Spells past forms as a text does. Its words are counted only when a verb has two forms."""

    def __init__(self, text: str = "") -> None:
        self._text = text

    def form(self, lemma: str, tag: PastTag) -> str:
        """The past or the past participle."""
        usual = form_of(lemma, tag)
        if lemma in _IN_T:
            own = self._count(_IN_T[lemma]) - self._count(lemma + "ed")
            others = sum(self._count(t) - self._count(verb + "ed") for verb, t in _IN_T.items())
            return _IN_T[lemma] if (own or others or lemma == "leap") > 0 else lemma + "ed"
        if lemma in _EITHER_WAY and (tag == "VBD" or lemma not in ("dive", "strive", "weave")):
            first, second = _EITHER_WAY[lemma]
            return second if self._count(second) > self._count(first) else first
        if (lemma, tag) == ("get", "VBN"):
            return "gotten" if self._count("gotten") or self._british < 0 else "got"
        if usual == lemma + "ed" and _ENDS_IN_L.search(lemma):
            own = self._count(lemma + "led") - self._count(usual)
            return lemma + "led" if (own or self._british) > 0 else usual
        return usual

    @cached_property
    def apostrophe(self) -> str:
        """The one that the text uses."""
        return apostrophe_of(self._text)

    @cached_property
    def contracts(self) -> bool:
        """Whether the text has any contraction."""
        return _CONTRACTION.search(self._text) is not None

    def _count(self, word: str) -> int:
        return (self._verbs if word in _ALSO_OTHER_WORDS else self._words)[word]

    @cached_property
    def _words(self) -> Counter[str]:
        return Counter(_WORD.findall(self._text.lower()))

    @cached_property
    def _verbs(self) -> Counter[str]:
        return Counter(_AFTER_A_PRONOUN.findall(self._text.lower()))

    @cached_property
    def _british(self) -> int:
        """Above 0 for a text with more British words than American ones."""
        return sum(bool(_BRITISH.search(w)) - bool(_AMERICAN.search(w)) for w in self._words)


@lru_cache(maxsize=1)
def usage_of(text: str) -> Usage:
    """The last text's is kept, since each choice of the writer's asks again."""
    return Usage(text)
