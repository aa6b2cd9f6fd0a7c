import io
from dataclasses import replace

import docx
import pytest

from pov_assistant import Choice, pipeline, revise
from pov_assistant.manuscripts import export, read_manuscript
from pov_assistant.reading.mentions.stranded import thought_flags
from pov_assistant.records import Likely, Narrator, Settings, Span
from tests.manuscripts.samples import p, word_file

pytestmark = pytest.mark.models

THOUGHT = "What am I going to do?"
TEXT = f"I stared at the bill. {THOUGHT} The waiter came."
FILES = {"a.md": TEXT.encode(), "a.docx": word_file(p(TEXT))}


def retold(name, thoughts, chance=0.97):
    """With the thought given, so that the test holds whatever the model finds."""
    manuscript = read_manuscript(FILES[name], name)
    settings = Settings(narrator=Narrator("Mara", "she"), selector="rules")
    result = pipeline.run(manuscript.text, settings, marks=manuscript.marks)
    start = manuscript.text.index(THOUGHT)
    reading = replace(result.reading, thoughts=(Likely(start, start + len(THOUGHT), chance),))
    reading = replace(reading, flags=tuple(thought_flags(reading)))
    settings = replace(settings, thoughts=thoughts)
    return manuscript, pipeline.with_settings(replace(result, reading=reading), settings)


@pytest.mark.parametrize(
    ("thoughts", "expected"),
    [("keep", THOUGHT), ("italics", f"*{THOUGHT}*"), ("retell", "What is she going to do?")],
)
def test_what_becomes_of_a_thought(thoughts, expected):
    text = retold("a.md", thoughts)[1].text
    assert text == f"Mara stared at the bill. {expected} The waiter came."


@pytest.mark.parametrize("tracked", [True, False])
@pytest.mark.parametrize("name", FILES)
def test_word_gets_real_italics(name, tracked):
    data = export(*retold(name, "italics"), "docx", tracked=tracked)
    (paragraph,) = docx.Document(io.BytesIO(data)).paragraphs
    assert "".join(run.text for run in paragraph.runs if run.italic) == THOUGHT
    assert "*" not in paragraph._p.xml
    assert ("w:rPrChange" in paragraph._p.xml) == tracked


def test_a_word_file_as_markdown_gets_asterisks():
    assert f" *{THOUGHT}* " in export(*retold("a.docx", "italics"), "markdown").decode()


def test_unsure_italics_are_flagged_and_can_be_declined():
    _, result = retold("a.md", "italics", chance=0.6)
    (flag,) = (flag for flag in result.flags if flag.kind == "thought")
    assert "*" not in revise(result, Choice(flag.start, flag.end)).text


def test_a_kept_thought_is_flagged_until_it_is_given_to_the_narration():
    _, kept = retold("a.md", "keep")
    (flag,) = (flag for flag in kept.flags if flag.kind == "thought")
    assert TEXT[flag.start : flag.end] == THOUGHT
    told = pipeline.with_settings(
        kept, replace(kept.settings, narrated=(Span(flag.start, flag.end),))
    )
    assert " I " not in told.text
    assert "thought" not in {flag.kind for flag in told.flags}


def test_an_aside_is_flagged():
    text = "I sold the farm. You have to understand that nobody had money in those days."
    result = pipeline.run(text, Settings(narrator=Narrator("Mara", "she"), thoroughness="careful"))
    assert "aside" in {flag.kind for flag in result.flags}
