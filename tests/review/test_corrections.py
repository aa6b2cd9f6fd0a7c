"""What new settings do to the decisions already made."""

from dataclasses import replace

import pytest

from pov_assistant.records import Choice, Narrator, Passage, Span
from pov_assistant.review.choices import with_choice, without_choice
from pov_assistant.review.corrections import with_settings
from pov_assistant.review.excerpts import with_verbs

pytestmark = pytest.mark.models

SOURCE = "I dry myself quickly and take my coat."
NORA, TOM = Narrator("Nora Blake", "she"), Narrator("Tom Reed", "he")
ROWAN, MARA = Narrator("Rowan Lee", "they"), Narrator("Mara", "she")


def changed(review, **settings):
    return with_settings(review, replace(review.result.settings, **settings))


def reworded(review, text):
    return with_choice(review, Choice(0, len(review.result.source), text))


def chosen(review, at, text):
    return with_choice(review, review.result.slots[at].choice(text))


@pytest.mark.parametrize(
    ("typed", "narrator", "expected"),
    [
        ("Mara dries herself slowly and takes her coat.", NORA, "Nora dries herself slowly and "),
        ("Mara dries herself slowly and takes her coat.", TOM, "Tom dries himself slowly and "),
        ("Mara dries herself slowly and takes her coat.", ROWAN, "Rowan dries themself slowly "),
        ("Quinn dries herself and takes her coat.", TOM, "Reed dries himself and takes his coat."),
        ("Mara Quinn dries herself and takes her coat.", NORA, "Nora Blake dries herself and "),
        ("Slowly, she dries herself and takes her coat.", ROWAN, "Slowly, they dry themself and "),
        ("Then Mara dries herself and takes her coat.", Narrator("the nurse", "she"), "Then the n"),
        ("The coat is wet.", NORA, "The coat is wet."),
    ],
)
def test_mentions_in_a_reworded_sentence_stay_live(review_of, typed, narrator, expected):
    old = reworded(review_of(SOURCE), typed)
    new = changed(old, narrator=narrator)
    assert new.result.text.startswith(expected)
    assert (new.open_doubts, new.lost, len(new.result.choices)) == ((), (), 1)
    assert changed(new, narrator=old.result.settings.narrator).result.text == typed


@pytest.mark.parametrize(
    ("typed", "narrator", "expected", "word"),
    [
        ("Mara dries herself and takes her coat, Quinn’s pride.", NORA, "Nora dries", "Quinn"),
        ("Mara dries herself and takes her coat and her hat.", TOM, "Tom dries himself", "her"),
        ("She dries herself, hums and takes her coat.", ROWAN, "They dry themself, hums", "agrees"),
        ("Ruth dries herself and takes her coat.", ROWAN, "Ruth dries", "agrees"),
    ],
)
def test_typed_words_that_may_be_out_of_date_are_queued(review_of, typed, narrator, expected, word):
    new = changed(reworded(review_of(SOURCE), typed), narrator=narrator)
    (doubt,) = new.open_doubts
    assert new.result.text.startswith(expected)
    assert word in doubt.flags[0].reason
    assert changed(new, name_rate="more").open_doubts == new.open_doubts
    assert reworded(new, "It is dry.").open_doubts == ()
    assert without_choice(new, new.result.choices[0]).questions == ()


def test_a_wording_that_was_let_stand_is_queued_again_by_the_next_rename(review_of):
    review = changed(chosen(review_of("I run."), 0, "Mara, or Nora,"), narrator=NORA)
    review = replace(review, dismissed=(Span(0, 1),))
    assert changed(review, name_rate="more").open_doubts == ()
    assert "“Nora”" in changed(review, narrator=TOM).open_doubts[0].flags[0].reason


def test_a_reworded_sentence_follows_its_passage(review_of):
    review = review_of(SOURCE, narrator=MARA)
    review = reworded(review, "Mara dries herself slowly and takes her coat.")
    alone = changed(review, passages=(Passage(0, len(SOURCE), None),))
    assert alone.result.text == SOURCE.replace("quickly", "slowly")
    assert changed(alone, passages=()).result.text == review.result.text


