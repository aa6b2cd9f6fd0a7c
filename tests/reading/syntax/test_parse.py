"""The `rules` selector's reading, which has no encoder."""

import pytest

pytestmark = pytest.mark.models


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I get up, stretch and yawn.", "Mara gets up, stretches and yawns."),
        ("I have to stop and think.", "Mara has to stop and think."),
        ("Have I lost it?", "Has Mara lost it?"),
        ("Im late and I dont care.", "Mara's late and she doesn't care."),
        ("The bell rang. I put the book down.", "The bell rang. Mara put the book down."),
        ("World War I ended in the old salt mine.", "World War I ended in the old salt mine."),
        ("Ruth looked at me. I looked back.", "Ruth looked at Mara. Mara looked back."),
    ],
)
def test_plain_sentences_are_retold(retell, text, expected):
    assert retell(text) == expected
