"""Number a passage's sentences, quotations and pronouns, so that a labeller can refer to them."""

import re
from dataclasses import dataclass

from pov_assistant.reading.layout import lay_out

Range = tuple[int, int]

_THIRD = "she|her|hers|herself|he|him|his|himself|they|them|their|theirs|themselves|themself"
_WE = "we|us|our|ours|ourselves"
_I_AND_YOU = "i(?=m\\b|ve\\b)|i|me|my|mine|myself|you|your|yours|yourself|yourselves"
_ANYWHERE = re.compile(rf"(?<![^\W_])(?:{_THIRD}|{_WE})(?![^\W_])", re.I)
_IN_NARRATION = re.compile(rf"(?<![^\W_])(?:{_I_AND_YOU})(?=(?:(?<=i)m|(?<=i)ve)?(?![^\W_]))", re.I)
_SENTENCE = re.compile(
    r"\S.*?(?:(?<!\bMr)(?<!\bMrs)(?<!\bMs)(?<!\bDr)(?<!\bSt)[.!?][\"”’'*_)]*(?= +[^a-z])|$)", re.M
)


@dataclass(frozen=True)
class Numbered:
    text: str
    sentences: list[Range]
    quotations: list[Range]
    """Speech, marked thought, and whole paragraphs that are not narration."""
    pronouns: list[Range]

    def is_quoted(self, at: int) -> bool:
        return any(start <= at < end for start, end in self.quotations)

    def shown(self) -> str:
        marks = [(start, 1, f"[s{n}] ") for n, (start, _) in enumerate(self.sentences, 1)]
        marks += [(start, 2, f"{{q{n}}}") for n, (start, _) in enumerate(self.quotations, 1)]
        marks += [(end, 0, f"⟨{n}⟩") for n, (_, end) in enumerate(self.pronouns, 1)]
        text = self.text
        for at, _, mark in sorted(marks, reverse=True):
            text = text[:at] + mark + text[at:]
        return text


def number(text: str) -> Numbered:
    layout = lay_out(text)
    blocks = (block for block in layout.blocks if block.kind not in ("prose", "break"))
    quotations = sorted((span.start, span.end) for span in (*layout.quoted, *blocks))
    numbered = Numbered(text, [m.span() for m in _SENTENCE.finditer(text)], quotations, [])
    narrated = (m.span() for m in _IN_NARRATION.finditer(text) if not numbered.is_quoted(m.start()))
    numbered.pronouns.extend(sorted([*narrated, *(m.span() for m in _ANYWHERE.finditer(text))]))
    return numbered
