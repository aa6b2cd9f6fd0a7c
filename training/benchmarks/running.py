"""What every benchmark is given, and the tables that it prints."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from pov_assistant import Rewrite, rewrite
from pov_assistant.errors import InputError
from pov_assistant.records.settings import DEFAULT_SELECTOR

T = TypeVar("T")
Figures = Mapping[str, float | int | str | None]


@dataclass(frozen=True)
class Run:
    data: Path
    selector: str = DEFAULT_SELECTOR
    first: int | None = None
    """Only so many texts of each benchmark, for a trial."""
    show: bool = False
    """Whether to print each mistake."""
    cases: tuple[Path, ...] = ()
    words: tuple[int, ...] = ()
    to_tense: str | None = None
    """A tense to change to as well, when a book is timed."""

    def some(self, texts: Iterable[T]) -> list[T]:
        return list(texts)[: self.first]

    def files(self, pattern: str) -> list[Path]:
        if not (paths := sorted(self.data.glob(pattern))):
            raise InputError(f"{self.data} has no {pattern}: see docs/data.md.")
        return paths

    def stories(self) -> dict[str, dict[str, Any]]:
        """Chen and Bunescu's annotated stories, by name."""
        return {path.stem: json.loads(path.read_bytes()) for path in self.files("pov/*.json")}

    def rewrite(self, text: str, **options: Any) -> Rewrite:
        return rewrite(text, selector=self.selector, **options)

    def mistake(self, what: str, text: str, start: int, end: int) -> None:
        if self.show:
            around = f"{text[max(0, start - 80) : start]}[{text[start:end]}]{text[end : end + 30]}"
            print(f"    {what}: {' '.join(around.split())}", flush=True)


def narrator_of(story: Mapping[str, Any]) -> dict[str, Any]:
    """An annotated story's narrator, as arguments of `rewrite`."""
    who = story["narrator"]
    return {"name": who["name"], "aliases": who["other_names"], "pronouns": who["pronouns"]}


def print_table(heading: str, rows: Mapping[str, Figures]) -> None:
    """A Markdown table, with `heading` over the rows' labels."""
    columns = list(dict.fromkeys(key for figures in rows.values() for key in figures))
    lines: list[Sequence[str]] = [[heading, *columns], ["---"] * (len(columns) + 1)]
    lines += ([label, *(_cell(row.get(key)) for key in columns)] for label, row in rows.items())
    print("", *(f"| {' | '.join(cells)} |" for cells in lines), sep="\n", flush=True)


def _cell(figure: float | int | str | None) -> str:
    if isinstance(figure, float):
        return f"{figure:.1f}"
    return f"{figure:,}" if isinstance(figure, int) else figure or ""
