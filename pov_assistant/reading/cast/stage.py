"""Who is on stage: what the scene so far says for each person, beside the reader's links.

The links judge one pair of mentions at a time. This knows each person's whole part in the scene,
and its learned weights turn both into the probability that a "he" or "she" is that person.
"""

import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from math import log, log1p
from pathlib import Path

import numpy as np

from pov_assistant.errors import ModelError
from pov_assistant.reading.answers import Answers
from pov_assistant.reading.cast.resolution import Chances, Resolution
from pov_assistant.reading.encoder.questions import REACH
from pov_assistant.reading.encoder.words import NARRATION
from pov_assistant.records import Mention

WEIGHTS = Path(__file__).parents[2] / "weights" / "stage.json"
CUES = (
    *("antecedent", "naming", "either link", "gender", "new"),
    *(
        "later links",
        "later weight",
        "has a name",
        "has only pronouns",
        "part in the scene",
        "surely a person",
    ),
    *("narrated", "pronouns", "lines", "only spoken of"),
    *("absent", "other presence", "distance", "same paragraph"),
    *("had the last pronoun", "was the last subject", "was a subject", "was a possessor"),
    *("subject of this object", "subject of this possessor", "owner of the last phrase"),
    *("tags their line", "spoke last", "named in this line"),
)
_FLOOR = 0.004


def inputs_fingerprint() -> str:
    return f"{zlib.crc32(repr((CUES, _FLOOR)).encode()):08x}"


@cache
def load_weights(path: Path = WEIGHTS) -> np.ndarray:
    try:
        weights = json.loads(path.read_bytes())["weights"]
        return np.array([weights[cue] for cue in CUES])
    except (OSError, ValueError, KeyError) as error:
        raise ModelError(
            f"The weights file {path} is missing or damaged: install pov-assistant again."
        ) from error


def restaged(
    resolution: Resolution, answers: Answers, mentions: Mapping[int, Mention]
) -> Resolution:
    """With the chances of each "he" and "she" weighed anew. `mentions` go by their last word."""
    chances, weights = list(resolution.chances), load_weights()
    for row, cues in cues_of(resolution, answers, mentions):
        scores = np.exp((own := cues @ weights) - own.max())
        ranked = zip(chances[row], (scores / scores.sum()).tolist(), strict=True)
        chances[row] = dict(sorted(ranked, key=lambda pair: -pair[1]))
    return replace(resolution, chances=chances)


def cues_of(
    resolution: Resolution, answers: Answers, mentions: Mapping[int, Mention]
) -> Iterator[tuple[int, np.ndarray]]:
    """The row of each "he" and "she", and the `CUES` for each person among its chances."""
    lasts, later = answers.last.tolist(), _later_links(resolution, answers)
    people = [next(iter(chances)) for chances in resolution.chances]
    forms: dict[int, set[str]] = defaultdict(set)
    personhood, parts = defaultdict[int, float](float), Counter[tuple[int, int]]()
    for who, last in zip(people, lasts, strict=True):
        if mention := mentions.get(last):
            forms[who].add(mention.form)
            personhood[who] = max(personhood[who], 1 - answers.chance("mention", "none", last))
            parts[mention.scene, who] += (
                mention.form != "pronoun" and answers.words[last].kind == NARRATION
            )
    stage, scene = _Stage(), -1
    for row, last in enumerate(lasts):
        word, mention = answers.words[last], mentions.get(last)
        if word.scene != scene:
            stage, scene = _Stage(), word.scene
        if mention and row in resolution.by_link:
            rows, back = [], later.get(row, {})
            for who, chance in resolution.chances[row].items():
                links = (*(own.get(who, 0) for own in resolution.by_link[row]), chance)
                votes = resolution.votes.get(who, np.zeros(4)).tolist()
                gender = (votes[mention.pronouns == "he"] + 0.1) / (sum(votes) + 0.1)
                rows.append(
                    [
                        *(log(p + _FLOOR) for p in (*links, gender)),
                        who == row,
                        log(back.get(who, 0) + 0.05),
                        back.get(who, 0),
                        "name" in forms[who],
                        forms[who] <= {"pronoun"},
                        log1p(parts[scene, who]),
                        personhood[who],
                        *stage.cues(who, row, mention),
                    ]
                )
            yield row, np.array(rows, dtype=np.float32)
        if mention:
            stage.note(people[row], row, mention, word.kind == NARRATION)
        elif word.opens_speech:
            stage.note_line(resolution.chances[row], word.block)


