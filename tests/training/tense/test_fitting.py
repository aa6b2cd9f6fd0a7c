import pytest

from pov_assistant.reading.encoder.model import load_reader
from training.fiction.corpus import read_tense_scenes
from training.reader.fiction import label_passage
from training.reader.retellings import in_the_past
from training.tense.examples import example_of
from training.tense.fitting import fit, mistakes
from training.tense.tellings import Telling, states_of

pytestmark = pytest.mark.models


def test_the_timeline_learns_a_scene_from_states_that_are_kept(tmp_path):
    reader, passage = load_reader(), next(read_tense_scenes("dev"))
    telling = Telling(passage, in_the_past(label_passage(passage, {}).words))
    states = states_of(telling, reader, tmp_path)
    assert len(states) == len(telling.words)
    assert states_of(telling, None, tmp_path).equal(states)
    examples = [example_of(telling, states, reader.heads)]
    alone, learned = mistakes(fit(examples, 768, seed=0, epochs=40), examples)["to_present"]
    assert learned < alone
