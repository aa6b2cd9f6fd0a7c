import pytest
from hypothesis import settings

from pov_assistant import rewrite

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def history_home(tmp_path, monkeypatch):
    """Keep every test away from the user's own history."""
    home = tmp_path / "home"
    monkeypatch.setenv("POV_ASSISTANT_HOME", str(home))
    return home


@pytest.fixture
def retell():
    """The text that the rules selector gives, with Mara as the narrator unless told otherwise."""

    def retell(text, name="Mara", pronouns="she", **options):
        return rewrite(text, name=name, pronouns=pronouns, **{"selector": "rules", **options}).text

    return retell
