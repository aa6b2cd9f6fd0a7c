import pytest

from pov_assistant import Narrator, rewrite
from pov_assistant.reading.narration import read_narration
from pov_assistant.records import Settings, apply_edits
from pov_assistant.retelling import passes
from pov_assistant.retelling.person.ranker import load_ranker
from pov_assistant.retelling.person.slots import PersonPass
from pov_assistant.retelling.pinning import Pins

pytestmark = pytest.mark.models


class Always:
    def __init__(self, kind):
        self.kind = kind

    def score(self, context, options):
        return [9.0 * (option.kind == self.kind) for option in options]


@pytest.mark.parametrize("kind", ["name", "pronoun"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I put my hat on and told myself to go.", "Mara put her hat on and told herself to go."),
        ("Tom paid me and told me to go.", "Tom paid Mara and told her to go."),
        ("With my hood up, I ran.", "With her hood up, Mara ran."),
        ("I sat.\n\n* * *\n\nI rose.", "Mara sat.\n\n* * *\n\nMara rose."),
        ("I sat. Ruth took my hat.", "Mara sat. Ruth took Mara's hat."),
        ("Ruth looked at me. I looked back.", "Ruth looked at Mara. Mara looked back."),
        ("Ruth hugged me, and I let her.", "Ruth hugged Mara, and Mara let her."),
        ("Tom hugged me, and I let him.", "Tom hugged Mara, and she let him."),
        ("Ruth told me that I was late.", "Ruth told Mara that she was late."),
        ("I knew that Ruth liked me.", "Mara knew that Ruth liked her."),
        ("I knew that Ruth had my hat.", "Mara knew that Ruth had Mara's hat."),
        ("Ruth says I am tall. I know.", "Ruth says Mara is tall. Mara knows."),
        ("Ruth thinks I cook, but I don't.", "Ruth thinks Mara cooks, but Mara doesn't."),
        ("Ruth fell, and in my haste I ran.", "Ruth fell, and in her haste Mara ran."),
        ("I sat. Tom and I ate.", "Mara sat. Tom and Mara ate."),
    ],
)
def test_constraints_hold_for_any_selector(kind, text, expected):
    settings = Settings(narrator=Narrator("Mara", "she"))
    reading = read_narration(text)
    pins = Pins(reading, settings, ())
    slots = passes.retell(
        reading, settings, pins, [PersonPass(reading, settings, pins, load_ranker(), Always(kind))]
    )
    assert apply_edits(text, [edit for slot in slots for edit in slot.edits]) == expected


def offered(text, **options):
    result = rewrite(
        text, **{"name": "Mara Quinn", "pronouns": "she", "selector": "rules", **options}
    )
    return {candidate.text for candidate in result.slots[-1].candidates}


def test_candidates_are_in_the_case_of_their_slot():
    assert offered("It was my hat.", aliases=["Doc"]) == {
        "her",
        "Mara's",
        "Doc's",
        "Mara Quinn's",
        "Quinn's",
    }
    assert offered("I hurt myself.") == {"herself"}
    assert offered("I hurt myself.", pronouns="they") == {"themself", "themselves"}


def test_the_text_offers_descriptions():
    assert "The doctor" in offered("I was a doctor. I knew the signs.")
    assert "The doctor" not in offered("I was not a doctor. I knew the signs.")
    assert "his daughter" in offered("My father came home. He kissed me.")
    assert "her son" in offered("My mother came home. She kissed me.", pronouns="he")


def test_the_whole_name_introduces_the_narrator_once(retell):
    text = "I sat.\n\n* * *\n\nI rose."
    assert retell(text, "Mara Quinn") == "Mara Quinn sat.\n\n* * *\n\nMara rose."
