import functools
import http.server
import socket
import threading

import pytest

from pov_assistant import ModelError
from pov_assistant.runtime import conda, spacy_model


@pytest.fixture
def channel(tmp_path, monkeypatch):
    """Point the download at a port of this machine, with an empty cache."""

    def point_at(port):
        monkeypatch.setattr(conda, "address_of", lambda _: f"http://127.0.0.1:{port}/model.conda")

    monkeypatch.setattr(spacy_model, "spacy_folder", lambda: tmp_path / "cache/model")
    return point_at


@pytest.fixture
def wrong_archive(tmp_path, channel):
    (tmp_path / "model.conda").write_bytes(b"not the model")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        channel(server.server_port)
        yield
        server.shutdown()


def test_no_network_is_one_sentence(tmp_path, channel):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        channel(unanswered.getsockname()[1])
        with pytest.raises(ModelError, match="connect to the internet"):
            spacy_model.fetch_spacy()
    assert not (tmp_path / "cache/model").exists()


def test_a_wrong_checksum_leaves_nothing_behind(tmp_path, wrong_archive):
    seen = []
    with pytest.raises(ModelError, match="damaged on its way"):
        spacy_model.fetch_spacy(lambda step, done, total: seen.append(done))
    assert seen[-1] == len(b"not the model")
    assert not (tmp_path / "cache/model").exists()


def test_a_download_can_be_cancelled(wrong_archive):
    def cancel(step, done, total):
        if done:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        spacy_model.fetch_spacy(cancel)


@pytest.fixture
def silent_server(channel):
    with socket.create_server(("127.0.0.1", 0)) as listening:
        channel(listening.getsockname()[1])
        yield


def test_a_stalled_download_is_given_up(silent_server, monkeypatch):
    monkeypatch.setattr(conda, "LONGEST_SILENCE", 0.2)
    with pytest.raises(ModelError, match="stood still"):
        spacy_model.fetch_spacy()


def test_a_stalled_download_can_be_cancelled(silent_server):
    def cancel(step, done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        spacy_model.fetch_spacy(cancel)


def test_a_cached_model_needs_no_network(tmp_path, channel):
    (tmp_path / "cache/model").mkdir(parents=True)
    channel(None)
    assert spacy_model.fetch_spacy() == tmp_path / "cache/model"


def test_a_damaged_model_is_named(tmp_path, channel, monkeypatch):
    (tmp_path / "cache/model").mkdir(parents=True)
    monkeypatch.setattr(spacy_model, "_loaded", [])
    with pytest.raises(ModelError, match="delete that folder"):
        spacy_model.load_spacy()
