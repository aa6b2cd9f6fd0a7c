import numpy as np
import pytest

from pov_assistant.reading.narration import read_narration
from pov_assistant.retelling.person.features import CHOICES
from training.ranker.fitting import fit, plain_odds
from training.ranker.retellings import Retelling, from_cast
from training.ranker.rows import rows_of
from training.ranker.stories import TrainingStory

pytestmark = pytest.mark.models


def test_a_novels_main_character_becomes_first_person():
    text = "Ada sat. She took her hat. Tom saw Ada's dog. " * 2
    [retelling] = from_cast(read_narration(text))
    assert retelling.text == "I sat. I took my hat. Tom saw my dog. " * 2
    assert list(retelling.named.values()) == [True, False, False, True] * 2


@pytest.fixture(scope="module")
def rows():
    """Its editor names the narrator after Ruth, and nowhere else."""
    paragraph = "I sat down. Ruth waved. I nodded. I knew she was late."
    text = "\n\n".join([paragraph] * 6)
    reading = read_narration(text)
    pronouns = (m.start for m in reading.mentions if m.form == "pronoun")
    named = {start: text.startswith("I nodded", start) for start in pronouns}
    return rows_of([TrainingStory("fiction", Retelling(text, "she", named), reading)])


def test_a_row_knows_the_editors_earlier_choices(rows):
    assert rows.named[:3].tolist() == [1, 0, 0]
    assert rows.choices[:3, CHOICES.index("last own")].tolist() == [0, 1, 1]


def test_fitting_learns_an_editors_habit_and_is_seeded(rows):
    ranker, again = fit(rows, rows, 40), fit(rows, rows, 40)
    assert np.array_equal(plain_odds(ranker, rows) > 0, rows.named)
    assert all(np.array_equal(ranker.weights[k], again.weights[k]) for k in ranker.weights)
