"""What frozen states do not show: distance, agreement, grammar, salience and repeated words."""

import re
from collections import Counter, deque
from collections.abc import Hashable, Iterable, Sequence
from typing import get_args

import numpy as np

from pov_assistant.lexicon.people_words import SOLE_RELATIVES
from pov_assistant.reading.cast.stage import StageEntry
from pov_assistant.records import Layout, Mention
from pov_assistant.records.reading import Case, Form, Pronouns, Role

REACH = 32
"""How many earlier mentions of a fitting gender may be a mention's antecedent."""
OWN_FEATURES, PAIR_FEATURES = 37, 41
GENDERS: tuple[Pronouns | None, ...] = (None, "she", "he", "they")
SHE, HE, THEY = 1, 2, 3
PRONOUN, NAME, NOUN = range(3)
SUBJECT, OBJECT, NO_ROLE = 0, 1, 3

_SENTENCE_END = re.compile(r"(?<!\bMr)(?<!\bMrs)(?<!\bMs)(?<!\bDr)[.!?]\W{0,3}\s+(?![a-z\s])")
_INDEFINITE = frozenset("a an some another any every no someone somebody one".split())
_RECENT = 40


class FeatureTable:
    """Columns of facts about a text's entries. `earlier` is (entries, REACH), padded with -1."""

    def __init__(
        self, text: str, layout: Layout, mentions: Sequence[Mention], entries: Sequence[StageEntry]
    ) -> None:
        staged = [entry.mention for entry in entries]

        def column(values: Iterable[int]) -> np.ndarray:
            return np.fromiter(values, dtype=np.int64)

        self.start = column(m.start for m in staged)
        self.end = column(m.end for m in staged)
        self.head_start = column(_head_start(text, m) for m in staged)
        self.scene = column(m.scene for m in staged)
        self.block = column(m.block for m in staged)
        self.depth = column(m.depth for m in staged)
        self.tag = column(m.speech_tag for m in staged) > 0
        self.form = column(get_args(Form).index(m.form) for m in staged)
        self.case = column(get_args(Case).index(m.case) for m in staged)
        self.role = column(get_args(Role).index(m.role) for m in staged)
        self.gender = column(GENDERS.index(m.pronouns) for m in staged)
        self.certain = column(GENDERS.index(entry.certain) for entry in entries)
        self.spoken = column(entry.source is None for entry in entries) > 0
        self.named = column(-1 if entry.named is None else entry.named for entry in entries)
        self.is_relative = column(_is_relative(entry.words) for entry in entries) > 0
        self.string = column(_numbered(entry.words for entry in entries))
        self.last_word = column(_numbered(entry.words[-1] for entry in entries))
        self.identity = np.where(self.named < 0, self.last_word, -1 - self.named)
        self.word_before = column(_end_before(text, m.start) for m in staged)
        self.follows_closely = column(
            end - (text[end - 1 : end] == ",") for end in self.word_before
        )

        def count_before(offsets: Iterable[int]) -> np.ndarray:
            return np.searchsorted(column(offsets), self.start)

        self.word = count_before(match.start() for match in re.finditer(r"\S+", text))
        self.sentence = count_before(match.start() for match in _SENTENCE_END.finditer(text))
        self.quote = count_before(quoted.start for quoted in layout.quoted)
        self.narrators = count_before(m.start for m in mentions if m.referent != "other")
        self.subjects = count_before(m.start for m in mentions if m.role == "subject")
        self.earlier = _earlier(entries)
        self.own = self._own_features(text, layout, entries)

    def _own_features(self, text: str, layout: Layout, entries: Sequence[StageEntry]) -> np.ndarray:
        """(entries, OWN_FEATURES)"""
        narrated = ~self.spoken
        blocks = np.searchsorted([b.start for b in layout.blocks], [q.end for q in layout.quoted])
        first_words = [entry.words[0] for entry in entries]
        columns = [
            *(self.form == i for i in range(3)),
            # Not "she" apart from "he": old novels would teach that "the doctor" is a man.
            *(np.isin(self.gender, genders) for genders in (0, (SHE, HE), THEY)),
            *((self.case == i) & narrated for i in range(5)),
            *((self.role == i) & narrated for i in range(4)),
            *(self.depth >= i for i in (1, 2)),
            self.tag,
            self.spoken,
            [e.source is None and _is_addressed(text, e.mention) for e in entries],
            [entry.mention.coordinated for entry in entries],
            [entry.certain is not None for entry in entries],
            [word in _INDEFINITE for word in first_words],
            [word in ("my", "our", "your") for word in first_words],
            [word in ("the", "this", "that") for word in first_words],
            [len(entry.words) > 2 for entry in entries],
            self.named >= 0,
            np.diff(self.sentence, prepend=-1) > 0,
            np.diff(self.block, prepend=-1) > 0,
            self.start < np.r_[0, self.end][:-1],
            np.isin(self.block, blocks - 1),
            [m.start == layout.blocks[m.block].start for m in (e.mention for e in entries)],
            *self._salience(),
            np.log1p((self.earlier >= 0).sum(1)) / 3,
            self._is_named_next(),
        ]
        return np.array(columns, dtype=np.float32).T

    def _salience(self) -> np.ndarray:
        """For a name or noun: its recent uses, those as a subject, and whether it is new."""
        recent: deque[tuple[int, bool]] = deque()
        uses = Counter[tuple[int, bool]]()
        seen: set[int] = set()
        columns = np.zeros((3, len(self.start)))
        for i in np.flatnonzero(self.form > 0):
            who = int(self.identity[i])
            columns[:, i] = uses[who, True] + uses[who, False], uses[who, True], who not in seen
            seen.add(who)
            recent.append((who, bool(self.role[i] == SUBJECT)))
            uses[recent[-1]] += 1
            if len(recent) > _RECENT:
                uses[recent.popleft()] -= 1
        return np.log1p(columns)

    def _is_named_next(self) -> np.ndarray:
        """The pronoun in "When she came in, Joan sat down" looks ahead."""
        found = np.zeros(len(self.start), dtype=bool)
        for step in (1, 2, 3):
            here, ahead = slice(None, -step), slice(step, None)
            fits = (self.gender[ahead] == self.gender[here]) | (self.gender[ahead] == 0)
            is_subject = (
                (self.form[ahead] > 0) & (self.role[ahead] == SUBJECT) & (self.depth[ahead] == 0)
            )
            found[here] |= fits & is_subject & (self.sentence[ahead] == self.sentence[here])
        return found

    def pairs(self, rows: slice) -> np.ndarray:
        """(rows, REACH, PAIR_FEATURES): each of these entries against its earlier ones."""
        j = self.earlier[rows]
        i = np.broadcast_to(np.arange(len(self.start))[rows, None], j.shape)
        rank = np.broadcast_to(np.arange(REACH), j.shape)
        words, sentences, blocks, quotes, narrators, subjects = (
            np.maximum(column[i] - column[j], 0)
            for column in (
                self.word,
                self.sentence,
                self.block,
                self.quote,
                self.narrators,
                self.subjects,
            )
        )

        def nearer(marked: np.ndarray) -> np.ndarray:
            return np.cumsum(marked, axis=1) - marked

        narrated, full = ~self.spoken[j], self.form[j] > 0
        agrees = (self.gender[i] == self.gender[j]) & (self.gender[i] > 0)
        is_subject = self.role[j] == SUBJECT
        same_clause = (sentences == 0) & is_subject & (subjects == 1)
        both_named = (self.named[i] >= 0) & (self.named[j] >= 0)
        repeats = self.identity[j][:, :, None] == self.identity[j][:, None, :]
        is_latest = ~np.tril(repeats, -1).any(2)
        columns = [
            rank == 0,
            np.log1p(rank) / 2,
            np.log1p(words) / 3,
            *(sentences == n for n in range(3)),
            np.log1p(sentences) / 2,
            *(blocks == n for n in range(3)),
            np.log1p(blocks) / 2,
            np.log1p(quotes) / 2,
            np.log1p(narrators) / 2,
            np.log1p(subjects) / 2,
            agrees,
            (self.gender[i] != self.gender[j]) & (self.gender[i] > 0) & (self.gender[j] > 0),
            self.start[i] < self.end[j],
            (self.end[j] <= self.start[i]) & (self.end[j] >= self.follows_closely[i]),
            (self.string[i] == self.string[j]) & full,
            (self.last_word[i] == self.last_word[j]) & full,
            both_named & (self.named[i] == self.named[j]),
            both_named & (self.named[i] != self.named[j]),
            is_latest,
            (self.role[i] == self.role[j]) & narrated,
            same_clause,
            same_clause & (self.case[i] == 1) & (self.form[i] == 0),
            same_clause & (self.case[i] > 1) & (self.form[i] == 0),
            self.tag[i] & self.tag[j] & (blocks == 1),
            self.tag[i] & self.tag[j] & (blocks == 2),
            self.spoken[i] & self.spoken[j] & (quotes == 0),
            *(
                feature
                for marked in (
                    narrated & agrees,
                    narrated & agrees & full & is_latest,
                    narrated & agrees & is_subject,
                    narrated & is_subject & (self.depth[j] == 0),
                    narrated & full & is_subject & is_latest,
                )
                for feature in (nearer(marked) == 0, np.log1p(nearer(marked)) / 2)
            ),
            np.log1p((repeats & (j >= 0)[:, None, :]).sum(2) * full) / 2,
        ]
        return np.stack(columns, axis=-1, dtype=np.float32) * (j >= 0)[..., None]


