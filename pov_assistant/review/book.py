"""What is set once for a whole book, and how many places each setting governs."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from pov_assistant.grammar.relations import KIN_NAMES, seen_from
from pov_assistant.records import Meaning, Rewrite, Slot
from pov_assistant.records.settings import LEAST_RISKS, NameRate, Thoroughness
from pov_assistant.retelling.cast import CorrectedCast
from pov_assistant.retelling.kin import kin_mentions
from pov_assistant.review.state import Review

_RATES: tuple[NameRate, ...] = ("less", "usual", "more")
_ENOUGH_OVERRULED = 5
_ONE_WAY = 0.75


@dataclass(frozen=True, slots=True)
class Relative:
    word: str
    places: int
    becomes: str | None
    """None until the writer has decided."""
    relation: str | None
    """What they are to the narrator: "mother"."""


@dataclass(frozen=True, slots=True)
class Description:
    person: str
    words: str
    places: int
    """Where it stands now."""


@dataclass(frozen=True, slots=True)
class RateOffer:
    rate: NameRate
    chose_names: bool
    times: int


def step_of(result: Rewrite) -> Thoroughness | None:
    """The thoroughness in force. None where another release's bar still holds."""
    step = result.settings.thoroughness
    return step if LEAST_RISKS[step] == result.least_risk else None


def left_by_step(review: Review) -> dict[Thoroughness, int]:
    """How many places are left to check at each thoroughness."""
    return {
        step: len(review.with_result(replace(review.result, least_risk=bar)).open_doubts)
        for step, bar in LEAST_RISKS.items()
    }


def relatives(result: Rewrite) -> list[Relative]:
    """The words such as "Mom" in the narration, the commonest first."""
    reading, settings = result.reading, result.settings
    decided = {word.lower(): becomes for word, becomes in settings.kin}
    counts = Counter(
        word
        for index, word in kin_mentions(reading, list(decided))
        if not settings.leaves_alone(reading.mentions[index])
    )
    return [
        Relative(word.capitalize(), places, decided.get(word), KIN_NAMES.get(word))
        for word, places in counts.most_common()
    ]


def descriptions(result: Rewrite) -> list[Description]:
    """Those that are offered anywhere in place of a pronoun, by person, the most used first."""
    cast = CorrectedCast(result.reading, result.settings)
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for slot in result.slots:
        for meaning in (c.meaning for c in slot.candidates if slot.kind == "mention"):
            if meaning and (pair := _described(result, cast, slot, meaning)):
                found[pair[0]][pair[1]] += slot.meaning == meaning
    return [
        Description(person, words, places)
        for person, counts in sorted(found.items(), key=lambda each: -each[1].total())
        for words, places in counts.most_common()
    ]


def _described(
    result: Rewrite, cast: CorrectedCast, slot: Slot, meaning: Meaning
) -> tuple[str, str] | None:
    """The person and the phrase, if the meaning is a description."""
    words = meaning.which
    if meaning.form == "description" and (narrator := result.settings.narrator_at(slot)):
        relative = words.removeprefix("my ")
        return narrator.name, words if relative == words else seen_from(relative, narrator.pronouns)
    person = cast.character(meaning.character)
    is_phrase = meaning.form == "alias" and words[:1].islower() and " " in words
    return (next(iter(person.names), words), words) if person and is_phrase else None


def rate_offer(result: Rewrite) -> RateOffer | None:
    """Another name rate, if the writer keeps overruling the present one in one direction."""
    overruled: Counter[bool] = Counter()
    for slot in result.slots:
        first, chosen = slot.candidates[0].meaning, slot.meaning
        if slot.pinned and slot.kind == "mention" and first and chosen:
            is_name = chosen.form != "pronoun"
            is_same_person = chosen.character is not None and chosen.character == first.character
            if is_same_person and is_name == (first.form == "pronoun"):
                overruled[is_name] += 1
    chose_names, times = next(iter(overruled.most_common()), (False, 0))
    step = _RATES.index(result.settings.name_rate) + (1 if chose_names else -1)
    if times < max(_ENOUGH_OVERRULED, _ONE_WAY * overruled.total()) or step not in range(3):
        return None
    return RateOffer(_RATES[step], chose_names, times)
