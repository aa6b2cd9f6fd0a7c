"""Downloads by the hub's own client, from a small hub on this machine that offers Xet."""

import hashlib
import http.server
import json
import threading
from functools import partial

import pytest
from huggingface_hub import HfApi, constants

from pov_assistant import ModelError, rewrite
from pov_assistant.runtime import downloads, silent
from pov_assistant.runtime.downloads import Backbone, fetch, fetch_newest

MODEL = Backbone("nobody/something", "1" * 40, ("model.safetensors",))
SIZE = 4_000_000


class Hub(http.server.BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.asked.append(self.path)
        file = self.path.rpartition("/")[2]
        self.send_response(200 if file in self.server.files else 404)
        self.send_header("Content-Length", 2 if file.endswith(".json") else SIZE)
        self.send_header("ETag", f'"{hashlib.sha256(file.encode()).hexdigest()}"')
        self.send_header("X-Repo-Commit", MODEL.revision)
        self.send_header("X-Xet-Hash", "2" * 64)
        self.send_header("X-Xet-Refresh-Route", f"http://{self.headers['Host']}/xet-token")
        self.end_headers()

    def do_GET(self):
        if self.path == f"/api/models/{MODEL.name}":
            self.send_response(200)
            self.end_headers()
            files = [{"rfilename": file} for file in self.server.files]
            self.wfile.write(json.dumps({"id": MODEL.name, "siblings": files}).encode())
            return
        self.do_HEAD()
        self.wfile.write(b"{}" if self.path.endswith(".json") else bytes(self.server.sizes.pop(0)))

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with http.server.HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.sizes, server.files, server.asked = [SIZE], MODEL.files, []
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        here = {"endpoint": f"http://127.0.0.1:{server.server_port}", "cache_dir": tmp_path}
        download = partial(downloads.hf_hub_download, token=False, **here)
        monkeypatch.setattr(downloads, "hf_hub_download", download)
        monkeypatch.setattr(
            "huggingface_hub.model_info", HfApi(here["endpoint"], token=False).model_info
        )
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_XET", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "DOWNLOAD_CHUNK_SIZE", 1_000_000)
        yield server
        server.shutdown()


def test_cancel_stops_a_download_that_the_hub_offers_over_xet(hub, tmp_path):
    steps = []

    def cancel(step, done, total):
        steps.append(done)
        raise TimeoutError

    with pytest.raises(TimeoutError):
        fetch(MODEL, cancel)
    assert steps == [1]
    assert not list(tmp_path.rglob("model.safetensors"))
    assert constants.HF_HUB_DISABLE_XET is False


def test_progress_never_runs_backwards_when_a_transfer_starts_again(hub):
    hub.sizes, steps = [3_000_000, SIZE], []
    folder = fetch(MODEL, lambda step, done, total: steps.append(done))
    assert (folder / "model.safetensors").stat().st_size == SIZE
    assert steps == sorted(steps) and steps[-1] == 4


def test_the_download_of_a_coreference_model_shows_progress_and_can_be_cancelled(hub, tmp_path):
    hub.files = ("model.safetensors", "config.json")

    def cancel(step, done, total):
        if (step, done, total) == ("Downloading nobody/something (4 MB)", 1, 4):
            raise TimeoutError

    with pytest.raises(TimeoutError):
        rewrite("I wait.", name="Mara", pronouns="she", coref_model=MODEL.name, progress=cancel)
    assert not list(tmp_path.rglob("model.safetensors"))


def test_a_model_of_unknown_files_is_fetched_once_with_one_set_of_weights(hub):
    hub.files = ("README.md", "b.bin", "c.bin", "config.json", "onnx/config.json")
    folder = fetch_newest(MODEL.name, ("a.bin", "b.bin", "c.bin"), silent)
    assert sorted(file.name for file in folder.iterdir()) == ["b.bin", "config.json"]
    hub.asked.clear()
    assert fetch_newest(MODEL.name, ("a.bin", "b.bin"), None) == folder
    assert not hub.asked


def test_a_model_without_weights_is_refused_before_anything_is_fetched(hub):
    with pytest.raises(ModelError, match=r"has no a\.bin or b\.bin"):
        fetch_newest(MODEL.name, ("a.bin", "b.bin"), silent)
    assert not hub.asked
