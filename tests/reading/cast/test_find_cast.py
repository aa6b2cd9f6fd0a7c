import subprocess
import sys

import numpy as np
import pytest
from pov_assistant.reading.cast.linker import WEIGHTS, load_linker
from pov_assistant.reading.encoder.frozen import encode_windows

from pov_assistant.errors import ModelError
from pov_assistant.reading.cast import RENAME_THRESHOLD, batches, find_cast
from pov_assistant.reading.narration import read_narration

pytestmark = pytest.mark.models


def cast_of(text, **options):
    reading = read_narration(text)
    return find_cast(text, reading.layout, reading.mentions, **options)


def safe_name(text):
    """The name that the last third-person pronoun may be given, if any."""
    cast = cast_of(text)
    last = [m for m in cast.mentions if m.referent == "other" and m.form == "pronoun"][-1]
    is_safe = last.confidence >= RENAME_THRESHOLD
    return cast.characters[last.character].names[0] if is_safe else None


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Priya unlocked the van. I climbed in behind the seats. She started the engine.", "Priya"),
        ("Mr. Okafor read the form twice. I could tell he was annoyed.", "Mr. Okafor"),
        ("Tom and Nadia were arguing. I kept out of it. Then she slammed the door.", "Nadia"),
        ("My mother was peeling apples. I took a chair. She did not look up.", "my mother"),
        ("My sister Joan rang at six. I let it ring. She tried again at seven.", "Joan"),
        ("Omar, my landlord, came by. I hid the letters. He left a note.", "Omar"),
    ],
)
def test_the_only_one_on_stage_is_safe_to_name(text, name):
    assert safe_name(text) == name


@pytest.mark.parametrize(
    "text",
    [
        "I opened the door. She was standing on the step.",
        "Joan and Ruth came in together. I stood up. She smiled.",
        "Ruth had warned me about the new manager. I knocked. She was on the phone.",
        "Joan waved.\n\n* * *\n\nI woke late. She had already gone.",
        '"Mara!"\n\nI turned round. She was at the gate.',
        'Ruth poured the tea. "Have you seen Joan?" I asked. She had been missing for a week.',
    ],
)
def test_a_doubtful_pronoun_is_not(text):
    assert safe_name(text) is None


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Basil came in. Henry shut his book and lit his pipe. Then Henry thanked him.", "Basil"),
        ("Tom found Henry in the barn. Henry was mending his boots. He ignored him.", "Tom"),
        ("Tom came in. Henry shut his book. Then Henry cut himself.", "Henry"),
    ],
)
def test_an_object_is_its_clauses_subject_only_if_it_is_reflexive(text, name):
    cast = cast_of(text)
    assert cast.characters[cast.mentions[-1].character].names == (name,)


def test_names_hold_across_scenes_and_noun_phrases_do_not():
    scene = "{} met me at the gate. The sergeant came later, and the sergeant had the keys."
    text = f"{scene.format('Anne Watson')}\n\n* * *\n\n{scene.format('Anne')} Anne laughed."
    cast = cast_of(text)
    names = [character.names for character in cast.characters]
    assert names == [("Anne", "Anne Watson"), ("the sergeant",), ("the sergeant",)]
    assert [character.id for character in cast.characters] == [0, 1, 2]
    assert all(m.character is None for m in cast.mentions if m.referent != "other")


@pytest.mark.parametrize(
    "text", ["When I saw my sister, Joan laughed.", "I gave my sister Joan's book."]
)
def test_neighbours_are_not_always_one_person(text):
    sister, joan = [m for m in cast_of(text).mentions if m.referent == "other"][:2]
    assert sister.character != joan.character


def test_an_unknown_name_takes_the_gender_of_its_pronouns():
    cast = cast_of("Ysolde saddled her horse. I watched. She rode north. Ysolde never wrote.")
    assert (cast.characters[0].names, cast.characters[0].pronouns) == (("Ysolde",), "she")


@pytest.mark.parametrize("text", ["", "It rained.", "I ran.", "She ran.", '"Joan," I said.'])
def test_a_text_may_have_no_cast(text):
    cast = cast_of(text)
    assert cast.characters == ()
    assert cast.mentions == read_narration(text).mentions


LONG = "\n\n".join(
    f"{name} counted {n} crates by the door. I wrote it down while she checked her list."
    for n, name in enumerate(["Joan", "Ruth", "Nadia"] * 14)
)


def test_the_probe_sees_the_state_at_each_of_the_narrators_mentions():
    cast = cast_of(LONG, probe=lambda states: states[:, 0])
    own = [mention for mention in cast.mentions if mention.referent == "narrator"]
    windows = encode_windows(LONG, [mention.start for mention in own], ())
    expected = np.concatenate([window.states[:, 0] for window in windows])
    assert len(own) == 42
    assert np.allclose([mention.lean for mention in own], expected, atol=0.01)


def test_batches_are_joined_without_a_seam(monkeypatch):
    whole = cast_of(LONG)
    monkeypatch.setattr(batches, "_ROWS", 7)
    pieces = cast_of(LONG)
    assert [m.character for m in pieces.mentions] == [m.character for m in whole.mentions]
    confidences = [[m.confidence for m in cast.mentions] for cast in (pieces, whole)]
    assert np.allclose(*confidences, atol=1e-3)


def test_line_ends_and_quotation_marks_change_nothing():
    text = 'Joan came in.\n\n"It\'s late," she said.\n\nI nodded. She sat down.'
    other = text.replace("\n", "\r\n").replace('"It\'s late,"', "“It’s late,”")
    found = [[(m.character, m.confidence) for m in cast_of(t).mentions] for t in (text, other)]
    assert found[0] == found[1]


def test_damaged_weights_are_named(tmp_path):
    (cut := tmp_path / "cast.safetensors").write_bytes(WEIGHTS.read_bytes()[:5000])
    with pytest.raises(ModelError, match=r"cast\.safetensors is damaged"):
        load_linker(cut)


def test_fastcoref_leaves_logging_and_seeds_alone():
    script = """
import logging, sys
import pov_assistant.reading.cast
assert "torch" not in sys.modules
import torch
before = torch.get_rng_state()
from pov_assistant.reading.cast.linker import load_linker
load_linker()
assert torch.equal(before, torch.get_rng_state())
assert (logging.root.level, logging.root.handlers) == (logging.WARNING, [])
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
