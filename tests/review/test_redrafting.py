from dataclasses import replace

import pytest

from pov_assistant import pipeline, revise
from pov_assistant.errors import InputError
from pov_assistant.manuscripts import read_manuscript
from pov_assistant.reading.incremental.rereading import AFTER, BEFORE
from pov_assistant.records import Character, Choice, Narrator, Passage, Settings
from pov_assistant.review.corrections import with_settings
from pov_assistant.review.redrafting import redraft
from pov_assistant.review.state import Review
from pov_assistant.runtime import silent

pytestmark = pytest.mark.models

A, B, C, NOD = "At dawn I walk.", "At noon I eat my bread.", "At dusk I rest.", "Then I nod."


def updated(review, text):
    new = redraft(review, read_manuscript(text.encode(), "new.txt"), silent)
    return new, list(new.lost)


def numbered(review):
    """Each "I" is given a wording of its own: N0, N1 and so on."""
    slots = [s for s in review.result.slots if review.result.source[s.start : s.end] == "I"]
    choices = [Choice(slot.start, slot.end, f"N{at}") for at, slot in enumerate(slots)]
    return review.with_result(revise(review.result, *choices))


@pytest.mark.parametrize(
    ("old", "new", "kept", "lost"),
    [
        ([A, B, C], [A, B, C], "N0 N1 N2", 0),
        ([A, B, C], ["😀 A new start.", A, B, C], "N0 N1 N2", 0),
        ([A, B, C], [C, A, B], "N2 N0 N1", 0),
        ([A, B, C], [A, "At noon I eat my soup.", C], "N0 N2", 1),
        ([A, B, C], [A, " At  noon I\u00a0eat my bread. ", C], "N0 N1 N2", 0),
        ([A, NOD, B, NOD, C], [B, NOD, C], "N2 N3 N4", 2),
        ([NOD, NOD], [NOD, NOD], "N0 N1", 0),
    ],
)
def test_choices_follow_their_paragraphs(review_of, old, new, kept, lost):
    review, missed = updated(numbered(review_of("\n\n".join(old))), "\n\n".join(new))
    result = review.result
    assert " ".join(choice.text for choice in result.choices) == kept
    assert {result.source[choice.start : choice.end] for choice in result.choices} == {"I"}
    assert len(missed) == lost


def test_a_reworded_sentence_and_a_dismissed_doubt_are_kept(review_of):
    review = review_of(f"{A}\n\n{B}\n\n> I am a letter.")
    review = review.with_result(revise(review.result, Choice(0, len(A), "Dawn came.")))
    review = replace(review, dismissed=(review.open_doubts[-1],))
    review, lost = updated(review, f"{C}\n\n{review.result.source}")
    assert "\n\nDawn came.\n\n" in review.result.text
    assert not review.doubts[-1].is_open
    assert lost == []


def test_a_chapter_keeps_its_narrator_when_it_is_renumbered_and_rewritten_in_part(review_of):
    old = f"Chapter 1\n\n{A}\n\nChapter 2\n\n{B}\n\n{C}"
    passage = Passage(old.index("Chapter 2"), len(old), Narrator("Tom", "he"))
    new = f"Chapter 1\n\n{A}\n\nChapter 2\n\n{NOD}\n\nChapter 3\n\nI wake.\n\n{B}"
    review, lost = updated(review_of(old, passages=(passage,)), new)
    assert "Then Mara" in review.result.text
    assert "Chapter 3\n\nTom wakes." in review.result.text
    assert lost == []


def test_a_marked_passage_that_was_rewritten_is_listed(review_of):
    review = review_of(f"{A}\n\n{B}", passages=(Passage(0, len(A), Narrator("Tom", "he")),))
    assert [each.what for each in updated(review, f"{C}\n\n{B}")[1]] == ["Told by Tom"]


def test_a_correction_follows_its_character_whose_number_has_changed():
    text = "I met Robin at the gate. Robin smiled at me.\n\nI liked Robin."
    result = pipeline.run(text, Settings(narrator=Narrator("Mara", "she")))
    review = Review.of(read_manuscript(text.encode(), "old.txt"), result)
    robin = next(character for character in result.reading.cast if "Robin" in character.names)
    corrected = replace(result.settings, characters=(replace(robin, pronouns="they"),))
    first = "Anna came. Anna sat. Anna spoke. I let Anna talk, and Anna left.\n\n"
    review, lost = updated(with_settings(review, corrected), first + text)
    (correction,) = review.result.settings.characters
    (found,) = [c for c in review.result.reading.cast if c.id == correction.id]
    assert (found.names[0], correction.pronouns, lost) == ("Robin", "they", [])


def test_a_character_that_the_writer_added_is_kept(review_of):
    review = review_of(A, characters=(Character(7, ("Ysolde",), None),))
    (kept,) = updated(review, B)[0].result.settings.characters
    assert kept.names == ("Ysolde",)


def test_the_rewritten_text_is_not_taken_for_a_draft(review_of):
    review = review_of(A)
    with pytest.raises(InputError, match="revised original"):
        updated(review, review.result.text)


PEOPLE = ["Ruth", "Joan", "Alice", "Clara"]


