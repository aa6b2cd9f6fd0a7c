"""Score the recognizer: exact span and type, micro F1. It never sees a query's spans.

python -m training.ner.benchmark episodes FILE... [--model FOLDER] [--first N] [--hide-labels]
python -m training.ner.benchmark litbank DATA/coref/litbank/test.jsonl.gz
python -m training.ner.benchmark speed BOOK.txt
"""

import argparse
import gzip
import random
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ner_lab import Example, Recognizer, Span
from ner_lab.windows import cut_windows
from pov_assistant.errors import AssistantError
from training.memory import peak_gigabytes
from training.ner.corpora import Episode, NerSentence, read_episodes, read_litbank

_SHOTS, _DRAWS = 5, 10


@dataclass
class SpanTally:
    wanted: int = 0
    found: list[tuple[float, bool, bool]] = field(default_factory=list)
    """Each entity's score, whether it is right, and whether at least its ends are."""

    def add(self, gold: Sequence[Span], found: Iterable[tuple[Span, float]]) -> None:
        labels = {(span.start, span.end): span.label for span in gold}
        self.wanted += len(gold)
        for span, score in found:
            label = labels.get((span.start, span.end))
            self.found.append((score, label == span.label, label is not None))

    @property
    def f1(self) -> float:
        return 200 * sum(row[1] for row in self.found) / max(len(self.found) + self.wanted, 1)

    def __str__(self) -> str:
        count = max(len(self.found), 1)
        scores, right, placed = (sum(row[n] for row in self.found) for n in range(3))
        shares = {
            "p": right / count,
            "r": right / max(self.wanted, 1),
            "span_f1": 2 * placed / (count + self.wanted),
            "mean_score": scores / count,
        }
        return " ".join([f"f1={self.f1:.1f}", *(f"{k}={100 * v:.1f}" for k, v in shares.items())])


def score(
    episodes: Iterable[Episode],
    model: Path | None,
    hide_labels: bool = False,
    one_book: bool = False,
) -> SpanTally:
    tally = SpanTally()
    for episode in episodes:
        names = {t: chr(65 + i) if hide_labels else t for i, t in enumerate(episode.types)}
        support, queries = (
            [_renamed(sentence, names) for sentence in part]
            for part in (episode.support, episode.query)
        )
        found = Recognizer(support, model).predict(
            [query.text for query in queries], one_book=one_book
        )
        for query, entities in zip(queries, found, strict=True):
            tally.add(query.spans, ((entity, entity.score) for entity in entities))
    return tally


def _renamed(sentence: NerSentence, names: dict[str, str]) -> Example:
    example = sentence.only(names).example()
    return replace(example, spans=[replace(s, label=names[s.label]) for s in example.spans])


def litbank_episodes(path: Path) -> Iterator[Episode]:
    """Sentences drawn until each type has five names, and all the others as the query."""
    sentences, types = read_litbank(path), ("character", "place")
    for seed in range(_DRAWS):
        counts: Counter[str] = Counter()
        support, query = [], []
        for sentence in random.Random(seed).sample(sentences, len(sentences)):
            added = Counter(label for _, _, label in sentence.spans)
            if added and max((counts + added).values()) <= _SHOTS:
                counts += added
                support.append(sentence)
            else:
                query.append(sentence)
        yield Episode(types, tuple(support), tuple(query))


def speed(path: Path, model: Path | None) -> None:
    """A first pass over a text; then a page of it again, with 50 new examples from it."""
    text = (
        gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    ).decode()
    first = Recognizer([Example("Ysolde rode north.", [Span(0, 6, "character")])], model)
    first.predict(["Load the model."])
    started = time.perf_counter()
    [entities] = first.predict([text])
    words = len(text.split())
    print(f"{words:,} words at {words / (time.perf_counter() - started):.0f} words/s")
    windows = cut_windows(text)
    examples = [
        Example(window.text, [Span(e.start - window.start, e.end - window.start, e.label)], True)
        for e in entities[:50]
        for window in [next(w for w in windows if w.start <= e.start and e.end <= w.end)]
    ]
    for name, again in (("3,000 characters", text[:3000]), ("all of it", text)):
        started = time.perf_counter()
        Recognizer(examples, model).predict([again])
        print(f"{name} again with {len(examples)} examples: {time.perf_counter() - started:.2f} s")
    print(f"peak memory: {peak_gigabytes():.2f} GB")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("kind", choices=("episodes", "litbank", "speed"))
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--model", type=Path)
    parser.add_argument("--first", type=int, help="score only the first N episodes of a file")
    parser.add_argument("--hide-labels", action="store_true", help="call the types A, B, C...")
    parser.add_argument("--one-book", action="store_true", help="pool each name's occurrences")
    args = parser.parse_args(arguments)
    try:
        for path in args.files:
            if args.kind == "speed":
                speed(path, args.model)
                continue
            episodes = list((litbank_episodes if args.kind == "litbank" else read_episodes)(path))
            tally = score(episodes[: args.first], args.model, args.hide_labels, args.one_book)
            print(f"{path.name.split('.')[0]:28}{tally}", flush=True)
    except (AssistantError, OSError, UnicodeDecodeError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
