"""The slots of a renaming. Most offer two things: the new words, and those that were written."""

from typing import Literal

from pov_assistant.records import Candidate, Flag, Meaning, Slot, Span
from pov_assistant.records.spans import bounds

_LEAST_RISK = 0.1


def offer(
    span: Span,
    entity: str,
    kind: Literal["name", "pronoun"],
    wordings: tuple[str, str],
    chance: float,
    flag: Flag | None,
) -> Slot:
    """`wordings` are the new words and the old, and `chance` is that of the new."""
    form: Literal["alias", "pronoun"] = "alias" if kind == "name" else "pronoun"
    new = Candidate(wordings[0], round(chance, 4), kind, meaning=Meaning(form, which="renamed"))
    old = Candidate(wordings[1], round(1 - chance, 4), kind, meaning=Meaning(form, which="kept"))
    candidates = (new, old) if chance >= 0.5 else (old, new)
    return Slot(*bounds(span), entity, candidates, flag=flag, kind="name")


def remark(span: Span, entity: str, written: str, flag: Flag | None) -> Slot:
    """A slot on words that only the writer can replace."""
    kept = Candidate(written, 1.0, "name", meaning=Meaning("alias", which="kept"))
    return Slot(*bounds(span), entity, (kept,), flag=flag, kind="name")


def flag_on(span: Span, title: str, reason: str, risk: float) -> Flag | None:
    flag = Flag(*bounds(span), reason, title, round(min(risk, 1.0), 4), "renaming")
    return flag if risk >= _LEAST_RISK else None


def doubt(chance: float) -> float:
    """The risk of acting on a probability."""
    return 2 * min(chance, 1 - chance)
