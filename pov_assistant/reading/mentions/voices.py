"""Narration that is something else: unmarked thought, words to the reader, and words of time."""

from collections.abc import Iterator, Sequence

import numpy as np

from pov_assistant.grammar.times import LOOKING_BACK
from pov_assistant.lexicon.narration_words import TIME_WORDS
from pov_assistant.reading.answers import Answers
from pov_assistant.reading.encoder.questions import QUESTIONS
from pov_assistant.reading.encoder.words import NARRATION
from pov_assistant.reading.syntax.sentences import without_tags
from pov_assistant.records import Likely
from pov_assistant.records.reading import TimeWord

_LEAST = 0.15


def find_voice(answers: Answers, sentences: Sequence[range], voice: str) -> Iterator[Likely]:
    """The sentences, or their parts beside a tag, that may be a "thought" or an "aside"."""
    words, chances = answers.words, answers.chances["voice"][:, QUESTIONS["voice"].index(voice)]
    likely = np.concatenate([[0], (chances >= _LEAST).cumsum()])
    for sentence in (own for own in sentences if likely[own.stop] > likely[own.start]):
        for part in without_tags(words, sentence) if voice == "thought" else [sentence]:
            own = [at for at in part if words[at].kind == NARRATION]
            while own and words[own[-1]].text in (",", "—", "–"):
                own.pop()
            has_words = any(words[at].text.isalpha() for at in own)
            if has_words and (chance := float(chances[own].mean())) >= _LEAST:
                yield Likely(words[own[0]].start, words[own[-1]].end, round(chance, 3))


def find_times(text: str, answers: Answers) -> Iterator[TimeWord]:
    """Each word that may count from the story's own day, with the chances that it changes."""
    phrases = {found.start() for found in LOOKING_BACK.finditer(text)}
    for at, word in enumerate(answers.words):
        if word.kind == NARRATION and (word.text.lower() in TIME_WORDS or word.start in phrases):
            to_past, to_present = (
                round(1 - answers.chance(key, "keep", at), 3) for key in ("to_past", "to_present")
            )
            yield TimeWord(word.start, word.end, to_past, to_present)
