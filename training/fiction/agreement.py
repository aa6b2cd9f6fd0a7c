"""How often two independent labellings agree: python -m training.fiction.agreement DATA"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from pov_assistant.records import Edit
from training.fiction.corpus import Passage, read_passages
from training.fiction.sheets import Labels

_FIRST = ("i", "me", "my", "mine", "myself")
_SINGULAR = ("she", "her", "hers", "herself", "he", "him", "his", "himself")


def agreement(passages: Iterable[Passage]) -> dict[str, float]:
    """Percentages. Where most places need nothing, it is the F1 of one labelling on the other."""
    same, every = Counter[str](), Counter[str]()
    for passage in passages:
        first, second, text = passage["labels"], passage["second"], passage["text"]
        theirs = _counterparts(first, second)
        others = {start: (who, named) for start, _, who, named in second["pronouns"]}
        for start, end, who, named in (row for row in first["pronouns"] if row[0] in others):
            word, (other, also_named) = text[start:end].lower(), others[start]
            if word not in _FIRST:
                key = "who he or she is" if word in _SINGULAR else "who we, you or they is"
                same[key] += set(who.split("+")) == {theirs.get(id, id) for id in other.split("+")}
                every[key] += 1
            same["name or pronoun"] += named == also_named
            every["name or pronoun"] += 1
        speakers = {start: theirs.get(who, who) for start, _, who, _ in second["quotations"]}
        same["speaker"] += sum(speakers.get(row[0]) == row[2] for row in first["quotations"])
        every["speaker"] += len(first["quotations"])
        for key, (ours, others_marks) in _marks(text, first, second).items():
            same[key] += 2 * len(ours & others_marks)
            every[key] += len(ours) + len(others_marks)
    return {key: 100 * same[key] / count for key, count in every.items() if count}


def _counterparts(first: Labels, second: Labels) -> dict[str, str]:
    """Each person's id in the first labelling, by the names and noun phrases that they share."""
    ends = {end: person["id"] for person in first["people"] for _, end in person["mentions"]}
    votes = {p["id"]: Counter(ends.get(end) for _, end in p["mentions"]) for p in second["people"]}
    best = {id: next((who for who, _ in own.most_common() if who), id) for id, own in votes.items()}
    return best | {"N": "N"}


def _marks(text: str, *labellings: Labels) -> dict[str, list[set]]:
    marks: dict[str, list[set]] = defaultdict(list)
    for labels in labellings:
        marks["names (F1)"].append({row[0] for row in labels["pronouns"] if row[3]})
        marks["thoughts (F1)"].append(set(map(tuple, labels["thoughts"])))
        marks["asides (F1)"].append(set(map(tuple, labels["asides"])))
        marks["past tense (F1)"].append({_trimmed(text, Edit(*row[:3])) for row in labels["past"]})
    return marks


def _trimmed(text: str, edit: Edit) -> tuple[int, str]:
    """An edit without the unchanged words that a labeller added to show its place."""
    old, new, start = text[edit.start : edit.end].split(), edit.replacement.split(), edit.start
    while len(old) > 1 and new and old[0] == new[0]:
        start += len(old.pop(0)) + 1
        del new[0]
    while len(old) > 1 and new and old[-1] == new[-1]:
        del old[-1], new[-1]
    return start, " ".join(new).replace("’", "'")


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    passages = list(read_passages(data=parser.parse_args(argv).data))
    for source in ("fiction", "people"):
        own = [passage for passage in passages if passage["source"] == source]
        twice = [passage for passage in own if "second" in passage]
        words = [sum(len(p["text"].split()) for p in group) for group in (own, twice)]
        print(f"{source}: {len(own)} passages, {words[0]:,} words, {words[1]:,} labelled twice")
        for key, figure in agreement(twice).items():
            print(f"  {key}: {figure:.1f}")


if __name__ == "__main__":
    main()
