"""What speaks for and against a mention's being the viewpoint character, as numbers to blend."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import exp, log
from typing import Literal

from pov_assistant.records import Mention, Reading
from pov_assistant.records.reading import Pronouns
from pov_assistant.records.spans import overlapping
from pov_assistant.retelling.cast import CorrectedCast
from pov_assistant.retelling.viewpoint.identity import Identity

Question = Literal["pronoun", "group", "description"]
"""Is this pronoun them? Does this "they" include them? Is this noun phrase them?"""
Cues = dict[str, float]

BEHIND, AHEAD = 40, 15
"""Mentions. Nothing further off bears on one."""
_DEFINITE = frozenset("the this that his her their our poor".split())
_LINKING = frozenset("is was 's be been being become became as were are".split())


@dataclass(frozen=True, slots=True)
class _Note:
    mention: Mention
    own: float
    """By the cast, that it is them."""
    view: float
    """By the reader, that it is whoever holds the scene's viewpoint, or their group."""
    joined: float
    """1 if the cast has them among a "they", and -1 if it has only others."""
    pronouns: Pronouns | None


class Evidence:
    """The cues for one viewpoint character. `decided` gives the writer's word on a mention."""

    def __init__(
        self,
        reading: Reading,
        cast: CorrectedCast,
        identity: Identity,
        decided: Callable[[Mention], bool | None] = lambda _: None,
    ) -> None:
        self._reading, self._cast, self._identity = reading, cast, identity
        self._decided, self._pronouns = decided, identity.narrator.pronouns
        self._notes: dict[int, _Note] = {}

    def questions(self, mention: Mention) -> list[Question]:
        """Those that are open. A name speaks for itself."""
        if mention.referent != "other" or mention.form == "name":
            return []
        if mention.form == "noun":
            may_be = self._identity.by_cast(mention) or mention.viewpoint > 0.1
            fits = self._cast.pronouns_as_written(mention) in (self._pronouns, None)
            return ["description"] if may_be and fits else []
        own: list[Question] = ["pronoun"] if mention.pronouns == self._pronouns else []
        return [*own, "group"] if mention.pronouns == "they" else own

    def cues(self, index: int, question: Question) -> Cues:
        """For the mention with this number. Each lies between about -2 and 2."""
        note, mention = self._note(index), self._reading.mentions[index]
        behind = self._around(mention, range(index - 1, max(index - BEHIND, 0) - 1, -1))
        ahead = self._around(mention, range(index + 1, index + AHEAD))
        trust = self._trust([*behind, *ahead])
        thoughts = overlapping(self._reading.thoughts, mention.start, mention.end)
        cues = {
            "view": _signed(note.view),
            "view odds": _odds(note.view),
            "trust": trust,
            "trusted view": trust * note.view,
            "trusted view odds": trust * _odds(note.view),
            "subject": mention.case == "subject",
            "object": mention.case == "object",
            "deep": mention.depth > 0,
            "absent": mention.absent,
            "thought": max((thought.probability for thought in thoughts), default=0.0),
            "named near": _nearness(behind, _names_them),
            "named ahead": _nearness(ahead, _names_them),
            "named at all": any(map(_names_them, [*behind, *ahead])),
        }
        if question == "group":
            return cues | self._of_group(note, behind, ahead)
        cues |= {"cast": _signed(note.own), "cast odds": _odds(note.own)}
        if question == "description":
            return cues | self._of_description(mention, behind, ahead)
        return cues | self._of_pronoun(note, behind, ahead)

    def _of_pronoun(self, note: _Note, behind: list[_Note], ahead: list[_Note]) -> Cues:
        mention = note.mention
        peers = [n for n in behind if self._is_peer(n) and n.mention.end <= mention.start]
        subjects = [peer for peer in peers if peer.mention.case == "subject"]
        cues = {
            "another named": self._another(mention, named=True),
            "another described": self._another(mention, named=False),
            "singular they": self._pronouns == "they",
            "several": bool(mention.members),
            "tag": mention.speech_tag,
            "rival near": _nearness(behind, self._is_rival),
            "rival ahead": _nearness(ahead, self._is_rival),
            "no rival": not any(map(self._is_rival, behind)),
        }
        cues |= _company(mention, [n for n in [*behind, *ahead] if self._is_peer(n)])
        cues |= _neighbour("last", peers, mention, lambda n: _signed(n.own))
        cues |= _neighbour("subject", subjects, mention, lambda n: _signed(n.own))
        cues |= _neighbour(
            "next", [*filter(self._is_peer, ahead)], mention, lambda n: _signed(n.own)
        )
        return cues | {"their object": (mention.case == "object") * cues["subject in sentence"]}

    def _of_group(self, note: _Note, behind: list[_Note], ahead: list[_Note]) -> Cues:
        def is_they(other: _Note) -> bool:
            return (other.mention.form, other.pronouns) == ("pronoun", "they")

        def is_plural(other: _Note) -> bool:
            return other.mention.form != "pronoun" and other.pronouns == "they"

        mention = note.mention
        is_paired = [n for n in behind if n.mention.coordinated]
        sentence = [n for n in behind if n.mention.sentence == mention.sentence]
        cues = {
            "among": note.joined > 0,
            "not among": note.joined < 0,
            "everyone": mention.generic,
            "a crowd": self._another(mention, named=True) + self._another(mention, named=False),
            "plural near": _nearness(behind, is_plural),
            "plural view": next((_signed(n.view) for n in behind[:10] if is_plural(n)), 0.0),
            "they are near": _nearness(behind, lambda n: n.own >= 0.5),
            "they are ahead": _nearness(ahead, lambda n: n.own >= 0.5),
            "their sentence": any(n.own >= 0.5 and n.mention.case == "subject" for n in sentence),
            "in a pair": any(n.own >= 0.5 for n in is_paired[:2]),
            "other pair": bool(is_paired) and all(n.own < 0.5 for n in is_paired[:2]),
        }
        cues |= _company(mention, [*filter(is_they, [*behind, *ahead])])
        cues |= _neighbour("last", [*filter(is_they, behind)], mention, lambda n: n.joined)
        return cues | _neighbour("next", [*filter(is_they, ahead)], mention, lambda n: n.joined)

    def _of_description(self, mention: Mention, behind: list[_Note], ahead: list[_Note]) -> Cues:
        text = self._reading.text
        opening = text[mention.start : mention.end].split()[0].lower()
        before = text[max(mention.start - 12, 0) : mention.start].replace("’", " '").split()
        sentence = [n for n in [*behind, *ahead] if n.mention.sentence == mention.sentence]
        return {
            "definite": opening in _DEFINITE,
            "owned": any(mention.contains(n.mention) for n in sentence),
            "predicate": bool(before) and before[-1] in _LINKING,
            "after a comma": bool(before) and before[-1][-1] == "," and mention.case != "subject",
            "beside them": any(n.own >= 0.5 and n.mention.case == "subject" for n in sentence),
            "same pronouns": mention.pronouns == self._pronouns,
            "rival near": _nearness(behind, self._is_rival),
        }

    def _trust(self, notes: Sequence[_Note]) -> float:
        """From -1 to 1: whether the reader takes them, or someone else, for the viewpoint here."""
        own = [n.view for n in notes if _names_them(n)]
        others = [n.view for n in notes if n.mention.form == "name" and n.own < 0.5]
        return max(own, default=0.0) - max(others, default=0.0)

    def _another(self, mention: Mention, *, named: bool) -> float:
        """By the cast, that it is someone else who has a name, or who has only a description."""
        total = 0.0
        for id, chance in ((mention.character, mention.confidence), *mention.others):
            character = self._cast.character(id)
            if character and character.names and character.names[0].islower() != named:
                total += chance * (1 - self._identity.of_id(id))
        return total

    def _is_peer(self, note: _Note) -> bool:
        return note.pronouns == self._pronouns or note.own >= 0.5

    def _is_rival(self, note: _Note) -> bool:
        is_alike = note.pronouns in (self._pronouns, None)
        return is_alike and note.mention.form != "pronoun" and note.own < 0.5

    def _around(self, mention: Mention, numbers: range) -> list[_Note]:
        mentions = self._reading.mentions
        return [
            self._note(at)
            for at in numbers
            if at < len(mentions) and mentions[at].scene == mention.scene
            if mentions[at].referent == "other"
        ]

    def _note(self, index: int) -> _Note:
        if index not in self._notes:
            mention = self._reading.mentions[index]
            own, view = self._identity.by_cast(mention), mention.viewpoint
            among = max(map(self._identity.of_id, mention.members), default=None)
            joined = 0.0 if among is None else 1.0 if among >= 0.5 else -1.0
            pronouns = self._cast.pronouns_as_written(mention)
            if mention.form == "pronoun" and (decided := self._decided(mention)) is not None:
                view, joined = float(decided), _signed(decided)
                own = float(decided) if pronouns == self._pronouns else 0.0
            self._notes[index] = _Note(mention, own, view, joined, pronouns)
        return self._notes[index]


