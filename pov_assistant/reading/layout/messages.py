"""Text messages and transcripts: "Jess: are you coming"."""

import re

from pov_assistant.reading.layout import shapes, words
from pov_assistant.reading.layout.paragraph import Paragraph
from pov_assistant.records import Flag

_INSIDE_SENTENCE = re.compile(r"(?<=[a-z,] )[A-Z]\w+")
_NOT_A_SPEAKER = re.compile(rf"{words.WEEKDAY}|{words.NUMBER_WORD}|{words.ORDINAL}", re.I)


def find_messages(paragraphs: list[Paragraph]) -> list[Flag]:
    labels = {
        at: label
        for at, paragraph in enumerate(paragraphs)
        if paragraph.kind == "prose"
        and (label := shapes.speaker(paragraph.plain))
        and _may_speak(label)
    }
    if not labels:
        return []
    names = {name for p in paragraphs for name in _INSIDE_SENTENCE.findall(p.plain)}
    # Whoever has written in one exchange is known in every other.
    speakers = {label for at, label in labels.items() if _in_exchange(paragraphs, labels, at)}
    flags = []
    for at, label in labels.items():
        paragraph = paragraphs[at]
        if label in speakers or _near_phone(paragraphs, at):
            paragraph.kind = "message"
        elif label.lower() in words.KIN or label.split()[-1] in names or _typed(paragraph, label):
            paragraph.kind = "message"
            if words.FIRST_PERSON.search(paragraph.plain):
                reason = f"This was read as a message from “{label}” and left as it is."
                flags.append(paragraph.flag("Message or narration?", reason, 0.4))
    return flags


def _may_speak(label: str) -> bool:
    parts = label.lower().split()
    if parts[0] in words.KIN:
        return True
    aside = parts[0] in words.NOT_SPEAKERS or parts[-1] in words.NOT_SPEAKERS
    return not aside and not _NOT_A_SPEAKER.fullmatch(parts[0])


def _in_exchange(paragraphs: list[Paragraph], labels: dict[int, str], at: int) -> bool:
    if at - 1 in labels or at + 1 in labels:
        return True
    near = [labels[n] for n in range(at - 3, at + 4) if n in labels]
    return len(near) > 1 and any(label.lower() in words.KIN for label in near)


def _near_phone(paragraphs: list[Paragraph], at: int) -> bool:
    return any(words.PHONE.search(p.plain[-300:]) for p in paragraphs[max(at - 1, 0) : at])


def _typed(paragraph: Paragraph, label: str) -> bool:
    """Whether it is written as people type, with no full stop, or asks "you" something."""
    body = paragraph.plain[paragraph.plain.find(": ") + 2 :]
    casual = not words.ends_sentence(body) or bool(words.SECOND_PERSON.search(body))
    return casual and len(body) < 300 and not label.islower()
