import pytest
from pov_assistant.reading.cast.spoken import find_spoken

from pov_assistant.reading.layout import lay_out


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"Where is Mrs. Okafor?" I asked Tom.', ["Mrs. Okafor"]),
        ('"Tell Ysolde I saw her," he said.', ["Ysolde", "her"]),
        ('"Ask your old mother. Then ask Joan. Ruth knows."', ["your old mother", "Joan", "Ruth"]),
        ('"The train leaves on Monday."', []),
    ],
)
def test_people_in_speech(text, expected):
    found = find_spoken(text, lay_out(text), {"ysolde"})
    assert [text[mention.start : mention.end] for mention in found] == expected
