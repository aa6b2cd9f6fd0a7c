import pytest


@pytest.mark.parametrize(
    "marked",
    [
        "I slipped. ⟦I’m going to die,⟧ I thought. I held on.",
        "The note said: ⟦I’ve gone to my mother’s.⟧ I read it twice.",
        "⟦Why can’t I stop?⟧ I wondered.",
        "⟦This is my chance,⟧ I told myself, and jumped.",
        "I thought, ⟦This is my chance.⟧ I jumped.",
        "⟦I can’t find my keys,⟧ my mother said.",
    ],
)
def test_the_present_tense_beside_a_past_tag_is_direct(check, marked):
    assert [flag.title for flag in check(marked).flags] == ["Speech or narration?"]


@pytest.mark.parametrize(
    "text",
    [
        "I was lucky, I thought.",
        "I am lucky, I think.",
        "When I think, I pace.",
        "He is not my type: I like them tall.",
        "I think, I suppose, too much.",
        "I say I’m sorry.",
        "I was wrong, she said.",
        "I am old now, and I was young then, I said to anyone who asked.",
        "I know that I tripped, Tom laughed, and I hit him.",
        "As I said, I am no sailor.",
        "She says I MUST go.",
        "It was MY CAR and I wanted it.",
        "So, says I, I’ll go.",
        "I HATED MY LIFE, I THOUGHT.",
    ],
)
def test_reported_words_and_stress_are_narration(check, text):
    assert check(text).flags == ()


def test_a_story_with_no_quotation_marks_is_flagged_once(check):
    layout = check(
        "I put down my bag.\n\n⟦I lost my key,⟧ she said. ⟦I don’t know where.⟧\n\n"
        "⟦I looked in my coat,⟧ I said. I showed her.\n\n⟦Can I stay?⟧\n\nI nodded."
    )
    assert [flag.title for flag in layout.flags] == ["Speech without quotation marks"]


@pytest.mark.parametrize(
    "marked",
    [
        "The van said ⟦WE MOVE YOU⟧ and I followed it.",
        "I drank from my ⟦I LOVE MY CAT⟧ mug.",
        "⟦KICK ME⟧, the note said. I kept it.",
        "The sign read: ⟦BEWARE OF MY DOG⟧. I went in.",
    ],
)
def test_capitals_read_off_a_sign(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "I slip. I think, ⟦I am going to die here.⟧ I hold on.",
        "I type: ⟦I’m fine, don’t worry about me.⟧ Then I delete it.",
        "He texts back: ⟦on my way⟧",
    ],
)
def test_an_opening_tag_brings_in_direct_words(check, marked):
    assert [flag.title for flag in check(marked).flags] == ["Speech or narration?"]


@pytest.mark.parametrize(
    "marked",
    [
        "He never says ⟦I love you⟧ first.",
        "I brace for an ⟦I told you so⟧.",
        "I mouth ⟦I’m sorry⟧ across the room.",
        "We said our ⟦I do’s⟧ in a car park.",
    ],
)
def test_a_set_phrase_that_is_spoken_of(check, marked):
    check(marked)
