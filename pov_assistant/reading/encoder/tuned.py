"""distilroberta with its trained changes merged in, run in full or in eight bits."""

import json
import logging
import tempfile
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from torch import Tensor, nn
from torch.nn.functional import layer_norm

from pov_assistant.reading.encoder.tokens import Window
from pov_assistant.runtime.batches import pad
from pov_assistant.runtime.sessions import session_of

_log = logging.getLogger(__name__)


def merged_backbone(folder: Path, trained: Mapping[str, Tensor]) -> Any:
    """A linear map gains up @ down. Biases and norms are replaced."""
    from pov_assistant.runtime.backbones import read_encoder

    backbone = read_encoder(folder)
    own = dict(backbone.named_parameters())
    for name, tensor in trained.items():
        module, _, part = name.rpartition(".")
        if part == "up":
            own[f"{module}.weight"].addmm_(tensor, trained[f"{module}.down"])
        elif part != "down":
            own[name].copy_(tensor)
    return backbone


class ExactEncoder(nn.Module):
    """What a GPU runs."""

    def __init__(self, backbone: Any, marks: Tensor) -> None:
        super().__init__()
        self.backbone, self.marks = backbone, nn.Embedding.from_pretrained(marks.clone())

    def read(self, windows: Sequence[Window], device: torch.device) -> list[Tensor]:
        """For each window, the states of its own words, on the CPU."""
        ids, mask = pad([window.ids for window in windows], 0, device)
        marks, _ = pad([window.marks for window in windows], 0, device)
        x = self.backbone.embeddings(input_ids=ids) + self.marks(marks)
        states = self.backbone.encoder(x, attention_mask=mask.bool()[:, None, None])[0]
        return [row[w.places].float().cpu() for w, row in zip(windows, states, strict=True)]


class EightBitEncoder:
    """What a CPU runs. Once its graph is on disk, it starts without importing transformers."""

    def __init__(
        self,
        folder: Path,
        trained: Mapping[str, Tensor],
        marks: Tensor,
        sample: list[int],
        kept: Path,
    ) -> None:
        """`kept` is where the graph is kept between runs."""
        self._marks, self._config = marks, json.loads((folder / "config.json").read_bytes())
        self._session = _kept_session(kept)
        if self._session is None:
            from pov_assistant.runtime.int8 import build_graph

            layers = (self._config["num_hidden_layers"],)
            graph = build_graph(merged_backbone(folder, trained), layers, False, sample)
            _keep(graph, kept)
            self._session = session_of(graph)
        with safe_open(folder / "model.safetensors", "pt") as file:
            names = (name for name in file.keys() if ".embeddings." in name)  # noqa: SIM118
            self._tables = {name.split(".embeddings.")[1]: file.get_tensor(name) for name in names}

    def read(self, windows: Sequence[Window]) -> list[Tensor]:
        feeds = [{"x": self._embedded(window).numpy()} for window in windows]
        with ThreadPoolExecutor(torch.get_num_threads()) as pool:
            results = pool.map(lambda feed: self._session.run(None, feed)[0], feeds)
            return [torch.from_numpy(x[w.places]) for w, x in zip(windows, results, strict=True)]

    def _embedded(self, window: Window) -> Tensor:
        tables, first = self._tables, self._config["pad_token_id"] + 1
        x = tables["word_embeddings.weight"][window.ids] + tables["token_type_embeddings.weight"][0]
        x += tables["position_embeddings.weight"][first : first + len(x)]
        norm = tables["LayerNorm.weight"], tables["LayerNorm.bias"], self._config["layer_norm_eps"]
        return layer_norm(x, x.shape[1:], *norm) + self._marks[window.marks]


def _kept_session(path: Path) -> Any:
    if not path.is_file():
        return None
    try:
        return session_of(path.read_bytes())
    except Exception as error:  # ONNX Runtime's errors share no base.
        _log.warning("%s is damaged, and is made again (%s).", path, type(error).__name__)
        return None


def _keep(graph: bytes, path: Path) -> None:
    """In place of any other weights' graph."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        for older in set(path.parent.glob("*.onnx")) - {path}:
            older.unlink(missing_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            (draft := Path(scratch, path.name)).write_bytes(graph)
            draft.replace(path)
    except OSError as error:
        _log.warning("%s could not be written, so the next start is slower too (%s).", path, error)
