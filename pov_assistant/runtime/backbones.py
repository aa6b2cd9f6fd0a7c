"""Pretrained encoders and tokenizers, loaded once a process."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import logging

from pov_assistant.errors import ModelError
from pov_assistant.runtime.downloads import Backbone, fetch
from pov_assistant.runtime.progress import Progress, silent

__all__ = [
    "Backbone",
    "count_layers",
    "load_encoder",
    "load_tokenizer",
    "read_encoder",
    "reading_model",
]

_loading = threading.RLock()


def load_tokenizer(backbone: Backbone, *, progress: Progress = silent) -> Any:
    with _loading:
        return _tokenizer(fetch(backbone, progress))


def load_encoder(
    backbone: Backbone, *, layers: int | None = None, progress: Progress = silent
) -> Any:
    """The frozen encoder that this process shares, or only its first `layers` layers."""
    with _loading:
        return _shared_encoder(fetch(backbone, progress), layers)


def count_layers(backbone: Backbone) -> int:
    folder = fetch(backbone)
    with reading_model(folder):
        return AutoConfig.from_pretrained(folder).num_hidden_layers


def read_encoder(folder: Path, layers: int | None = None) -> Any:
    """A frozen encoder of the caller's own, to be changed at will. It has no pooler."""
    options: dict[str, Any] = {} if layers is None else {"num_hidden_layers": layers}
    with reading_model(folder):
        model, report = AutoModel.from_pretrained(
            folder, dtype=torch.float32, output_loading_info=True, **options
        )
    missing = sorted(key for key in report["missing_keys"] if not key.startswith("pooler."))
    if missing:
        raise ModelError(f"The model in {folder} lacks {missing[0]}: download it again.")
    model.pooler = None
    return model.eval().requires_grad_(False)


_shared_encoder = cache(read_encoder)


@cache
def _tokenizer(folder: Path) -> Any:
    with reading_model(folder):
        return AutoTokenizer.from_pretrained(folder)


@contextmanager
def reading_model(folder: Path) -> Iterator[None]:
    """Keep transformers' load reports off the terminal, and word its errors for a writer."""
    with _loading:
        verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        try:
            yield
        except (OSError, ValueError, RuntimeError, SafetensorError) as error:
            raise ModelError(
                f"The model in {folder} is damaged or cut off: delete it and download it again."
            ) from error
        finally:
            logging.set_verbosity(verbosity)
            if bars:
                logging.enable_progress_bar()