def _numbered(values: Iterable[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(value, len(numbers)) for value in values]


def _head_start(text: str, mention: Mention) -> int:
    """A noun phrase is attended to at its last word, since its first may be someone else."""
    if mention.form != "noun":
        return mention.start
    return mention.end - len(text[mention.start : mention.end].split()[-1])


def _is_relative(words: Sequence[str]) -> bool:
    return len(words) == 2 and words[0] in ("my", "your") and words[1] in SOLE_RELATIVES


def _end_before(text: str, start: int) -> int:
    """Where the word before ends, with its punctuation."""
    before = text[max(start - 8, 0) : start]
    return start - len(before) + len(before.rstrip())


def _is_addressed(text: str, mention: Mention) -> bool:
    before = text[max(mention.start - 8, 0) : mention.start].rstrip()
    after = text[mention.end : mention.end + 1]
    return mention.form != "pronoun" and not before[-1:].isalpha() and after in ",.!?"


def _earlier(entries: Sequence[StageEntry]) -> np.ndarray:
    """The nearest first. A link never crosses a scene break or a certain difference of gender."""
    earlier = np.full((len(entries), REACH), -1)
    scene = None
    for i, entry in enumerate(entries):
        if entry.mention.scene != scene:
            scene = entry.mention.scene
            fitting: dict[str | None, deque[int]] = {g: deque(maxlen=REACH) for g in GENDERS}
        earlier[i, : len(fitting[entry.certain])] = fitting[entry.certain]
        if entry.certain is None:
            genders = GENDERS[:3]
        else:
            genders = ("they",) if entry.certain == "they" else (None, entry.certain)
        for gender in genders:
            fitting[gender].appendleft(i)
    return earlier
