"""Verbs stand by themselves in a reading, flags have kinds, and a slot's `doubt` is its `flag`.

A story gains its notices. Otherwise only the JSON of the records changes. This imports none of
them, since they will change again.
"""

import json
import re
import zlib
from collections.abc import Callable, Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

Json = dict[str, Any]

_KINDS = {
    "Does this verb agree?": "agreement",
    "Past or present?": "past-or-present",
    "Left as it was": "left-as-is",
    "To the reader": "aside",
    "Present tense in a past-tense story": "looking-back",
    "Who is “we”?": "generic-we",
    "Name or pronoun?": "name-or-pronoun",
    "Named twice": "named-twice",
    "Who is meant?": "who-is-meant",
    "The right person?": "right-person",
}
_KINDS_BY_ENDING = {
    "here and later.": "kin-name",
    "own day.": "time-word",
    "own telling.": "own-telling",
}
_CONTRACTIONS = {
    "be": ("be", "present", False),
    "have": ("have", "present", True),
    "own": ("have", "present", False),
    "had": ("have", "past", True),
    "would": ("will", "past", True),
    "will": ("will", "present", True),
}
"""The lemma, the tense, and whether it is an auxiliary."""


def upgrade() -> None:
    op.add_column("stories", sa.Column("notices", sa.String, nullable=False, server_default="{}"))
    _rewrite("drafts", "reading", _reading)
    _rewrite("slots", "record", lambda record, _: json.dumps(_slot(json.loads(record))))
    _rewrite("steps", "change", _change)


def _rewrite(table: str, column: str, convert: Callable[[Any, str], str | bytes]) -> None:
    """A record that is damaged stays so, and says so when its story is opened."""
    connection = op.get_bind()
    source = "text" if table == "drafts" else "''"
    read = sa.text(f"SELECT {column}, {source} FROM {table} WHERE rowid = :id")
    write = sa.text(f"UPDATE {table} SET {column} = :value WHERE rowid = :id")
    for id in connection.scalars(sa.text(f"SELECT rowid FROM {table}")).all():
        try:
            value = convert(*connection.execute(read, {"id": id}).one())
        except (ValueError, KeyError, TypeError, zlib.error):
            continue
        connection.execute(write, {"id": id, "value": value})


def _reading(record: str, text: str) -> str:
    reading = json.loads(record)
    verbs = [verb for mention in reading["mentions"] for verb in _verbs(mention, text)]
    reading["verbs"] = sorted(verbs, key=lambda verb: verb["start"])
    reading["flags"] = [_flag(flag) for flag in reading["flags"]]
    return json.dumps(reading | {"version": 1})


def _verbs(mention: Json, text: str) -> Iterator[Json]:
    """Takes them out of the mention."""
    word = text[mention["start"] : mention["end"]].lower()
    subject = {
        "subject": mention["start"],
        "person": {"i": 1, "me": 1, "we": 1, "you": 2}.get(word, 3),
        "plural": word in ("we", "they"),
    }
    if ending := mention.pop("contraction"):
        lemma, tense, auxiliary = _CONTRACTIONS[ending.pop("meaning")]
        pair = {"plural": True, "agrees": False} if mention["coordinated"] else {}
        verb = {"lemma": lemma, "tense": tense, "auxiliary": auxiliary, "contracted": True}
        yield ending | subject | verb | pair
    for old in mention.pop("verbs"):
        base = re.sub(r"n\Wt$", "", old["plural"].lower())
        yield subject | {
            "start": old["start"],
            "end": old["end"],
            "lemma": "be" if base in ("are", "were") else base,
            "tense": "past" if base == "were" else "present",
        }


def _flag(flag: Json) -> Json:
    endings = (kind for end, kind in _KINDS_BY_ENDING.items() if flag["reason"].endswith(end))
    return flag | {"kind": _KINDS.get(flag["title"]) or next(endings, "layout")}


def _slot(slot: Json) -> Json:
    flag = slot.pop("doubt")
    return slot | {"flag": flag and _flag(flag)}


def _change(packed: bytes, _: str) -> bytes:
    change = json.loads(zlib.decompress(packed))
    for side in (change["before"], change["after"]):
        side["slots"] = [_slot(slot) for slot in side["slots"]]
    return zlib.compress(json.dumps(change).encode(), 1)
