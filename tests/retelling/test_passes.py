"""How the slots of several passes become edits. The small passes here are told what to change."""

import re
from dataclasses import replace

import pytest

from pov_assistant import Choice, InputError, Narrator, Passage, pipeline, revise, rewrite
from pov_assistant.manuscripts import read_manuscript
from pov_assistant.records import Candidate, Meaning, Settings, Slot, Span
from pov_assistant.review.corrections import with_settings
from pov_assistant.review.state import Review

pytestmark = pytest.mark.models
MARA = Narrator("Mara", "she")


class Verbs:
    kinds = ("verb",)

    def __init__(self, reading, *forms):
        candidates = tuple(Candidate("", 0.5, "verb", meaning=Meaning(form)) for form in forms)
        self.slots = [Slot(v.start, v.end, v.lemma, candidates, kind="verb") for v in reading.verbs]

    def offer(self, old, changed, progress):
        return self.slots


class Words:
    def __init__(self, kind, reading, pattern, words, form="pronoun"):
        self.kinds, self.slots = (kind,), []
        for found in re.finditer(pattern, reading.text):
            partner = Span(*found.span("partner")) if found.groupdict().get("partner") else None
            candidate = Candidate(words, 1.0, "words", meaning=Meaning(form, swaps=bool(partner)))
            slot = Slot(*found.span("own"), words, (candidate,), kind=kind, partner=partner)
            self.slots.append(slot)

    def offer(self, old, changed, progress):
        return self.slots


@pytest.fixture
def run(monkeypatch):
    usual = pipeline.passes_for

    def run(text, more, **settings):
        monkeypatch.setattr(pipeline, "passes_for", lambda r, *rest: [*usual(r, *rest), *more(r)])
        return pipeline.run(text, Settings(selector="rules", **settings))

    return run


def test_two_passes_on_one_word_make_one_edit(run):
    result = run("I'm late.", lambda reading: [Verbs(reading, "past")], narrator=MARA)
    assert [(e.start, e.end, e.replacement) for e in result.edits] == [(0, 3, "Mara was")]
    assert [(slot.kind, slot.chosen) for slot in result.slots] == [
        ("mention", "Mara"),
        ("verb", "was"),
    ]
    assert revise(result, Choice(0, 1, "They")).text == "They were late."
    assert revise(result, Choice(0, 1)).text == "I was late."
    assert revise(result, Choice(1, 3)).text == "Mara's late."
    assert revise(result, Choice(1, 3, "seemed")).text == "Mara seemed late."


def test_a_chosen_verb_form_follows_its_subject(run):
    result = run("I walk.", lambda reading: [Verbs(reading, "past", "present")], narrator=MARA)
    assert [candidate.text for candidate in result.slots[1].candidates] == ["walked", "walks"]
    result = revise(result, result.slots[1].choice("walks"))
    assert revise(result, Choice(0, 1, "They")).text == "They walk."


@pytest.mark.parametrize(
    ("form", "text", "expected"),
    [
        ("past", "The dogs bark, and he runs.", "The dogs barked, and he ran."),
        ("past", "She's late. She's got it. We'll see.", "She was late. She'd got it. We'd see."),
        ("past", "He can’t go, and they won’t.", "He couldn’t go, and they wouldn’t."),
        ("past", "It cannot be. It isn't.", "It could not be. It wasn't."),
        ("past", "“I go,” he says. Tom's bike is red.", "“I go,” he said. Tom's bike was red."),
        ("past", "He learnt it. They have left.", "He learnt it. They had left."),
        ("present", "He saw it. They were late.", "He sees it. They are late."),
        ("present", "I wasn't sure. He wouldn't go.", "I am not sure. He won't go."),
        ("present", "She had gone. She'd left.", "She has gone. She's left."),
        ("past perfect", "He went. She didn't go.", "He had gone. She hadn't gone."),
        (
            "past perfect",
            "It was not late. He could go.",
            "It had not been late. He could have gone.",
        ),
        ("simple past", "He had never gone. She'd left.", "He never went. She left."),
        ("simple past", "He hadn't gone. We had been there.", "He didn't go. We were there."),
    ],
)
def test_every_finite_verb_can_be_inflected_without_a_narrator(run, form, text, expected):
    assert run(text, lambda reading: [Verbs(reading, form)], to_person=None).text == expected


@pytest.mark.parametrize(
    ("pattern", "words", "text", "expected"),
    [
        ("(?P<own>Mara)", "I", "Mara's been ill. Mara knows it.", "I've been ill. I know it."),
        ("(?P<own>Mara)", "you", "Then Mara was gone.", "Then you were gone."),
        ("(?P<own>Mara) and (?P<partner>Tom)", "I", "Mara and Tom are in.", "Tim and I are in."),
        (
            "(?P<own>Mara) and (?P<partner>the cook)",
            "I",
            "Mara and the cook ate.",
            "The cook and I ate.",
        ),
        ("(?P<partner>says) (?P<own>Mara)", "I", "“Tom,” says Mara.", "“Tim,” I say."),
    ],
)
def test_other_persons_with_a_rename(run, pattern, words, text, expected):
    def passes(reading):
        renaming = Words("name", reading, "(?P<own>Tom|Mara)", "Tim", "given")
        return [Words("mention", reading, pattern, words), renaming]

    assert run(text, passes, to_person=None).text == expected


def test_no_pass_touches_what_is_left_alone_or_reworded(run):
    def passes(reading):
        return [Verbs(reading, "past")]

    result = run("He runs.\n\nShe runs.", passes, to_person=None, passages=(Passage(0, 8, None),))
    assert result.text == "He runs.\n\nShe ran."
    assert revise(result, Choice(10, 19, "She sits.")).slots == ()


def test_settings_that_change_nothing_or_lack_a_name_are_refused():
    with pytest.raises(InputError, match="no change"):
        pipeline.run("I ran.", Settings(to_person=None, selector="rules"))
    with pytest.raises(InputError, match="no name"):
        Settings()


@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        ("We're late.", "Mara", "Mara's late."),
        ("We are late.", "The children", "The children are late."),
        ("Mine is red.", "Those two and his", "Those two and his is red."),
    ],
)
def test_the_number_of_typed_words(text, words, expected):
    result = rewrite(text, name="Mara", pronouns="she", selector="rules")
    assert revise(result, result.slots[0].choice(words)).text == expected


@pytest.mark.parametrize(
    ("words", "narrator", "expected"),
    [
        ("Quinn", Narrator("Nora Blake", "she"), "Blake"),
        ("Quinn", Narrator("Quinn Blake", "she"), "Blake"),
        ("Mara", Narrator("Quinn Mara", "she"), "Quinn"),
        ("Mara Quinn", Narrator("the nurse", "she"), "The nurse"),
        ("Doc", Narrator("Mara Quinn", "she", ("Doctor",)), "Doctor"),
        ("She", Narrator("Mara Quinn", "he"), "He"),
        ("The guest", Narrator("Nora Blake", "he"), "The guest"),
    ],
)
def test_a_choice_keeps_its_meaning_through_a_rename(words, narrator, expected):
    result = rewrite("I ran.", name="Mara Quinn", aliases=["Doc"], pronouns="she", selector="rules")
    review = Review.of(read_manuscript(b"I ran.", "a.txt"), revise(result, Choice(0, 1, words)))
    renamed = with_settings(review, replace(result.settings, narrator=narrator)).result
    assert (renamed.text, renamed.choices[0].text) == (f"{expected} ran.", expected)
