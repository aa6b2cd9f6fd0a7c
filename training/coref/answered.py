"""Labelled documents as the reader answers them, for fitting what weighs its answers."""

from dataclasses import dataclass

from pov_assistant.reading.answers import Answers
from pov_assistant.reading.encoder.asking import ask
from pov_assistant.reading.encoder.model import load_reader
from pov_assistant.reading.encoder.splitting import split_words
from pov_assistant.reading.layout import lay_out
from pov_assistant.reading.mentions.narrator import find_narrator
from pov_assistant.reading.mentions.others import find_others
from pov_assistant.reading.mentions.placing import Placer
from pov_assistant.reading.syntax.sentences import split_sentences
from pov_assistant.records import Mention
from training.coref.gold import gold_entities
from training.corpora import Document, GoldMention
from training.fiction.corpus import Passage


@dataclass(frozen=True)
class AnsweredText:
    text: str
    answers: Answers
    others: dict[int, Mention]
    entities: dict[int, int]
    """By the row of each labelled mention."""


def answered(document: Document) -> AnsweredText:
    words = split_words(document.text, lay_out(document.text))
    answers = ask(load_reader(), words, lambda *_: None)
    placer = Placer(answers, split_sentences(words))
    others = find_others(answers, placer, find_narrator(answers, placer, 1)[0])
    rows = {last: row for row, last in enumerate(answers.last.tolist())}
    found = zip(others, gold_entities(document, list(others.values())).tolist(), strict=True)
    entities = {rows[last]: entity for last, entity in found if entity >= 0}
    return AnsweredText(document.text, answers, others, entities)


def as_document(passage: Passage) -> Document:
    people = passage["labels"]["people"]
    numbers = {person["id"]: number for number, person in enumerate(people)}
    spans = [(*span, person["id"]) for person in people for span in person["mentions"]]
    spans += [(start, end, who) for start, end, who, _ in passage["labels"]["pronouns"]]
    mentions = (
        GoldMention(start, end, numbers[who]) for start, end, who in spans if who in numbers
    )
    return Document(passage["id"], passage["text"], tuple(mentions))
