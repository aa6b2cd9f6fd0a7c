from dataclasses import replace

import pytest

from pov_assistant import InputError
from pov_assistant.manuscripts import read_manuscript
from pov_assistant.records import Choice, Narrator, Span
from pov_assistant.review.choices import slot_at, with_choice
from pov_assistant.review.corrections import with_settings
from pov_assistant.review.redrafting import redraft
from pov_assistant.review.who import Who, keeping_person, with_person
from pov_assistant.runtime import silent

pytestmark = pytest.mark.models

STORY = """\
Anna locked the shop and went home. Tom was already asleep.

Ruth was in the kitchen. I sat down. She poured the tea. I watched her hands. She said nothing.

* * *

Edith phoned in the morning. She wanted the car."""


def at(words, text=STORY):
    start = text.index(words)
    return Span(start, start + len(words.split()[0]))


RUN = [at("She poured"), at("her hands"), at("She said")]


@pytest.fixture
def review(review_of):
    return review_of(STORY, selector="ranker")


def id_of(review, name):
    return next(c.id for c in review.result.reading.cast if name in c.names)


def meant(review, spans=RUN):
    who = Who(review.result)
    return [who.meant(who.pronoun_at(span))[0].names[0] for span in spans]


def test_everyone_in_the_scene_who_fits_is_offered(review):
    who = Who(review.result)
    assert [c.names[0] for c in who.present(who.pronoun_at(RUN[0]))] == ["Ruth", "Anna"]


def test_one_answer_holds_for_the_run_and_names_are_placed_anew(review):
    answered = with_person(review, RUN[1], id_of(review, "Anna"))
    assert meant(answered) == ["Anna"] * 3
    assert meant(answered, [at("She wanted")]) == ["Edith"]
    assert "Anna poured the tea" in answered.result.text
    assert "Ruth poured" not in answered.result.text
    assert not {"who-is-meant", "right-person"} & {
        flag.kind for flag in answered.result.flags if RUN[0].start <= flag.start <= RUN[2].start
    }


def test_one_pronoun_can_be_taken_out_of_its_run(review):
    split = with_person(review, RUN[2], id_of(review, "Anna"), alone=True)
    again = with_person(split, RUN[0], id_of(review, "Edith"))
    assert meant(again) == ["Edith", "Edith", "Anna"]


def test_an_answer_keeps_the_writers_words_but_not_another_name(review):
    review = with_choice(review, Choice(RUN[0].start, RUN[0].end, "The cook"))
    review = with_choice(review, slot_at(review.result, RUN[1]).choice("Ruth's"))
    text = with_person(review, RUN[2], id_of(review, "Anna")).result.text
    assert "The cook poured" in text
    assert "Ruth's hands" not in text


def test_words_chosen_later_keep_the_answer(review):
    review = with_person(review, RUN[0], id_of(review, "Anna"))
    first, second, _ = review.result.choices
    review = with_choice(review, keeping_person(Choice(first.start, first.end), first))
    review = with_choice(review, slot_at(review.result, second).choice("her"))
    assert meant(review) == ["Anna"] * 3
    assert "She poured" in review.result.text


def test_someone_new_joins_the_cast(review):
    answered = with_person(review, RUN[0], " Old  Peg ")
    assert meant(answered) == ["Old Peg"] * 3
    assert "Old Peg poured" in answered.result.text


def test_an_answer_outlives_a_rename_and_a_new_draft(review):
    review = with_person(review, RUN[0], id_of(review, "Anna"))
    review = with_settings(review, replace(review.result.settings, narrator=Narrator("Jo", "she")))
    draft = "It rained.\n\n" + STORY
    review = redraft(review, read_manuscript(draft.encode(), "a.txt"), silent)
    assert (meant(review, [at("She said", draft)]), review.lost) == (["Anna"], ())


@pytest.mark.parametrize(
    ("span", "person", "message"),
    [(at("I sat"), 0, "No pronoun"), (RUN[0], 99, "no longer in the cast"), (RUN[0], " ", "type")],
)
def test_a_bad_answer_is_refused(review, span, person, message):
    with pytest.raises(InputError, match=message):
        with_person(review, span, person)


def test_from_the_third_person_the_viewpoint_character_is_offered_first(review_of):
    text = "Mara came in. Ruth was in the kitchen. She poured the tea."
    review, she = review_of(text, selector="ranker", person=3, to_person=1), at("She poured", text)
    who = Who(review.result)
    mara, ruth = who.present(who.pronoun_at(she))
    assert (mara.names[0], ruth.names[0]) == ("Mara", "Ruth")
    for person, expected in ((mara, "I poured"), (ruth, "She poured")):
        review = with_person(review, she, person.id)
        assert expected in review.result.text
        assert meant(review, [she]) == [person.names[0]]
