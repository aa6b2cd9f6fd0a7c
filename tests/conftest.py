from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import settings

from pov_assistant import rewrite
from pov_assistant.pipeline import offered_again
from pov_assistant.records import Span

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def history_home(tmp_path, monkeypatch):
    """Keep every test away from the user's own history."""
    home = tmp_path / "home"
    monkeypatch.setenv("POV_ASSISTANT_HOME", str(home))
    return home


@pytest.fixture(autouse=True)
def stays_on_the_gpu(request, caplog):
    """A GPU test in which the CPU took over would compare the CPU with itself."""
    yield
    if request.node.get_closest_marker("gpu"):
        logged = caplog.get_records("call")
        assert [r.message for r in logged if r.name == "pov_assistant.runtime.device"] == []


@pytest.fixture
def retell():
    """The text that the rules selector gives, with Mara as the narrator unless told otherwise."""

    def retell(text, name="Mara", pronouns="she", **options):
        return rewrite(text, name=name, pronouns=pronouns, **{"selector": "rules", **options}).text

    return retell


@pytest.fixture
def reread():
    """The same with the trained reader, whose words are judged apart from the ranker's names."""

    def reread(text, name="Mara", pronouns="she", **options):
        result = rewrite(text, name=name, pronouns=pronouns, thoughts="retell", **options)
        plain = replace(result, settings=replace(result.settings, selector="rules"))
        return offered_again(plain, [Span(0, len(text))]).text

    return reread


def pytest_collection_modifyitems(items):
    """A sentence that the shipped weights get wrong keeps its right value, and is listed."""
    misses = set(Path(__file__).with_name("known_misses.txt").read_text("utf-8").splitlines())
    for item in items:
        if item.nodeid in misses:
            item.add_marker(pytest.mark.xfail(reason="a known miss"))
