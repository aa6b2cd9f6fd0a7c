import pytest

from pov_assistant.reading.encoder import asking
from pov_assistant.reading.narration import read_narration
from pov_assistant.retelling.person.rival_slots import RENAME_THRESHOLD

pytestmark = pytest.mark.models


def safe_name(text):
    """The name that the last third-person pronoun may be given, if any."""
    reading = read_narration(text)
    last = [m for m in reading.mentions if m.referent == "other" and m.form == "pronoun"][-1]
    is_safe = last.confidence >= RENAME_THRESHOLD
    return reading.cast[last.character].names[0] if is_safe else None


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
    reading = read_narration(text)
    assert reading.cast[reading.mentions[-1].character].names == (name,)


def test_names_hold_across_scenes_and_noun_phrases_do_not():
    scene = "{} met me at the gate. The sergeant came later, and the sergeant had the keys."
    text = f"{scene.format('Anne Watson')}\n\n* * *\n\n{scene.format('Anne')} Anne laughed."
    reading = read_narration(text)
    names = [character.names for character in reading.cast]
    assert names == [("Anne", "Anne Watson"), ("the sergeant",), ("the sergeant",)]
    assert [character.id for character in reading.cast] == [0, 1, 2]
    assert all(m.character is None for m in reading.mentions if m.referent != "other")


@pytest.mark.parametrize(
    "text", ["When I saw my sister, Joan laughed.", "I gave my sister Joan's book."]
)
def test_neighbours_are_not_always_one_person(text):
    sister, joan = [m for m in read_narration(text).mentions if m.referent == "other"][:2]
    assert sister.character != joan.character


def test_an_unknown_name_takes_the_gender_of_its_pronouns():
    reading = read_narration(
        "Ysolde saddled her horse. I watched. She rode north. Ysolde never wrote."
    )
    assert (reading.cast[0].names, reading.cast[0].pronouns) == (("Ysolde",), "she")


@pytest.mark.parametrize("text", ["", "It rained.", "I ran.", "She ran."])
def test_a_text_may_have_no_cast(text):
    reading = read_narration(text)
    assert reading.cast == ()


LONG = "\n\n".join(
    f"{name} counted {n} crates by the door. I wrote it down while she checked her list."
    for n, name in enumerate(["Joan", "Ruth", "Nadia"] * 14)
)


def test_groups_of_windows_are_joined_without_a_seam(monkeypatch):
    whole = read_narration(LONG)
    monkeypatch.setattr(asking, "_WINDOWS_AT_ONCE", 1)
    pieces = read_narration(LONG)
    assert [m.character for m in pieces.mentions] == [m.character for m in whole.mentions]
    confidences = [m.confidence for m in whole.mentions]
    assert [m.confidence for m in pieces.mentions] == pytest.approx(confidences, abs=0.01)


def test_line_ends_and_quotation_marks_change_nothing():
    text = 'Joan came in.\n\n"It\'s late," she said.\n\nI nodded. She sat down.'
    other = text.replace("\n", "\r\n").replace('"It\'s late,"', "“It’s late,”")
    found = [
        [(m.character, m.confidence) for m in read_narration(t).mentions] for t in (text, other)
    ]
    assert found[0] == found[1]


def test_they_is_linked_to_a_pair():
    reading = read_narration("Tom and Nadia came up the path. I opened the door. They were soaked.")
    assert {reading.cast[id].names[0] for id in reading.mentions[-1].members} == {"Tom", "Nadia"}


def test_singular_they_is_linked_to_a_name():
    assert safe_name("Rowan shrugged off their coat. I hung it up. They thanked me.") == "Rowan"