def _company(mention: Mention, peers: Sequence[_Note]) -> Cues:
    """What those with its pronouns say on the whole, in ever wider circles."""
    circles = {
        "sentence": [n for n in peers if n.mention.sentence == mention.sentence],
        "paragraph": [n for n in peers if n.mention.block == mention.block],
        "chain": [n for n in peers if n.mention.character == mention.character],
        "all": peers,
    }
    cues = {}
    for name, notes in circles.items():
        cues[f"{name} view"] = sum(_signed(n.view) for n in notes) / (len(notes) + 1)
        cues[f"{name} cast"] = sum(n.joined or _signed(n.own) for n in notes) / (len(notes) + 1)
    return cues


def _neighbour(
    name: str, notes: Sequence[_Note], mention: Mention, says: Callable[[_Note], float]
) -> Cues:
    """What the nearest of these says, and how near it is."""
    if not notes:
        return {f"{name} {cue}": 0.0 for cue in _NEIGHBOUR_CUES}
    other, cast, view = notes[0].mention, says(notes[0]), _signed(notes[0].view)
    is_close = other.block == mention.block
    values = (
        cast,
        cast * (other.form != "pronoun"),
        cast * (other.sentence == mention.sentence),
        cast * is_close,
        view,
        view * is_close,
    )
    return {f"{name} {cue}": value for cue, value in zip(_NEIGHBOUR_CUES, values, strict=True)}


_NEIGHBOUR_CUES = ("cast", "named", "in sentence", "in paragraph", "view", "view in paragraph")


def _names_them(note: _Note) -> bool:
    return note.mention.form != "pronoun" and note.own >= 0.5


def _nearness(notes: Sequence[_Note], wanted: Callable[[_Note], bool]) -> float:
    return next((exp(-at / 6) for at, note in enumerate(notes) if wanted(note)), 0.0)


def _signed(chance: float) -> float:
    return 2 * chance - 1


def _odds(chance: float) -> float:
    chance = min(max(chance, 0.005), 0.995)
    return log(chance / (1 - chance)) / 3
