"""From a model's answers about each word to the records of a reading."""

from collections.abc import Iterable
from dataclasses import replace

from pov_assistant.reading.answers import Answers
from pov_assistant.reading.cast.characters import find_cast
from pov_assistant.reading.encoder.words import NARRATION
from pov_assistant.reading.mentions.narrator import find_narrator
from pov_assistant.reading.mentions.others import find_others
from pov_assistant.reading.mentions.placing import Placer
from pov_assistant.reading.mentions.stranded import stranded_flags, without_repeats
from pov_assistant.reading.mentions.voices import find_times, find_voice
from pov_assistant.reading.syntax.sentences import split_sentences
from pov_assistant.reading.verbs.doubts import verb_flags
from pov_assistant.reading.verbs.finite import find_verbs
from pov_assistant.records import Character, Mention, Reading


def interpret(reading: Reading, answers: Answers, person: int) -> Reading:
    """`person` says whether "you" is the narrator."""
    text, words = reading.text, answers.words
    if not (sentences := split_sentences(words)):
        return replace(reading)
    placer = Placer(answers, sentences)
    own, flags = find_narrator(answers, placer, person)
    others = find_others(answers, placer, own)
    cast: list[Character] = []
    if answers.links is not None:
        cast, others, own = find_cast(text, answers, others, own)
    narrated = {at: m for at, m in others.items() if words[at].kind == NARRATION}
    verbs, doubtful = find_verbs(answers, narrated | own)
    reading = replace(
        reading,
        sentences=tuple(words[sentence.start].start for sentence in sentences),
        mentions=_in_order([*own.values(), *narrated.values()]),
        spoken=_in_order(mention for at, mention in others.items() if at not in narrated),
        cast=tuple(cast),
        verbs=tuple(verbs),
        thoughts=tuple(find_voice(answers, sentences, "thought")),
        asides=tuple(find_voice(answers, sentences, "aside")),
        times=tuple(find_times(text, answers)),
    )
    flags += verb_flags(text, verbs, doubtful, own.values())
    flags += stranded_flags(reading, answers)
    return replace(reading, flags=without_repeats(text, flags))


def _in_order(mentions: Iterable[Mention]) -> tuple[Mention, ...]:
    """ "My sister" comes before "my"."""
    return tuple(sorted(mentions, key=lambda mention: (mention.start, -mention.end)))
