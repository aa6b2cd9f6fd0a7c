"""Files of a Hugging Face model: from the cache if they are there, else fetched with progress."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache
from huggingface_hub.errors import (
    RemoteEntryNotFoundError,
    RepositoryNotFoundError,
    RevisionNotFoundError,
)
from tqdm import tqdm

from pov_assistant.errors import ModelError
from pov_assistant.runtime.progress import Progress, silent

_MEGABYTE = 1_000_000
_downloading = threading.Lock()


@dataclass(frozen=True, slots=True)
class Backbone:
    name: str
    """A name on the Hugging Face Hub, or a folder."""
    revision: str
    """A commit hash, so that trained heads always meet the weights they were trained on."""
    # All are required: given a half-filled cache, transformers builds an empty tokenizer.
    files: tuple[str, ...] = (
        "config.json",
        "tokenizer.json",
        "tokenizer_config.json",
        "model.safetensors",
    )


def fetch(backbone: Backbone, progress: Progress = silent) -> Path:
    """Return the folder that holds the backbone's files. A cached file costs no network call."""
    folder = Path(backbone.name)
    if folder.is_dir():
        for file in backbone.files:
            if not (folder / file).is_file():
                raise ModelError(f"{folder / file} is missing: give a complete model folder.")
        return folder
    paths = [_fetch_file(backbone, file, progress) for file in backbone.files]
    return paths[0].parent


def fetch_newest(name: str, weights: Sequence[str], progress: Progress) -> Path:
    """The folder of a model whose files are not known beforehand.

    It gets the model's settings and vocabulary, and the first of `weights` that the model has.
    Once it is on this computer, no newer one is looked for.
    """
    with _asking_for(name, f"model {name}"):
        for file in weights:
            if isinstance(cached := try_to_load_from_cache(name, file), str):
                return Path(cached).parent
    from huggingface_hub import model_info  # Slow to import, and seldom needed.

    progress(f"Looking for {name}", 0, 0)
    with _asking_for(name, f"model {name}"):
        listed = model_info(name, timeout=constants.HF_HUB_DOWNLOAD_TIMEOUT).siblings or ()
    files = [entry.rfilename for entry in listed if "/" not in entry.rfilename]
    if (largest := next((file for file in weights if file in files), None)) is None:
        raise ModelError(f"The model {name} has no {' or '.join(weights)}: check the name.")
    # The small files come first, so that weights in the cache mean a whole model.
    for file in files:
        if file.endswith((".json", ".txt", ".model")):
            progress(f"Downloading {name}", 0, 0)
            _download(name, "main", file, progress)
    return _download(name, "main", largest, progress).parent


def is_cached(backbone: Backbone) -> bool:
    """Whether all of a model from the Hub is on this computer. This looks only on the disk."""
    name, revision = backbone.name, backbone.revision
    files = (try_to_load_from_cache(name, file, revision=revision) for file in backbone.files)
    return all(isinstance(file, str) for file in files)


class _CancelledError(BaseException):
    """Carries an exception of the progress callback past the handlers of network errors."""


def _fetch_file(backbone: Backbone, file: str, progress: Progress) -> Path:
    name, revision = backbone.name, backbone.revision
    with _asking_for(name, f"{file} for the model {name} at revision {revision}"):
        cached = try_to_load_from_cache(name, file, revision=revision)
    return Path(cached) if isinstance(cached, str) else _download(name, revision, file, progress)


def _download(name: str, revision: str, file: str, progress: Progress) -> Path:
    with _asking_for(name, f"{file} for the model {name} at revision {revision}"), _without_xet():
        return Path(hf_hub_download(name, file, revision=revision, tqdm_class=_bar(name, progress)))


@contextmanager
def _asking_for(name: str, wanted: str) -> Iterator[None]:
    """Word the hub's errors for a writer."""
    try:
        yield
    except _CancelledError as cancelled:
        raise cancelled.args[0] from None
    except (RepositoryNotFoundError, RevisionNotFoundError, RemoteEntryNotFoundError) as error:
        raise ModelError(
            f"Hugging Face has no {wanted}: check the name, or give a folder."
        ) from error
    except Exception as error:  # The hub's HTTP client and its transfer library share no base.
        raise ModelError(
            f"The model {name} could not be downloaded ({type(error).__name__}): check the "
            "internet connection and free disk space and try again, as it is needed only once."
        ) from error


@contextmanager
def _without_xet() -> Iterator[None]:
    """Xet, the hub's default transfer, swallows what a progress bar raises and cannot be stopped.

    The hub reads HF_HUB_DISABLE_XET when it is imported, and has no argument for it.
    """
    with _downloading:
        before, constants.HF_HUB_DISABLE_XET = constants.HF_HUB_DISABLE_XET, True
        try:
            yield
        finally:
            constants.HF_HUB_DISABLE_XET = before


def _bar(name: str, progress: Progress) -> type[tqdm]:
    """The hub reports only to a tqdm class, so make one that draws nothing."""

    class Bar(tqdm):
        most = 0  # A transfer that is taken up again may start from nothing.

        def __init__(self, *, total: int | None = None, initial: int = 0, **_: Any) -> None:
            super().__init__(total=total, initial=initial, disable=True)

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            size = round((self.total or 0) / _MEGABYTE)
            if not size:
                return
            Bar.most = max(Bar.most, min(round(self.n / _MEGABYTE), size))
            try:
                progress(f"Downloading {name} ({size:,} MB)", Bar.most, size)
            except Exception as error:
                raise _CancelledError(error) from error

    return Bar
