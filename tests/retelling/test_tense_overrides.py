"""An override redoes only the verbs that it bears on."""

import random

import pytest

from pov_assistant import Choice, pipeline, rewrite
from pov_assistant.records import Span

pytestmark = pytest.mark.models

NOW = "I open the gate and walk up the path. Today the house is dark, and Ruth waits."
THEN = "Last winter I came here with Ruth. We took the train and ate. She had worn a red hat."


@pytest.mark.parametrize(("tense", "parts"), [("past", [NOW, NOW, THEN]), ("present", [THEN, NOW])])
def test_choices_made_one_by_one_give_what_they_give_together(tense, parts):
    text, dice = "\n\n".join(parts * 3), random.Random(0)
    result = rewrite(text, name="Mara", pronouns="she", to_tense=tense)
    for _ in range(25):
        slot = dice.choice(result.slots)
        words = dice.choice(slot.candidates).text
        stretch = Span(slot.start, min(slot.end + 20, len(text)))
        new = dice.choice([slot.choice(words)] * 4 + [Choice(stretch.start, stretch.end, None)])
        choices = [c for c in result.choices if not c.overlaps(new) and dice.random() < 0.9]
        result = pipeline.with_choices(result, [*choices, new])
        fresh = pipeline.run(text, result.settings, choices=result.choices, known=result.reading)
        assert result.slots == fresh.slots
