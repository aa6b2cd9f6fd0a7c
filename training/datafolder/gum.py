"""GUM's chains, from the `Entity` brackets of its CoNLL-U files."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from training.datafolder.files import split_files
from training.datafolder.sources import Sources

_COMMERCIAL = ("academic", "court", "news", "interview", "bio", "voyage")
_TYPES = {"person": "PER", "organization": "ORG"}
_BRACKET = re.compile(r"\((?P<opens>[^()]+)(?P<closed>\))?|(?P<closes>\d+)\)")

Token = tuple[int, int, list[str]]
"""Start, end, and the row's columns."""


def build(sources: Sources, pin: dict[str, Any]) -> Iterator[tuple[str, str]]:
    repository = sources.repository(pin["source"], pin["commit"])
    documents = {
        split: [read_document(name, repository.read(f"dep/{name}.conllu")) for name in names]
        for split, names in pin["splits"].items()
    }
    return split_files("coref/gum", documents)


def read_document(name: str, conllu: str) -> dict[str, Any]:
    text, speaker = "", None
    tokens: list[Token] = []
    sentences = []
    mentions: list[dict[str, Any]] = []
    for block in conllu.strip().split("\n\n"):
        previous, speaker = speaker, re.findall(r"^# speaker = (.*)", block, re.M)
        if text:
            turns = previous and speaker and speaker != previous
            text += "\n\n" if turns or re.search(r"^# newpar$", block, re.M) else " "
        words, own = _spell(block, len(text))
        text += words
        sentences.append((len(tokens), len(tokens) + len(own)))
        tokens += own
        mentions += _mentions(own)
    genre = name.split("_")[1]
    return {
        "id": name,
        "genre": genre,
        "commercial": genre in _COMMERCIAL,
        "text": text,
        "tokens": [token[:2] for token in tokens],
        "sentences": sentences,
        "mentions": sorted(mentions, key=lambda m: (m["start"], -m["end"])),
    }


def _spell(block: str, offset: int) -> tuple[str, list[Token]]:
    """A sentence's text and tokens. "country’s" has a row of its own, above those of its parts."""
    text, last_part, space_after = "", 0, True
    tokens = []
    for row in (line.split("\t") for line in block.split("\n") if not line.startswith("#")):
        if "-" in row[0]:
            last_part, space_after = int(row[0].split("-")[1]), "SpaceAfter=No" not in row[9]
        elif row[0].isdigit():
            tokens.append((offset + len(text), offset + len(text) + len(row[1]), row))
            if int(row[0]) > last_part:
                space_after = "SpaceAfter=No" not in row[9]
            text += row[1] + " " * (space_after and int(row[0]) >= last_part)
    return text.rstrip(" "), tokens


def _mentions(tokens: list[Token]) -> Iterator[dict[str, Any]]:
    opened: dict[str, list[tuple[int, list[str]]]] = defaultdict(list)
    for at, (_, _, row) in enumerate(tokens):
        for bracket in _BRACKET.finditer("".join(re.findall(r"(?:^|\|)Entity=([^|]*)", row[9]))):
            fields = (bracket["opens"] or bracket["closes"]).split("-")
            if bracket["opens"]:
                opened[fields[0]].append((at, fields))
            if bracket["closed"] or bracket["closes"]:
                first, fields = opened[fields[0]].pop()
                yield _mention(tokens[first : at + 1], fields)


def _mention(tokens: list[Token], fields: list[str]) -> dict[str, Any]:
    inside = {row[0] for _, _, row in tokens}
    heads = [row for _, _, row in tokens if row[6] not in inside]
    head = next((row for row in heads if row[3] != "PUNCT"), heads[0])
    mention = {
        "start": tokens[0][0],
        "end": tokens[-1][1],
        "entity": int(fields[0]),
        "type": _TYPES.get(fields[1], fields[1].upper()),
        "form": _form(head[3], head[4]),
    }
    return mention | ({"link": fields[6]} if fields[6] in ("pred", "appos") else {})


def _form(part_of_speech: str, tag: str) -> str:
    if tag.startswith("NNP") or part_of_speech == "PROPN":
        return "PROP"
    return "PRON" if part_of_speech == "PRON" and not tag.startswith(("NN", "W")) else "NOM"
