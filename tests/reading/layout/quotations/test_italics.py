import pytest

from pov_assistant.reading.layout import lay_out


@pytest.mark.parametrize(
    "marked",
    [
        "⟦*I should go,*⟧ I thought.",
        "⟦*I should go*⟧, I thought.",
        "⟦_Why me?_⟧ I wondered.",
        "I froze. ⟦*Not my car.*⟧ I ran.",
        "I froze. ⟦*Not my car*⟧. I ran.",
        "I looked at him. ⟦*Mine.*⟧",
        "⟦*Mine,*⟧ my wolf growled.",
        "I thought, ⟦*this is my chance.*⟧",
        "I thought ⟦*this is my chance*⟧ and jumped.",
        "One thought filled my head: ⟦*I am going to die.*⟧",
        "All I could think was ⟦*I left my stove on.*⟧",
        "⟦*I am calm,*⟧ I told myself, ⟦*and my hands are steady.*⟧",
        "⟦*I am* not *losing my job.*⟧",
        "⟦*I am **not** losing my job.*⟧",
        "⟦*I am _not_ losing my job.*⟧",
        "⟦***I am going to die.***⟧ I ran.",
        "I ran—⟦*please let me be in time*⟧—and fell.",
        "I ran (⟦*why am I running?*⟧) and fell.",
        "I type ⟦*on my way*⟧ and go.",
        "I can hear her. ⟦*I told you to take my coat,*⟧ she’d say.",
        "She mouths ⟦*call me*⟧ through my window.",
        "He gave me an ⟦*I told you so*⟧ look.",
        "He gave me his best ⟦*trust me*⟧ smile.",
        "My phone buzzed. ⟦*im outside, let me in*⟧",
        "My phone buzzed.\n\n⟦**Let me in.**⟧\n\nI got up.",
        "⟦<i>I should go,</i>⟧ I thought.",
        "⟦<em>I should go.</em>⟧ I stayed.",
        "⟦_I will not cry.\nI will not beg._⟧ I knocked.",
        "⟦*I will not cry.\n\nI will not beg.*⟧\n\nI knocked.",
        "I read ⟦*My Family and Other Animals*⟧ in my bath.",
        "⟦*I, Claudius*⟧ lay on my desk.",
        "I hummed ⟦_Stand by Me_⟧ to myself.",
        "I lent him ⟦*The Wind and I*⟧.",
    ],
)
def test_thoughts_messages_and_titles_are_not_narration(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "text",
    [
        "It was *my* night.",
        "*My* night was ruined.",
        "*I* was the one who paid.",
        "*I* said nothing.",
        "He was looking at *me*.",
        "He was looking at *me.*",
        "He had chosen—*me*.",
        "He said *I* was wrong.",
        "I thought *my* way was best.",
        "I was *not* going, and *that* was my answer.",
        "It was *my own mother* who rang.",
        "It was all *my fault.*",
        "*My own mother* had rung the police.",
        "He had the nerve to blame *me of all people*.",
        "I was *so very* tired of my job.",
        "It was **my** night.",
        "**I was done with my job.**",
        "I paid 2*3 pounds for my f**king ticket, 4 * 5 for my bag.",
        "I opened my_file and my_notes.",
        r"I drew \*my star\* there.",
        "*sigh. I left my keys.\n\nI went back.",
    ],
)
def test_stress_is_narration(check, text):
    assert check(text).flags == ()


@pytest.mark.parametrize(
    ("marked", "read_as"),
    [
        ("He had not chosen her. *Me.*", "narration"),
        ("The door opened and *I saw it* at last.", "narration"),
        ("He wore ⟦*I am sorry for you*⟧ all over his face.", "a thought"),
    ],
)
def test_a_guess_is_flagged(check, marked, read_as):
    [flag] = check(marked).flags
    assert f"read as {read_as}" in flag.reason


def test_a_long_passage_in_italics_is_flagged_once():
    dream = "*I was six, and my father was carrying me over the wet sand to the boats.*\n\n"
    assert [f.title for f in lay_out(dream * 12 + "I woke.").flags] == ["A passage in italics"]


def test_kinds():
    layout = lay_out("“Go,” I said. *I can’t.* I read *Dear Me* at www.my.org.")
    assert [q.kind for q in layout.quoted] == ["speech", "thought", "title", "literal"]
