"""`download` and `doctor`, with the hub's cache moved and its network switched off."""

import pytest
from huggingface_hub import constants

from pov_assistant.reading.encoder.shipped import BACKBONE

pytestmark = pytest.mark.models


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    from pov_assistant.runtime.spacy_model import fetch_spacy

    fetch_spacy()
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    return tmp_path / "hub"


def test_after_a_download_everything_is_here_without_a_network(command, monkeypatch):
    assert command("download").code == 0
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert command("download").err.count("was already here") == 4
    report = command("doctor").out
    assert BACKBONE.name in report and "not downloaded" not in report


def test_a_download_without_a_network_says_so(command, empty_cache):
    outcome = command("download")
    assert outcome.code == 1
    assert BACKBONE.name in outcome.err.splitlines()[-1] and "internet" in outcome.err


def test_doctor_sees_half_a_model_as_none_and_makes_no_history(command, empty_cache, history_home):
    folder = (
        empty_cache / f"models--{BACKBONE.name.replace('/', '--')}/snapshots/{BACKBONE.revision}"
    )
    folder.mkdir(parents=True)
    (folder / "config.json").write_text("{}")
    report = command("doctor").out
    assert f"{BACKBONE.name}, for rewriting: not downloaded" in report
    assert "\n  torch 2." in report and "\nDevice\n" in report
    assert f"{history_home / 'history.sqlite3'}: not made yet" in report
    assert not history_home.exists()
