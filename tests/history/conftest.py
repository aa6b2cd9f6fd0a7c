import pytest

from pov_assistant import pipeline
from pov_assistant.history.database import Database
from pov_assistant.history.stories import Stories
from pov_assistant.manuscripts import read_manuscript
from pov_assistant.records import Narrator, Settings
from pov_assistant.review.state import Review


@pytest.fixture
def database():
    with Database() as opened:
        yield opened


@pytest.fixture
def stories(database):
    return Stories(database)


@pytest.fixture
def review_of():
    def make(text, **settings):
        narrator = Narrator("Mara Quinn", "she")
        result = pipeline.run(text, Settings(narrator=narrator, selector="rules", **settings))
        return Review.of(read_manuscript(text.encode(), "story.txt"), result)

    return make
