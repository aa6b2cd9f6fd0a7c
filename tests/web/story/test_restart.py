"""A story that is reopened in a new process is worked on at once, with no model library."""

import subprocess
import sys

import pytest

from pov_assistant import rewrite
from pov_assistant.history.database import Database
from pov_assistant.history.stories import Stories
from pov_assistant.manuscripts import read_manuscript
from pov_assistant.review.state import Review

OVERRIDE = """
import sys
from pov_assistant.history.database import Database
from pov_assistant.history.stories import Stories
from pov_assistant.records import Span
from pov_assistant.web.story.choosing import Choosing
from pov_assistant.web.story.navigation import Cursor

with Database() as database:
    stories = Stories(database)
    story = stories.open({id!r})
    Choosing(stories).choose(Cursor(story.id, story.version, selected=Span(0, 1)), "Quinn")
    print(stories.open(story.id).review.result.text, set(sys.modules) & {{"torch", "spacy"}})
"""


@pytest.mark.models
@pytest.mark.parametrize(("to_tense", "verb"), [(None, "walks"), ("past", "walked")])
def test_the_first_override_loads_neither_torch_nor_spacy(to_tense, verb):
    text = "I walk home."
    result = rewrite(text, name="Mara Quinn", pronouns="she", to_tense=to_tense)
    with Database() as database:
        review = Review.of(read_manuscript(text.encode(), "a.txt"), result)
        story = Stories(database).create("A story", review)
    said = subprocess.check_output([sys.executable, "-c", OVERRIDE.format(id=story.id)], text=True)
    assert said.strip() == f"Quinn {verb} home. set()"
