from dataclasses import replace

import pytest

from pov_assistant import pipeline
from pov_assistant.records import Flag
from pov_assistant.records.settings import LEAST_RISKS
from pov_assistant.review import book
from pov_assistant.review.choices import with_choice
from pov_assistant.review.corrections import with_settings

pytestmark = pytest.mark.models


def changed(review, **settings):
    return with_settings(review, replace(review.result.settings, **settings))


def test_each_step_shows_every_doubt_that_reaches_it_however_many(review_of):
    review = review_of("I sat. " + "Rain fell. " * 30)
    risks = [bar + 0.01 for bar in LEAST_RISKS.values() for _ in range(10)]
    flags = [Flag(7 + 11 * n, 11 + 11 * n, "", "", risk, "aside") for n, risk in enumerate(risks)]
    reading = replace(review.result.reading, flags=tuple(flags))
    review = review.with_result(replace(review.result, reading=reading))
    assert book.left_by_step(review) == {"quick": 10, "usual": 20, "careful": 30}
    careful = pipeline.with_thoroughness(review.result, "careful")
    assert (len(careful.flags), book.step_of(careful)) == (30, "careful")
    assert book.step_of(replace(careful, least_risk=0.61)) is None


def test_relatives_are_counted_in_the_narration(review_of):
    review = review_of('"Dad!" I called Mom. Mom sighed. Then Gran came, and my mom left.')
    assert book.relatives(changed(review, kin=(("Gran", "Edith"),)).result) == [
        book.Relative("Mom", 2, None, "mother"),
        book.Relative("Gran", 1, "Edith", "grandmother"),
    ]


def test_a_pronoun_is_named_as_the_relative_now_is(review_of):
    review = review_of(
        "Mom came in. I sat. She frowned.", selector="ranker", kin=(("Mom", "Ellen"),)
    )
    offered = [candidate.text for candidate in review.result.slots[-1].candidates]
    assert sorted(offered) == ["Ellen", "She"]


def test_a_barred_description_stands_for_nobody(review_of):
    review = review_of("I was a doctor. The nurse came in. I sat. She frowned.", selector="ranker")
    found = {(each.person, each.words) for each in book.descriptions(review.result)}
    assert found == {("Mara Quinn", "the doctor"), ("the nurse", "the nurse")}
    barred = changed(review, barred_descriptions=("The Doctor", "the nurse"))
    assert book.descriptions(barred.result) == []
    assert barred.result.text.endswith("She frowned.")


def test_another_rate_is_offered_once_the_writer_keeps_choosing_names(review_of):
    review = review_of("I put my hat on my head, my coat on my back, my keys in my bag.")
    offers = []
    for slot in review.result.slots[1:6]:
        review = with_choice(review, slot.choice("Mara's"))
        offers.append(book.rate_offer(review.result))
    assert offers == [None] * 4 + [book.RateOffer("more", True, 5)]
    assert book.rate_offer(changed(review, name_rate="more").result) is None
