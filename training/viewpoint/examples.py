"""Rows of cues with their answers, for each character whom a writer might choose."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np

from pov_assistant.records import Narrator, Settings
from pov_assistant.records.reading import Pronouns
from pov_assistant.retelling.cast import CorrectedCast
from pov_assistant.retelling.viewpoint.blend import row_of
from pov_assistant.retelling.viewpoint.evidence import Evidence, Question
from pov_assistant.retelling.viewpoint.identity import Identity
from training.reader.fiction import THIRD_PERSON
from training.reader.labelled import VIEWPOINT_ID
from training.viewpoint.scenes import Scene

_ANOTHER, _NOBODY = 0.25, 0.05
"""How much it counts when the writer's choice is only seen in a scene, or is not in it at all."""
_MOST_OTHERS = 3


@dataclass(frozen=True)
class Example:
    scene: int
    chosen: str
    """`viewpoint`, `novel` (a novel's main character), `another` or `nobody`."""
    weight: float
    row: np.ndarray
    answer: bool
    cast: bool
    view: bool
    """With `cast`, what that alone would answer."""


def examples_of(scenes: Sequence[Scene]) -> dict[Question, list[Example]]:
    examples: dict[Question, list[Example]] = defaultdict(list)
    for number, scene in enumerate(scenes):
        reading, is_retold = scene.reading, scene.source not in THIRD_PERSON
        corrected = CorrectedCast(reading, Settings(to_person=None))
        for chosen, weight, id, narrator in _choices(scene):
            evidence = Evidence(reading, corrected, Identity(reading, corrected, narrator))
            for index, mention in enumerate(reading.mentions):
                members = scene.who.get(mention.end, "").split("+")
                for question in evidence.questions(mention):
                    answer = id in members and (len(members) > 1) == (question == "group")
                    if question == "group" and not scene.name:
                        continue  # LitBank's labels do not say who is in a group.
                    if question == "description" and id == VIEWPOINT_ID and is_retold:
                        answer = False  # In a retelling these are all such as "she was a nurse".
                    cues = evidence.cues(index, question)
                    alone = cues.get("cast", cues.get("among", 0)) > 0, cues["view"] > 0
                    weighed = 1.0 if question == "description" else weight
                    examples[question].append(
                        Example(number, chosen, weighed, row_of(cues), answer, *alone)
                    )
    return examples


def _choices(scene: Scene) -> Iterator[tuple[str, float, str, Narrator]]:
    if scene.name:
        pronouns = cast(Pronouns, scene.pronouns)
        yield "viewpoint", 1.0, VIEWPOINT_ID, Narrator(scene.name, pronouns)
        if scene.name in scene.reading.text:
            yield "nobody", _NOBODY, "nobody", Narrator("Nobody Here", pronouns)
    for rank, (id, narrator) in enumerate(list(_named(scene))[:_MOST_OTHERS]):
        is_main = not rank and not scene.name
        yield ("novel", 1.0, id, narrator) if is_main else ("another", _ANOTHER, id, narrator)


def _named(scene: Scene) -> Iterator[tuple[str, Narrator]]:
    """The other people who have a name and a pronoun, the most mentioned first."""
    names: dict[str, Counter[str]] = defaultdict(Counter)
    called: dict[str, Counter[Pronouns]] = defaultdict(Counter)
    for mention in scene.reading.mentions:
        id = scene.who.get(mention.end, VIEWPOINT_ID)
        if mention.form == "name":
            names[id][scene.reading.text[mention.start : mention.end]] += 1
        elif mention.form == "pronoun" and mention.pronouns in ("she", "he"):
            called[id][mention.pronouns] += 1
    for id in sorted(called, key=lambda id: -called[id].total()):
        if id != VIEWPOINT_ID and names[id]:
            name, *aliases = (name for name, _ in names[id].most_common())
            yield id, Narrator(name, called[id].most_common(1)[0][0], tuple(aliases))
