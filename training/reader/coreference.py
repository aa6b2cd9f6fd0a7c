"""LitBank and GUM as labelled words: mentions of people, who they are, and who speaks."""

import gzip
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pov_assistant.reading.encoder.questions import QUESTIONS
from pov_assistant.reading.encoder.splitting import split_words
from pov_assistant.reading.encoder.tokens import PRONOUN_CLASSES, THEY, WE
from pov_assistant.reading.encoder.words import NARRATION
from pov_assistant.reading.layout import lay_out
from training.reader.labelled import NARRATOR_ID, LabelledText, LabelledWord, covering, unlabelled

_AFTER_HEAD = re.compile(
    r"of|in|at|on|with|without|from|to|for|by|who|whom|whose|which|that|as|about|[,;:(—]|--"
)
_OTHER_PRONOUNS = re.compile(r"i|me|my|mine|myself|you|yours?|yourself|thou|thee|thy|it|its|one")


def read_chains(path: Path) -> Iterator[LabelledText]:
    """Each document that may train shipped weights."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for document in map(json.loads, file):
            if document["commercial"]:
                yield LabelledText("coreference", _label(document))


def _label(document: dict[str, Any]) -> list[LabelledWord]:
    words = unlabelled(split_words(document["text"], lay_out(document["text"])))
    people = [m for m in document["mentions"] if m["type"] == "PER" and m.get("link") != "pred"]
    spans = [(own, m) for m in people if (own := covering(words, m["start"], m["end"]))]
    said: dict[int, Counter[str]] = defaultdict(Counter)
    for own, mention in spans:
        if len(own) == 1 and (word := words[own[0]]).kind == NARRATION:
            said[mention["entity"]][word.text.lower()] += 1
    narrator = max(said, key=lambda entity: said[entity]["i"], default=None)
    ids = {narrator: NARRATOR_ID} if narrator is not None and said[narrator]["i"] > 2 else {}
    for word in words:
        word.labels["mention"] = "none"
        if word.text.lower() in PRONOUN_CLASSES:
            word.labels["meant"] = "nobody"
    for whole, mention in spans:
        entity = mention.get("of", mention["entity"])
        if not (own := _up_to_head(words, whole, mention["form"]) or range(0)):
            continue
        last = words[own[-1]]
        if pronoun := PRONOUN_CLASSES.get(last.text.lower()):
            last.labels["meant"] = "person"
            if pronoun in (THEY, WE):  # These corpora do not mark "everyone".
                del last.labels["meant"]
        else:
            form = "name" if mention["form"] == "PROP" else "noun"
            last.labels |= {"mention": form, "length": str(len(own))}
        last.labels["who"] = ids.get(entity, str(entity))
    for quote in document.get("quotes") or ():
        own = covering(words, quote["start"], quote["end"])
        if own and words[own[0]].opens_speech and quote["speaker"] is not None:
            words[own[0]].labels["who"] = ids.get(quote["speaker"], str(quote["speaker"]))
    return words


def _up_to_head(words: list[LabelledWord], own: range, form: str) -> range | None:
    """A phrase as the fiction's labels end it, or None for what they would not list."""
    lower = [words[i].text.lower() for i in own]
    length = next((n for n in range(1, len(own)) if _AFTER_HEAD.fullmatch(lower[n])), len(own))
    while length and not lower[length - 1].isalpha():
        length -= 1
    if not length or "and" in lower[:length] or _OTHER_PRONOUNS.fullmatch(lower[length - 1]):
        return None
    own = own[:length]
    while form == "PROP" and len(own) > 1 and words[own[0]].text.islower():
        own = own[1:]
    is_unlisted_pronoun = form == "PRON" and lower[length - 1] not in PRONOUN_CLASSES
    return None if is_unlisted_pronoun or len(own) > len(QUESTIONS["length"]) else own
