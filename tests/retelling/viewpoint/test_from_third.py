import pytest

from pov_assistant import Choice, InputError, Narrator, Passage, pipeline, revise, rewrite
from pov_assistant.manuscripts import open_flags, read_manuscript
from pov_assistant.records import Meaning, Settings, Span
from pov_assistant.records.reading import NARRATOR
from tests.manuscripts.samples import p, word_file

pytestmark = pytest.mark.models


def told(text, name="Nora", pronouns="she", to_person=1, **options):
    return rewrite(text, name=name, pronouns=pronouns, person=3, to_person=to_person, **options)


def slot_on(result, words, after=""):
    start = result.source.index(after + words) + len(after)
    return next(slot for slot in result.slots if slot.start == start)


def flagged(result, kind):
    return [result.source[flag.start : flag.end] for flag in result.flags if flag.kind == kind]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Nora locked the shop. She found her bus pass.",
            "I locked the shop. I found my bus pass.",
        ),
        ("Nora’s feet ached. Ben handed her the map.", "My feet ached. Ben handed me the map."),
        (
            "Ben lifted the bag. The coat under it was Nora's.",
            "Ben lifted the bag. The coat under it was mine.",
        ),
        ("Nora blamed herself. The mistake was hers.", "I blamed myself. The mistake was mine."),
        ("Nora opens the gate and waits. She is cold.", "I open the gate and wait. I am cold."),
        ("Nora’s tired. She doesn’t argue.", "I’m tired. I don’t argue."),
        ("Nora and Ben painted the fence.", "Ben and I painted the fence."),
        ("Nora and her father were early.", "My father and I were early."),
        ("Nora, Ben and Paul left at six.", "Paul, Ben and I left at six."),
        ("The guard stopped Nora and Ben.", "The guard stopped Ben and me."),
        (
            "“Nora, she’s gone,” said Ben. “Good,” said Nora.",
            "“Nora, she’s gone,” said Ben. “Good,” I said.",
        ),
        (
            "Nora shrugged. Only the nuns called her Nora.",
            "I shrugged. Only the nuns called me Nora.",
        ),
        ("Nora nodded. Her name was Nora, after all.", "I nodded. My name was Nora, after all."),
        ("Poor Nora has no coat.", "I have no coat."),
        ("Ben waved. He took Nora's bag.", "Ben waved. He took my bag."),
    ],
)
def test_the_viewpoint_character_becomes_i(text, expected):
    assert told(text).text == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Nora is late. She has her reasons.", "You are late. You have your reasons."),
        ("Ben and Nora sat. “No,” said Nora.", "You and Ben sat. “No,” you said."),
    ],
)
def test_the_viewpoint_character_becomes_you(text, expected):
    assert told(text, to_person=2).text == expected


def test_a_verb_that_two_passes_touch_is_inflected_once():
    result = told("Nora's hungry. “Now,” says Nora.", to_tense="past")
    assert result.text == "I was hungry. “Now,” I said."


def test_each_part_of_the_name_counts_but_not_a_relative():
    text = "Nora Pike came in. Mr. Pike scowled at Nora."
    assert told(text, "Nora Pike").text == "I came in. Mr. Pike scowled at me."


def test_a_name_that_is_never_used_is_refused_with_the_cast():
    with pytest.raises(InputError, match=r"never uses the name “Norah”.* are .*Nora"):
        told("Nora rang Ben. He was out.", "Norah")


def test_the_rules_selector_is_refused():
    with pytest.raises(InputError, match="finds no cast"):
        told("Nora sat.", selector="rules")


def test_each_chapter_has_its_own_viewpoint():
    text = "# One\n\nNora rang Ben.\n\n# Two\n\nBen ignored Nora.\n\n# Three\n\nNora wept."
    second, third = text.index("# Two"), text.index("# Three")
    passages = [Passage(second, third, Narrator("Ben", "he")), Passage(third, len(text), None)]
    expected = "# One\n\nI rang Ben.\n\n# Two\n\nI ignored Nora.\n\n# Three\n\nNora wept."
    assert told(text, passages=passages).text == expected


def test_a_scene_without_them_and_another_mind_are_flagged():
    result = told("Nora sat down. Ben wondered why.\n\n* * *\n\nPaul drove north. He was late.")
    assert flagged(result, "other-mind") == ["Ben"]
    assert flagged(result, "absent") == ["Paul"]


def test_a_scene_that_mentions_nobody_is_flagged_once():
    result = told("Nora sat down.\n\n* * *\n\nRain fell on the barn.\n\nThe river rose.")
    assert flagged(result, "absent") == ["Rain"]
    assert result.text.endswith("Rain fell on the barn.\n\nThe river rose.")


def test_a_name_that_is_no_longer_needed_is_offered_a_pronoun():
    result = told("Edith glared at Nora. Edith’s hands shook.")
    assert result.text == "Edith glared at me. Edith’s hands shook."
    assert flagged(result, "name-or-pronoun") == ["Edith’s"]
    slot = slot_on(result, "Edith’s")
    assert revise(result, slot.choice(slot.candidates[1].text)).text.endswith(
        "me. Her hands shook."
    )


@pytest.mark.parametrize(
    ("who", "expected"),
    [(NARRATOR, "I hate myself."), (None, "She hates herself.")],
)
def test_the_writer_says_who_is_meant_and_the_reflexive_follows(who, expected):
    result = told("Nora watches Edith. She hates herself.")
    slot = slot_on(result, "She")
    answer = Choice(slot.start, slot.end, slot.chosen, Meaning("whoever", who))
    assert revise(result, answer).text == f"I watch Edith. {expected}"


def test_any_they_can_be_made_we():
    result = told("Nora saw the twins. They were muddy.")
    assert revise(result, slot_on(result, "They").choice("We")).text.endswith("We were muddy.")


def test_an_override_gives_what_a_whole_rewrite_would():
    result = told(
        "Nora met Edith. She smiled.\n\nShe sat. Her tea was cold.\n\n* * *\n\nShe slept."
    )
    for slot in result.slots:
        revised = revise(result, slot.choice(slot.candidates[-1].text))
        assert revised.slots == pipeline.with_settings(revised, revised.settings).slots
        assert pipeline.offered_again(revised, [Span(0, 1)]).slots == revised.slots


def test_a_footnote_that_names_them_is_flagged():
    notes = f'<w:footnote w:id="2">{p("Nora never learned to steer.")}</w:footnote>'
    data = word_file(
        p("Nora rowed.", '<w:r><w:footnoteReference w:id="2"/></w:r>'), footnotes=notes
    )
    manuscript = read_manuscript(data, "boat.docx")
    settings = Settings(narrator=Narrator("Nora", "she"), person=3, to_person=1)
    result = pipeline.run(manuscript.text, settings, marks=manuscript.marks)
    assert "“Nora” in a footnote" in [flag.title for flag in open_flags(manuscript, result)]