def book(paragraphs=160):
    """Long enough that a change in one place leaves most of it as it was."""
    return [
        f"Chapter {at // 40 + 1}"
        if at % 40 == 0
        else f"On day {at} I met {PEOPLE[at // 40]} at the gate. She smiled, and we went in. "
        f"“I’m cold,” she said. I’m sure that my *old* coat was too thin, so I lit the fire."
        for at in range(paragraphs)
    ]


def reviewed(paragraphs, selector="rules", **settings):
    text = "\n\n".join(paragraphs)
    narrator = Narrator("Mara Quinn", "she")
    result = pipeline.run(text, Settings(narrator=narrator, selector=selector, **settings))
    return Review.of(read_manuscript(text.encode(), "old.txt"), result)


@pytest.mark.parametrize(
    "edit",
    [
        lambda p: p,
        lambda p: [*p[:50], "I ran. Then I hid.", *p[51:]],
        lambda p: ["I begin here.", *p],
        lambda p: [*p, "I end here."],
        lambda p: [*p[:50], *p[53:]],
        lambda p: p[:-3],
        lambda p: [*p[:50], "* * *", *p[50:]],
        lambda p: [*p[:80], *p[81:]],
        lambda p: [*p[:40], *p[80:120], *p[40:80], *p[120:]],
        lambda p: [*p[:50], p[50].replace("cold,”", "cold,"), *p[51:]],
    ],
)
def test_a_draft_read_in_part_is_what_a_whole_reading_gives(edit):
    new = edit(book())
    ours, whole = updated(reviewed(book()), "\n\n".join(new))[0].result, reviewed(new).result
    assert ours.reading == whole.reading
    assert (ours.slots, ours.flags) == (whole.slots, whole.flags)


def test_only_the_text_around_a_change_is_read_again(monkeypatch):
    old, new, read = reviewed(book()), book(), []
    new[100] = "I ran."
    real = pipeline.read
    monkeypatch.setattr(
        pipeline, "read", lambda text, *rest, **more: read.append(text) or real(text, *rest, **more)
    )
    assert "ran." in updated(old, "\n\n".join(new))[0].result.text
    assert [("I ran." in text, len(text) < BEFORE + AFTER + 500) for text in read] == [(True, True)]


def test_a_heading_that_moves_hands_the_far_text_to_another_narrator():
    text, new = "\n\n".join(book()), book()
    old = reviewed(book(), passages=(Passage(text.index("Chapter 4"), len(text), None),))
    del new[120]
    review, _ = updated(old, "\n\n".join(new))
    assert (
        review.result.slots == reviewed(new, passages=review.result.settings.passages).result.slots
    )
    assert "day 159 I met" in old.result.text


def test_a_long_choice_that_is_lost_gives_its_mentions_back():
    old, new = reviewed(book()), book()
    source = old.result.source
    old = old.with_result(
        revise(old.result, Choice(source.index("On day 5 "), source.index("On day 99")))
    )
    new[98] = "I ran."
    review, lost = updated(old, "\n\n".join(new))
    assert (review.result.slots, len(lost)) == (reviewed(new).result.slots, 1)


def test_characters_keep_their_numbers_and_a_newcomer_gets_her_own():
    old, new = reviewed(book(), "ranker"), book()
    new[100] = "I met Alice and then Mrs. Okafor. Mrs. Okafor frowned. She left."
    reading = updated(old, "\n\n".join(new))[0].result.reading
    ids = {character.names[0]: character.id for character in reading.cast}
    assert ids == {c.names[0]: c.id for c in old.result.reading.cast} | {
        "Mrs. Okafor": len(ids) - 1
    }
    named = {
        (reading.text[m.start : m.end], m.character) for m in reading.mentions if m.form == "name"
    }
    assert named == set(ids.items())
    she = next(m for m in reading.mentions if m.start == reading.text.index("She left"))
    assert she.character == ids["Mrs. Okafor"]


def test_corrections_stay_with_their_characters_through_a_draft_and_other_selectors():
    old, new = reviewed(book(), "ranker"), book()
    ids = {character.names[0]: character for character in old.result.reading.cast}
    settings = replace(
        old.result.settings,
        characters=(replace(ids["Joan"], pronouns="they"),),
        merges=((ids["Clara"].id, ids["Alice"].id),),
    )
    new[1] = "I met Mrs. Okafor. Mrs. Okafor frowned. She left."
    review = updated(with_settings(old, settings), "\n\n".join(new))[0]
    for selector in ("rules", "ranker"):
        review = with_settings(review, replace(review.result.settings, selector=selector))
    settings = review.result.settings
    names = {character.id: character.names[0] for character in review.result.reading.cast}
    assert [names[c.id] for c in settings.characters if c.pronouns == "they"] == ["Joan"]
    assert [(names[a], names[b]) for a, b in settings.merges] == [("Clara", "Alice")]


def test_a_flag_that_speaks_for_the_whole_book_is_not_repeated():
    old, new = book(), book()
    old[1] = new[1] = new[100] = "I waited until Mom came."
    reading = updated(reviewed(old), "\n\n".join(new))[0].result.reading
    assert sum("Mom" in flag.reason for flag in reading.flags) == 1
