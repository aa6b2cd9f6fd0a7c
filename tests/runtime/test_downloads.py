"""Downloads by the hub's own client, from a small hub on this machine that offers Xet."""

import http.server
import threading
from functools import partial

import pytest
from huggingface_hub import constants

from pov_assistant.runtime import downloads
from pov_assistant.runtime.downloads import Backbone, fetch

MODEL = Backbone("nobody/something", "1" * 40, ("model.safetensors",))
SIZE = 4_000_000


class Hub(http.server.BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.send_response(200 if self.path.endswith(MODEL.files) else 404)
        self.send_header("Content-Length", SIZE)
        self.send_header("ETag", '"abc"')
        self.send_header("X-Repo-Commit", MODEL.revision)
        self.send_header("X-Xet-Hash", "2" * 64)
        self.send_header("X-Xet-Refresh-Route", f"http://{self.headers['Host']}/xet-token")
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(bytes(self.server.sizes.pop(0)))

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with http.server.HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.sizes = [SIZE]
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        here = {"endpoint": f"http://127.0.0.1:{server.server_port}", "cache_dir": tmp_path}
        download = partial(downloads.hf_hub_download, token=False, **here)
        monkeypatch.setattr(downloads, "hf_hub_download", download)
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
