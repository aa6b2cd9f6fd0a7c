import pytest

from pov_assistant.reading.narration import read_narration

pytestmark = pytest.mark.models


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
    found = read_narration(text).spoken
    assert [text[mention.start : mention.end] for mention in found] == expected
