"""A run of pronouns: those that go on about one person, with no name or other rival between."""

from collections.abc import Iterator

from pov_assistant.records import Mention, Reading
from pov_assistant.records.spans import starting_in
from pov_assistant.retelling.cast import CorrectedCast


def run_of(reading: Reading, cast: CorrectedCast, mention: Mention) -> list[Mention]:
    """In reading order, with this pronoun of another character's among them."""
    index = len(starting_in(reading.mentions, 0, mention.start))
    index = reading.mentions.index(mention, index)
    earlier = reversed(list(along_run(reading, cast, index, -1)))
    return [*earlier, mention, *along_run(reading, cast, index, 1)]


def along_run(reading: Reading, cast: CorrectedCast, index: int, step: int) -> Iterator[Mention]:
    """The run's other pronouns, backward or forward from the mention with this number."""
    mentions = reading.mentions
    own = mentions[index]
    character = cast.character_of(own)
    for at in range(index + step, -1 if step < 0 else len(mentions), step):
        other = mentions[at]
        if other.scene != own.scene:
            return
        if other.referent != "other" or cast.pronouns_of(other) != own.pronouns:
            continue
        if other.form != "pronoun" or cast.character_of(other) != character:
            return
        if other.case != "reflexive":
            yield other
