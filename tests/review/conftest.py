import pytest

from pov_assistant import pipeline
from pov_assistant.manuscripts import read_manuscript
from pov_assistant.records import Narrator, Settings
from pov_assistant.review.state import Review


@pytest.fixture
def review_of():
    def make(text, **settings):
        settings = {"narrator": Narrator("Mara Quinn", "she"), "selector": "rules", **settings}
        is_word = isinstance(text, bytes)
        manuscript = read_manuscript(*((text, "a.docx") if is_word else (text.encode(), "a.txt")))
        result = pipeline.run(manuscript.text, Settings(**settings), marks=manuscript.marks)
        return Review.of(manuscript, result)

    return make
