"""A retelling's slots, as a selector meets them."""

import random
from collections.abc import Iterator

from pov_assistant.lexicon.given_names import FEMALE_NAMES, MALE_NAMES
from pov_assistant.records import Choice, Narrator, Settings
from pov_assistant.retelling.cast import CorrectedCast
from pov_assistant.retelling.passes import retell
from pov_assistant.retelling.person.candidates import narrator_options
from pov_assistant.retelling.person.context import Context, Selector
from pov_assistant.retelling.person.rules import Rules
from pov_assistant.retelling.person.slots import PersonPass
from pov_assistant.retelling.pinning import Pins
from training.ranker.stories import TrainingStory

_SURNAMES = """Abara Baker Castillo Dunne Eriksen Fox Gupta Hale Ito Jones Kowalski Lindqvist Moreau
Nguyen Okafor Price Reyes Stone Tanaka Underwood Vance Walsh Young Zimmer""".split()
_NOUNS = "stranger teacher visitor lodger clerk patient".split()


def stand_in(story: TrainingStory) -> Narrator:
    """A name such as writers give, so that no model can learn the novels' own by heart."""
    rng, pronouns = random.Random(story.retelling.text), story.retelling.pronouns
    given = rng.choice(sorted(FEMALE_NAMES if pronouns == "she" else MALE_NAMES)).capitalize()
    surname = rng.choice(_SURNAMES)
    if rng.random() < 0.1:
        return Narrator(f"the {rng.choice(_NOUNS)}", pronouns)
    alias = rng.choice([(), (), (), (surname,), (f"Dr. {surname}",)])
    return Narrator(f"{given} {surname}", pronouns, alias)


def contexts_of(story: TrainingStory, selector: Selector | None) -> Iterator[Context]:
    """Of each mention whose author's choice is known.

    The slots hold the selector's choices; without one, they hold the author's.
    """
    reading, observed = story.reading, story.retelling.observed
    narrator = stand_in(story)
    settings = Settings(narrator=narrator)
    cast = CorrectedCast(reading, settings)

    def contexts(choices: list[Choice]) -> list[Context]:
        pins = Pins(reading, settings, choices)
        person = PersonPass(reading, settings, pins, selector or Rules())
        filled = retell(reading, settings, pins, [person])
        slots = {slot.start: slot for slot in filled}
        return [
            Context(reading, at, narrator, cast, slots)
            for at, mention in enumerate(reading.mentions)
            if mention.referent == "narrator" and mention.start in observed
        ]

    found = contexts([])
    if selector is None:
        found = contexts([_as_written(c, observed[c.mention.start] == "pronoun") for c in found])
    yield from found


def _as_written(context: Context, is_pronoun: bool) -> Choice:
    options = narrator_options(context, "'")[:2]
    return Choice(context.mention.start, context.mention.end, options[0 if is_pronoun else -1].text)
