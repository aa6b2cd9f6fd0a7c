import pytest

from pov_assistant.reading.narration import read_narration

pytestmark = pytest.mark.models

SCENE = "I opened the gate. Ruth had left a note, and I was glad of it."


def test_a_scene_is_judged_apart_from_the_one_before_it():
    def last_verbs(opening):
        verbs = read_narration(f"# One\n\n{opening}\n\n# Two\n\n{SCENE}").verbs[-3:]
        return [chance for verb in verbs for chance in (*verb.to_present, verb.short)]

    formal = last_verbs("I did not go. I had not been asked, and I would not beg.")
    assert last_verbs("I didn't go. I'd never been asked.") == pytest.approx(formal, abs=0.003)


def test_a_text_with_no_verb_is_read():
    assert read_narration("The sea. The grey sky.").verbs == ()
