import doctest
import re
from pathlib import Path

import pytest

import pov_assistant

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.models
@pytest.mark.parametrize("page", ["library.md", "renaming.md", "person.md", "tense.md"])
def test_the_library_examples_run(page):
    failed, tried = doctest.testfile(str(ROOT / "docs" / page), False, encoding="utf-8")
    assert (failed, bool(tried)) == (0, True)


def test_the_public_surface_is_documented():
    page = (ROOT / "docs/library.md").read_text(encoding="utf-8")
    assert [name for name in pov_assistant.__all__ if name not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`]*`", "", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.models
def test_the_readme_shows_real_rewrites():
    settings = [
        {"name": "Mara", "pronouns": "she"},
        {"name": "Nora", "pronouns": "she", "person": 3, "to_person": 1},
        {"to_person": None, "to_tense": "past"},
        {"to_person": None, "renames": [pov_assistant.Rename("Helen", "Ellen")]},
    ]
    pairs = re.findall(r"\| ([^|]+) → ([^|]+) \|", PAGES[0].read_text(encoding="utf-8"))
    for (before, after), options in zip(pairs, settings, strict=True):
        assert pov_assistant.rewrite(before, **options).text == after.replace("*", "")
