"""LitBank's chains and quotations, placed in the novels' own spacing."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import Any

from pov_assistant.errors import InputError
from training.datafolder.books import unwrap
from training.datafolder.files import split_files
from training.datafolder.sources import Repository, Sources

_LINKS = {"COP": "pred", "APPOS": "appos"}
_OPENING_CHARACTERS = 200


def build(sources: Sources, pin: dict[str, Any]) -> Iterator[tuple[str, str]]:
    repository = sources.repository(pin["source"], pin["commit"])
    documents = {
        split: [_document(repository, name) for name in names]
        for split, names in pin["splits"].items()
    }
    return split_files("coref/litbank", documents)


def _document(repository: Repository, name: str) -> dict[str, Any]:
    lines = [line.split() for line in repository.read(f"coref/tsv/{name}_brat.txt").splitlines()]
    novel = "\n\n".join(unwrap(repository.read(f"original/{name}.txt")))
    text, tokens = _align(name, [word for line in lines for word in line], novel)
    firsts = [0, *accumulate(map(len, lines))]
    labels = (repository.read(f"{kind}/tsv/{name}_brat.ann") for kind in ("coref", "quotations"))
    rows = [line.split("\t") for file in labels for line in file.splitlines()]

    def span(row: list[str]) -> dict[str, Any]:
        line, first, last_line, last = map(int, row[2:6])
        return {
            "start": tokens[firsts[line] + first][0],
            "end": tokens[firsts[last_line] + last][1],
        }

    chains = {row[1]: row[2] for row in rows if row[0] == "COREF"}
    entities: dict[str, int] = {}
    mentions = {}
    for row in (row for row in rows if row[0] == "MENTION"):
        entity = entities.setdefault(chains.get(row[1], row[1]), len(entities))
        mentions[row[1]] = span(row) | {"entity": entity, "type": row[7], "form": row[8]}
    for kind, described, other in (row for row in rows if row[0] in _LINKS):
        mentions[described] |= {"link": _LINKS[kind], "of": mentions[other]["entity"]}
    speakers = {row[1]: entities.get(row[2]) for row in rows if row[0] == "ATTRIB"}
    quotes = [span(row) | {"speaker": speakers.get(row[1])} for row in rows if row[0] == "QUOTE"]
    return {
        "id": name,
        "genre": "fiction",
        "commercial": True,
        "text": text,
        "tokens": tokens,
        "sentences": [(first, stop) for first, stop in pairwise(firsts) if first < stop],
        "mentions": sorted(mentions.values(), key=lambda m: (m["start"], -m["end"])),
        "quotes": sorted(quotes, key=lambda quote: quote["start"]),
    }


def _align(name: str, words: list[str], novel: str) -> tuple[str, list[tuple[int, int]]]:
    """The passage of the novel that the words spell, and each word's place in the passage."""
    places = [at for at, character in enumerate(novel) if not character.isspace()]
    letters = "".join(novel.split())
    cursor = letters.find("".join(words)[:_OPENING_CHARACTERS])
    spans = []
    for word in words:
        if cursor < 0 or (cursor := letters.find(word, cursor)) < 0:
            raise InputError(f"LitBank's {name} has “{word}” where the novel in original/ has not.")
        spans.append((places[cursor], places[cursor + len(word) - 1] + 1))
        cursor += len(word)
    origin = spans[0][0]
    return novel[origin : spans[-1][1]], [(start - origin, end - origin) for start, end in spans]