def _later_links(resolution: Resolution, answers: Answers) -> dict[int, Chances]:
    """For each row, whom the later pronouns that go on from it name by their own links."""
    later: dict[int, Chances] = defaultdict(dict)
    if answers.links is None:
        return later
    for row, (_, named) in reversed(resolution.by_link.items()):
        said = Counter[int]()
        for own in (named, later.get(row, {})):
            said.update({who: p for who, p in own.items() if p > _FLOOR})
        total, chain = max(sum(said.values()), 1), answers.links.antecedent[row, : min(REACH, row)]
        for back in np.flatnonzero(chain > 0.03).tolist():
            earlier = later[row - 1 - back]
            for who, p in said.items():
                earlier[who] = earlier.get(who, 0) + float(chain[back]) * p / total
    return later


@dataclass(slots=True)
class _Part:
    """One person's mentions in the scene."""

    last: Mention
    row: int
    is_narrated: bool = False
    """Whether the last one is."""
    narrated: float = 0
    pronouns: float = 0
    lines: float = 0
    absent: float = 0.5


class _Stage:
    """Follows one scene. People go by the numbers of `resolution.Chances`."""

    def __init__(self) -> None:
        self._parts: dict[int, _Part] = {}
        self._pronouns: dict[str | None, int] = {}
        self._subjects: dict[str | None, int] = {}
        self._speakers: dict[int, float] = {}
        self._line_block = -1

    def note(self, who: int, row: int, mention: Mention, is_narrated: bool) -> None:
        part = self._parts.setdefault(who, _Part(mention, row, absent=mention.absent))
        part.last, part.row, part.is_narrated = mention, row, is_narrated
        part.absent += (mention.absent - part.absent) / 3
        if is_narrated:
            part.narrated += 1
            if mention.form == "pronoun":
                part.pronouns += 1
                self._pronouns[mention.pronouns] = who
            if mention.role == "subject":
                self._subjects[mention.pronouns] = who

    def note_line(self, speakers: dict[int, float], block: int) -> None:
        self._speakers, self._line_block = speakers, block
        for who in self._parts.keys() & speakers.keys():
            self._parts[who].lines += speakers[who]

    def cues(self, who: int, row: int, pronoun: Mention) -> list[float]:
        """The last of the `CUES`, from "narrated" on."""
        if (part := self._parts.get(who)) is None:
            return [0.0] * (len(CUES) - CUES.index("narrated"))
        last, spoke = part.last, self._speakers.get(who, 0.0)
        in_line = self._line_block == pronoun.block
        is_near = part.is_narrated and last.sentence == pronoun.sentence
        leads = is_near and last.role == "subject" and last.depth == pronoun.depth
        return [
            *map(log1p, (part.narrated, part.pronouns, part.lines)),
            not part.narrated,
            part.absent,
            abs(part.absent - pronoun.absent),
            log(row - part.row),
            part.is_narrated and last.block == pronoun.block,
            self._pronouns.get(pronoun.pronouns) == who,
            self._subjects.get(pronoun.pronouns) == who,
            part.is_narrated and last.role == "subject",
            last.role == "possessor",
            leads and pronoun.case == "object",
            leads and pronoun.case in ("determiner", "reflexive"),
            is_near and last.role == "possessor" and pronoun.case == "object",
            spoke * in_line,
            spoke * (not in_line),
            not part.is_narrated and last.block == pronoun.block,
        ]
