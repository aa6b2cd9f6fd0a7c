"""Finds text messages and transcripts: "Jess: are you coming"."""

import re
from itertools import pairwise

from pov_assistant.reading.layout import shapes, words
from pov_assistant.reading.layout.paragraph import Paragraph
from pov_assistant.records import Flag

_LONGEST_MESSAGE = 300
_INSIDE_SENTENCE = re.compile(r"(?<=[a-z,] )[A-Z]\w+")
_NOT_A_SPEAKER = re.compile(rf"{words.WEEKDAY}|{words.NUMBER_WORD}|{words.ORDINAL}", re.I)


def find_messages(paragraphs: list[Paragraph]) -> list[Flag]:
    """Marks the messages, and flags those that may be a narrator's aside."""
    _find_stacked(paragraphs)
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


def _find_stacked(paragraphs: list[Paragraph]) -> None:
    """Marks messages that have the sender's name on a line of its own above them."""
    labels = {
        at: label
        for at, (line, message) in enumerate(pairwise(paragraphs))
        if line.kind == message.kind == "prose"
        and len(line.plain) < 40
        and len(message.plain) < _LONGEST_MESSAGE
        and (label := shapes.speaker(line.plain.rstrip(":") + ": x"))
        and _may_speak(label)
        and ": " not in line.plain
        and line.plain[-1] != "."
    }
    texting = False
    for at, label in labels.items():
        # A name above a paragraph is more often a heading that says who narrates.
        mine = any(labels.get(near, "").lower() == "me" for near in (at - 2, at + 2))
        exchange = mine or (label.lower() == "me" and (at - 2 in labels or at + 2 in labels))
        announced = paragraphs[at].plain.endswith(":") and _near_phone(paragraphs, at)
        texting = exchange or announced or (texting and at - 2 in labels)
        if texting:
            paragraphs[at].kind = paragraphs[at + 1].kind = "message"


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
    return casual and len(body) < _LONGEST_MESSAGE and not label.islower()
