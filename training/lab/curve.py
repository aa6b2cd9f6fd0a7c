"""How F1 grows as a simulated user corrects the lab's suggestions from gold labels.

    python -m training.lab.curve DATA [--plot docs/ner-lab-curve.svg]

The user labels one example of each type, then reads sentences in a random order. A right
suggestion is accepted. A correction is one label or rejection where the lab was wrong: a missed
entity, a wrong type, wrong ends, or no entity. F1 is on other sentences, with exact spans.
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean

from ner_lab import Example, Span
from ner_lab.labels import LabelledText
from pov_assistant.lab.bodies import passages_body
from pov_assistant.lab.learning import teach
from pov_assistant.lab.project import Project, applied, touching
from pov_assistant.lab.records import (
    EntityType,
    Label,
    Parts,
    Place,
    ProjectChange,
    Stretch,
    Text,
)
from pov_assistant.lab.suggestions import USUAL_LEVEL, shown_suggestions
from training.lab.plot import plot
from training.ner.benchmark import SpanTally
from training.ner.corpora import read_litbank, read_sentences

CORRECTIONS = (0, 5, 10, 20, 50)
READ, TEST = 1, 2
"""The ids of the two texts."""


class SimulatedUser:
    """Works on a project as the page does, with the lab's own choice of examples."""

    def __init__(self, reading: Sequence[Example], test: Sequence[Example]) -> None:
        names = sorted({span.label for example in reading for span in example.spans})
        self.type_ids = {name: id for id, name in enumerate(names, 1)}
        self.gold: dict[Place, Sequence[Span]] = {}
        bodies = {}
        for text, examples in ((READ, reading), (TEST, test)):
            bodies[text], starts = passages_body(
                [LabelledText(example.text) for example in examples]
            )
            for start, example in zip(starts, examples, strict=True):
                self.gold[Place(text, start, start + len(example.text))] = example.spans
        types = tuple(EntityType(id, name, "", 0) for name, id in self.type_ids.items())
        self.project = Project(
            0, "", 0, 1, Parts(types, (Text(READ, "", True), Text(TEST, "", True))), bodies
        )
        self.accepted = 0

    def scores(self, *, complete: bool) -> Iterator[tuple[float, int]]:
        """F1, and how many suggestions were accepted, at each of `CORRECTIONS`."""
        sentences = [sentence for sentence in self.gold if sentence.text == READ]
        firsts = {type: at for s in reversed(sentences) for at, type in self._wanted(s).items()}
        for type, at in firsts.items():
            self._label(at, type)
        yield self._f1(), 0
        for done, _ in enumerate(self._correct(sentences, complete), 1):
            if done in CORRECTIONS:
                yield self._f1(), self.accepted
            if done == CORRECTIONS[-1]:
                return
        raise SystemExit("The sentences ran out before the last correction: give more.")

    def _correct(self, sentences: Sequence[Place], complete: bool) -> Iterator[None]:
        """Yields after each correction."""
        lesson = None
        for sentence in sentences:
            lesson = lesson or teach(self.project)
            assert lesson
            before, wanted = self.project, self._wanted(sentence)
            found = lesson.find(self.project, [sentence])
            shown = {
                each.place: each.type
                for each in shown_suggestions(before, found, USUAL_LEVEL, [sentence])
            }
            for at, type in wanted.items():
                if at not in self.project.label_at:
                    self._label(at, type)
                    if shown.get(at) == type:
                        self.accepted += 1
                    else:
                        yield
            for at in shown:
                if not touching(self.project.entities, at):
                    self._label(at, None)
                    yield
            if complete and self.project is not before:
                self._take(Parts(complete=(Stretch(*sentence),)))
            if self.project is not before:
                lesson = None

    def _wanted(self, sentence: Place) -> dict[Place, int]:
        text, at, _ = sentence
        return {
            Place(text, at + s.start, at + s.end): self.type_ids[s.label]
            for s in self.gold[sentence]
        }

    def _label(self, at: Place, type: int | None) -> None:
        self._take(Parts(labels=(Label(*at, type, "selected", self.project.serial),)))

    def _take(self, coming: Parts) -> None:
        parts = applied(self.project.parts, ProjectChange(coming=coming))
        self.project = replace(self.project, parts=parts, serial=self.project.serial + 1)

    def _f1(self) -> float:
        sentences, tally = (
            [sentence for sentence in self.gold if sentence.text == TEST],
            SpanTally(),
        )
        lesson = teach(self.project)
        assert lesson
        found = lesson.find(self.project, sentences)
        for sentence in sentences:
            at, types = sentence.start, self.project.types
            shown = shown_suggestions(self.project, found, USUAL_LEVEL, [sentence])
            spans = [(Span(s.start - at, s.end - at, types[s.type].name), s.score) for s in shown]
            tally.add(self.gold[sentence], spans)
        return tally.f1


def corpora(data: Path) -> Iterator[tuple[str, list[Example], list[Example]]]:
    """A name, the sentences that the user reads and those that are scored."""
    crossner, litbank = data / "ner" / "crossner" / "literature", data / "coref" / "litbank"
    dev, test = (read_litbank(litbank / f"{split}.jsonl.gz") for split in ("dev", "test"))
    splits = {
        "CrossNER literature": [
            read_sentences(crossner / f"{split}.jsonl.gz") for split in ("train", "test")
        ],
        # In the lab, as in the first of these, the rest of the text has the same names in it.
        "LitBank, same books": [(dev + test)[::2], (dev + test)[1::2]],
        "LitBank, other books": [dev, test],
    }
    for name, (reading, test) in splits.items():
        yield name, [each.example() for each in reading], [each.example() for each in test]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path, help="holds ner/crossner/ and coref/litbank/")
    parser.add_argument("--runs", type=int, default=3, help="each with another order of reading")
    parser.add_argument("--entities", type=int, default=300, help="about how many are scored")
    parser.add_argument("--only", default="", help="a word in the names of the corpora to use")
    parser.add_argument("--plot", type=Path, help="an SVG file to write")
    arguments = parser.parse_args()
    curves: dict[str, dict[str, list[float]]] = {}
    for name, reading, test in corpora(arguments.data):
        if arguments.only not in name:
            continue
        share = min(arguments.entities / sum(len(example.spans) for example in test), 1)
        test = random.Random(0).sample(test, round(share * len(test)))
        print(f"{name}: {len(test)} sentences, {sum(len(e.spans) for e in test)} entities")
        for habit, complete in (("labels only", False), ("sentences marked complete", True)):
            orders = (
                random.Random(run).sample(reading, len(reading)) for run in range(arguments.runs)
            )
            runs = [list(SimulatedUser(order, test).scores(complete=complete)) for order in orders]
            curve = curves.setdefault(name, {}).setdefault(habit, [])
            print(f"  {habit}")
            for corrections, points in zip(CORRECTIONS, zip(*runs, strict=True), strict=True):
                f1s, accepted = zip(*points, strict=True)
                curve.append(mean(f1s))
                spread = f"{min(f1s):.1f} to {max(f1s):.1f}"
                print(
                    f"  {corrections:4}: F1 {mean(f1s):.1f} ({spread}),",
                    f"{mean(accepted):.0f} accepted",
                    flush=True,
                )
    if arguments.plot:
        arguments.plot.write_text(plot(CORRECTIONS, curves), encoding="utf-8")


if __name__ == "__main__":
    main()
