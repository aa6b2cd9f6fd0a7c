import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def history_home(tmp_path, monkeypatch):
    """Keep every test away from the user's own history."""
    home = tmp_path / "home"
    monkeypatch.setenv("POV_ASSISTANT_HOME", str(home))
    return home
