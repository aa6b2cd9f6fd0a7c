"""A retelling's slots, as a selector meets them."""

import random
from collections.abc import Iterator

from pov_assistant.lexicon.given_names import FEMALE_NAMES, MALE_NAMES
from pov_assistant.records import Narrator, Settings, Slot
from pov_assistant.retelling.cast import CorrectedCast
from pov_assistant.retelling.person.candidates import narrator_options
from pov_assistant.retelling.person.context import Context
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


def contexts_of(story: TrainingStory) -> Iterator[Context]:
    """Of each of the narrator's mentions whose right wording is known. The slots hold those."""
    reading, named, narrator = story.reading, story.retelling.named, stand_in(story)
    cast, slots = CorrectedCast(reading, Settings(narrator=narrator)), dict[int, Slot]()
    for at, mention in enumerate(reading.mentions):
        if mention.referent == "narrator" and mention.start in named:
            yield (context := Context(reading, at, narrator, cast, slots))
            options = narrator_options(context, "'")[:2]
            chosen = options[-1 if named[mention.start] else 0].text
            slots[mention.start] = Slot(mention.start, mention.end, narrator.name, (), chosen)
