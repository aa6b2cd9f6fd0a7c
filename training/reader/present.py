"""What becomes of each word of a past-tense passage in the present, from the listed exceptions."""

from typing import Any

from pov_assistant.grammar.verbs import is_modifier, shape
from pov_assistant.reading.encoder.splitting import words_of
from pov_assistant.reading.encoder.words import NARRATION
from training.reader.labelled import LabelledWord, covering

Words = list[LabelledWord]

_HAD = ("had", "'d")
_BETWEEN = frozenset(
    "n't not never ever just already always once also all both only even still long since often "
    "almost first somehow i he she it we you they".split()
)
"""What may stand between "had" and its participle."""
_REACH = 6


def label_present(words: Words, labels: dict[str, Any], tags: dict[int, str]) -> None:
    """The verbs must have their labels. One whose form is in doubt is left open."""
    earlier = {at for span in labels["earlier"] for at in covering(words, *span)}
    participles = set()
    for at, word in enumerate(words):
        own, lower = word.labels, word.text.lower()
        if word.kind != NARRATION:
            continue
        if own["voice"] == "thought" or own.get("verb") in ("none", "present"):
            own["to_present"] = "keep"
        elif at in participles:
            own |= {"verb": "none", "to_present": "keep"}
        elif lower in _HAD and (main := _participle(words, at, tags)):
            participles.add(main)
            own["to_present"] = "perfect"
            own |= {"sense": "other"} if lower == "'d" else {}
        elif lower in _HAD and _may_be_perfect(words, at, tags):
            continue
        elif (own.get("verb") == "past" or tags.get(word.start) == "VBD") and lower != "should":
            own["to_present"] = "keep" if at in earlier else "simple"
        elif tags.get(word.start) in ("VBZ", "VBP"):
            own["to_present"] = "keep"
    for start, end, new in labels["present"]:
        _label_exception([words[at] for at in covering(words, start, end)], new)


def _participle(words: Words, at: int, tags: dict[int, str]) -> int | None:
    for place, word in enumerate(words[at + 1 : at + _REACH], at + 1):
        lower = word.text.lower()
        if tags.get(word.start) in ("VBN", "VBD") and shape(lower) != "either":
            return place
        if tags.get(word.start) == "VBN" and words[at].text != "'d":
            return place
        if lower not in _BETWEEN and not (lower.endswith("ly") and is_modifier(lower)):
            return None
    return None


def _may_be_perfect(words: Words, at: int, tags: dict[int, str]) -> bool:
    following = words[at + 1 : at + _REACH]
    verb = next((word for word in following if word.start in tags), None)
    if verb is None:
        return False
    return tags[verb.start] in ("VBN", "VBD") or shape(verb.text.lower()) == "either"


def _label_exception(own: Words, new: str) -> None:
    kept = [word.lower() for word, _, _ in words_of(new)]
    changed = [word for word in own if word.text.lower() not in kept]
    for word in own if not changed else ():
        word.labels["to_present"] = "keep"
    for word in changed:
        is_lost = word.text.lower() in _HAD and not {"has", "have", "'s", "'ve", "'ll"} & {*kept}
        word.labels["to_present"] = "perfect" if is_lost else "simple"
