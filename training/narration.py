"""Measure how well narration is told from speech. No model runs.

    python -m training.narration litbank DATA/coref/litbank [--split test]
    python -m training.narration forms DATA/books

`litbank` compares with LitBank's quotations. `forms` saves each first-person book in other ways,
and counts the first-person words that are then read differently.
"""

import argparse
import textwrap
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from pov_assistant.errors import InputError
from pov_assistant.reading.layout import lay_out
from training.books import FIRST_PERSON, cover, not_narration, read_book, read_index
from training.corpora import read_split


def _wrapped(text: str, joint: str, indent: str = "") -> str:
    wrapper = textwrap.TextWrapper(
        72, initial_indent=indent, break_long_words=False, break_on_hyphens=False
    )
    return joint.join(wrapper.fill(paragraph) for paragraph in text.split("\n\n"))


FORMS: dict[str, Callable[[str], str]] = {
    "Single line ends": lambda text: text.replace("\n\n", "\n"),
    "Wrapped, CRLF": lambda text: _wrapped(text, "\n\n").replace("\n", "\r\n"),
    "Wrapped, indents and no blank lines": lambda text: _wrapped(text, "\n", "    "),
    "Wrapped, no sign of paragraphs": lambda text: _wrapped(text, "\n"),
    "Straight quotation marks": lambda text: text.translate(str.maketrans("“”‘’", "\"\"''")),
}


def against_litbank(folder: Path, split: str) -> None:
    """Counts letters and digits, since LitBank's spans differ in the punctuation they take in."""
    counts: Counter[tuple[bool, bool]] = Counter()
    for document in read_split(folder, split):
        text, layout = document.text, lay_out(document.text)
        gold, kept = cover(document.quotes, len(text)), not_narration(layout, len(text))
        headings = cover((b for b in layout.blocks if b.kind in ("heading", "front")), len(text))
        counts.update(
            (bool(gold[at]), bool(kept[at]))
            for at, character in enumerate(text)
            if character.isalnum() and (gold[at] or not headings[at])
        )
    for label, is_gold in (("Speech", True), ("Other text", False)):
        total = counts[is_gold, True] + counts[is_gold, False]
        share = counts[is_gold, True] / max(total, 1)
        print(f"{label}: {counts[is_gold, True]} of {total} characters left alone ({share:.2%})")


def _readings(text: str) -> list[int]:
    kept = not_narration(lay_out(text), len(text))
    return [kept[found.start()] for found in FIRST_PERSON.finditer(text)]


def across_forms(folder: Path) -> None:
    total = 0
    differing: Counter[str] = Counter()
    for book in read_index(folder):
        text = read_book(folder, book)
        clean = _readings(text)
        total += len(clean)
        for name, save in FORMS.items():
            differing[name] += sum(
                a != b for a, b in zip(clean, _readings(save(text)), strict=True)
            )
    for name in FORMS:
        print(f"{name}: {differing[name]} of {total} first-person words read differently")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measure", choices=["litbank", "forms"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", choices=["train", "dev", "test"], default="test")
    arguments = parser.parse_args()
    try:
        if arguments.measure == "litbank":
            against_litbank(arguments.folder, arguments.split)
        else:
            across_forms(arguments.folder)
    except (InputError, OSError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
