import pytest

from pov_assistant import pipeline
from pov_assistant.history.database import Database
from pov_assistant.history.stories import Stories
from pov_assistant.manuscripts import read_manuscript
from pov_assistant.records import Narrator, Settings
from pov_assistant.review.state import Review


@pytest.fixture
def review_of():
    def make(text, name="Rowan", pronouns="they", selector="rules"):
        result = pipeline.run(text, Settings(narrator=Narrator(name, pronouns), selector=selector))
        return Review.of(read_manuscript(text.encode(), "story.txt"), result)

    return make


@pytest.fixture
def saved(review_of):
    """Puts a story into an app's history, and gives its id."""

    def save(app, text, title="A story", **narrator):
        with Database(app.home / "history.sqlite3") as database:
            return Stories(database).create(title, review_of(text, **narrator)).id

    return save


@pytest.fixture
def open_story(app, page, saved):
    """Shows a new story on the review page, and gives its id."""

    def show(text, **options):
        id = saved(app, text, **options)
        page.goto(f"/#rewrite?id={id}")
        page.locator(".retold").first.wait_for()
        return id

    return show
