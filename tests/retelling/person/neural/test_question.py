import pytest

from pov_assistant import Choice, revise, rewrite
from pov_assistant.retelling.cast import CorrectedCast
from pov_assistant.retelling.person.candidates import narrator_options
from pov_assistant.retelling.person.context import Context
from pov_assistant.retelling.person.neural.question import ask

pytestmark = pytest.mark.models

MARKS = {"focus": "[{}]", "rival": "<{}>", "bystander": "({})", "paragraph": "¶", "text": "{}"}


def asked(text, *, left=30, right=30, first=None, pronouns="she"):
    """About the mention after the "|"."""
    result = rewrite(text.replace("|", ""), name="Mara Quinn", pronouns=pronouns, selector="rules")
    if first:
        result = revise(result, Choice(0, 1, first))
    reading, settings = result.reading, result.settings
    index = next(at for at, m in enumerate(reading.mentions) if m.start == text.index("|"))
    slots = {slot.start: slot for slot in result.slots}
    context = Context(reading, index, settings.narrator, CorrectedCast(reading, settings), slots)
    return ask(context, narrator_options(context, "'"), left, right)


def shown(question):
    sides = (question.left, question.right)
    return " | ".join(" ".join(MARKS[p.role].format(p.text or "?") for p in side) for side in sides)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "I met Ruth. |I told her my plan, and Tom left.",
            "[Mara Quinn] met <Ruth> . | told <?> [?] plan, and (Tom) left.",
        ),
        ("I wait.\n\n|I'm cold and we go in.", "[Mara Quinn] waits. ¶ | is cold and (they) go in."),
        ("I sat.\n\n* * *\n\nThen |I stood.\n\n* * *\n\nI ran.", "* * * ¶ Then | stood."),
        ('"I see," |I said.', '"I see," | said.'),
    ],
)
def test_earlier_mentions_are_as_chosen_and_later_ones_hidden(text, expected):
    assert shown(asked(text)) == expected


def test_singular_they_is_shown_in_words_that_agree_with_the_verbs():
    question = asked("I sat. I was cold. |I was tired.", pronouns="they")
    assert shown(question) == "[Mara Quinn] sat. [She] was cold. | was tired."
    assert question.candidates[:2] == ("She", "Mara")


def test_the_window_is_counted_in_words():
    assert shown(asked("One day very late |I sat down at last.", left=2, right=2)) == (
        "very late | sat down"
    )


def test_a_text_without_spaces_gives_a_short_window():
    assert len(shown(asked(f"I sat. {'ha-' * 3000} then |I left {'ho-' * 3000}."))) < 800


def test_the_features_follow_the_writers_choice():
    question = asked("I sat. Then |I stood.", first="Quinn")
    was_last = [c for c, f in zip(question.candidates, question.features, strict=True) if f[5]]
    assert was_last == ["Quinn"]