@pytest.mark.parametrize("typed", ["Poor Mara sees you.", "Mara sees you and waves her hat."])
def test_typed_words_are_queued_when_the_story_is_told_as_another_person(review_of, typed):
    review = reworded(review_of("I see you.", narrator=MARA), typed)
    assert changed(review, narrator=NORA).open_questions == []
    assert [flag.kind for flag in changed(review, person=2).open_questions] == ["own-words"]


def test_a_rewording_takes_in_the_verbs_of_its_mentions(review_of):
    result = review_of("Then I often walk home.").result
    assert with_verbs(result, Span(0, 6)) == Span(0, len("Then I often walk"))
    assert with_verbs(result, Span(5, 6)) == Span(5, 6)


def test_a_chosen_name_that_is_removed_gives_way_and_is_listed(review_of):
    narrator = Narrator("Mara Quinn", "she", ("Doc", "Red"))
    review = chosen(review_of("I ran.", narrator=narrator), 0, "Doc")
    for aliases, text in (((), "Mara Quinn ran."), (("Red",), "Red ran.")):
        gone = changed(review, narrator=replace(narrator, aliases=aliases))
        assert (gone.result.text, [each.what for each in gone.lost]) == (text, ["You chose “Doc”"])
        back = changed(gone, narrator=narrator)
        assert (back.result.text, back.lost) == ("Doc ran.", ())
    decided = changed(chosen(gone, 0, "Quinn"), narrator=narrator)
    assert decided.result.text == "Quinn ran."


@pytest.mark.parametrize("how", ["renamed", "merged"])
def test_a_chosen_name_of_another_character_follows_the_cast(review_of, how):
    text = "Joan left early. Ruth came in late. I looked up. She was wet."
    review = review_of(text, selector="ranker")
    slot = next(slot for slot in review.result.slots if slot.start == text.index("She"))
    review = with_choice(review, slot.choice("Ruth"))
    cast = {character.names[0]: character for character in review.result.reading.cast}
    if how == "renamed":
        new = changed(review, characters=(replace(cast["Ruth"], names=("Joan",)),))
    else:
        new = changed(review, merges=((cast["Ruth"].id, cast["Joan"].id),))
        assert [each.what for each in new.lost] == ["You chose “Ruth”"]
    assert new.result.text.endswith("Joan was wet.")


def test_choices_wait_out_another_person_and_come_back(review_of):
    review = review_of("I see you.\n\nI wave my hand.")
    review = chosen(chosen(chosen(review, 0, "Quinn"), 1, "The guest"), 2, "Mara's")
    as_you = changed(review, person=2)
    assert (as_you.result.text, len(as_you.lost)) == ("I see Mara.\n\nI wave my hand.", 3)
    again = changed(changed(as_you, narrator=NORA), person=1)
    assert again.result.text == "Blake sees you.\n\nThe guest waves Nora's hand."
    assert (again.lost, len(again.questions)) == ((), 1)


@pytest.mark.parametrize(
    ("text", "deleted", "expected"),
    [
        ("I ran. It rained. I hid.", "It rained.", "Mara ran. She hid."),
        ("I ran.  It rained.  I hid.", "It rained.", "Mara ran.  She hid."),
        ("It rained. I hid.", "It rained.", "Mara hid."),
        ("I ran. It rained.\n\nNight fell.", "It rained.", "Mara ran.\n\nNight fell."),
        ("I ran. It rained.\nNight fell.", "It rained.", "Mara ran. Night fell."),
        ("I ran slowly.", "slowly", "Mara ran."),
        ("I ran, slowly, home.", ", slowly,", "Mara ran home."),
    ],
)
def test_a_deletion_leaves_no_extra_space(review_of, text, deleted, expected):
    start = text.index(deleted)
    review = with_choice(review_of(text, narrator=MARA), Choice(start, start + len(deleted), ""))
    assert review.result.text == expected
    (choice,) = review.result.choices
    typed = with_choice(review, replace(choice, text=deleted))
    assert typed.result.text == review_of(text, narrator=MARA).result.text
