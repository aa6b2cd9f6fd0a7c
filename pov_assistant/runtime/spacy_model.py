"""spaCy's English pipeline: the installed one, or else a copy fetched once from conda-forge.

The pipeline is not on PyPI, so it cannot be a dependency.
"""

from __future__ import annotations

import asyncio
import hashlib
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_cache_path

from pov_assistant.errors import ModelError
from pov_assistant.runtime.progress import Progress, silent

if TYPE_CHECKING:
    from spacy.language import Language

NAME, VERSION = "en_core_web_md", "3.8.0"
FINGERPRINT = f"{NAME}@{VERSION}"
_ARCHIVE = f"noarch/spacy-model-{NAME}-{VERSION}-pyhd8ed1ab_0.conda"
_SHA256 = "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c"
_SIZE = 30_413_130
_UNUSED = ["lemmatizer", "senter", "strings"]
"""The strings are 709,000 spellings that are slow to load. Vectors are found by their hashes."""

_lock = threading.Lock()
_loaded: list[Language] = []


def spacy_folder() -> Path:
    """Where the pipeline is, or will be once it is fetched."""
    inner = f"{NAME}/{NAME}-{VERSION}"
    for installed in metadata.distributions(name=NAME):
        if installed.version == VERSION:
            return Path(str(installed.locate_file(inner)))
    return user_cache_path("pov-assistant", appauthor=False) / f"{NAME}-{VERSION}"


def load_spacy(progress: Progress = silent) -> Language:
    """The pipeline, loaded once a process."""
    with _lock:
        if not _loaded:
            folder = fetch_spacy(progress)
            progress("Loading the English grammar model", 0, 1)
            import spacy

            try:
                nlp = spacy.load(folder, exclude=_UNUSED)
            except (OSError, ValueError, EOFError) as error:
                raise ModelError(
                    f"The English grammar model in {folder} is damaged: "
                    "delete that folder and it will be fetched again."
                ) from error
            for label in chain(*nlp.pipe_labels.values()):
                nlp.vocab.strings.add(label)
            _loaded.append(nlp)
        return _loaded[0]


def fetch_spacy(progress: Progress = silent) -> Path:
    """The pipeline's folder. It appears whole or not at all."""
    folder = spacy_folder()
    if folder.is_dir():
        return folder
    from rattler.package_streaming import extract

    archive = _download(_address(), progress)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as name:
            scratch = Path(name)
            (scratch / "model.conda").write_bytes(archive)
            extract(scratch / "model.conda", scratch / "unpacked")
            (scratch / "unpacked/site-packages" / NAME / folder.name).rename(folder)
    except OSError as error:
        if not folder.is_dir():  # Otherwise another process was quicker.
            raise ModelError(
                f"The English grammar model cannot be saved in {folder.parent} "
                f"({error.strerror or error}): make room there, or allow writing to it."
            ) from error
    return folder


def _address() -> str:
    from rattler import Channel

    return f"{Channel('conda-forge').base_url}{_ARCHIVE}"


class _Download:
    """Gathers the bytes for rattler, and keeps what `progress` raises, which rattler would wrap."""

    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.data = bytearray()
        self.cancelled: BaseException | None = None

    def write(self, chunk: bytes) -> None:
        self.data += chunk
        try:
            self.progress("Downloading the English grammar model (30 MB)", len(self.data), _SIZE)
        except BaseException as error:
            self.cancelled = error
            raise


def _download(url: str, progress: Progress) -> bytes:
    from rattler import Client
    from rattler.package_streaming import download_to_writer

    download = _Download(progress)
    download.write(b"")
    try:
        # In a thread of its own, since a notebook's thread already runs an event loop.
        with ThreadPoolExecutor(1) as pool:
            pool.submit(asyncio.run, download_to_writer(Client(), url, download)).result()
    except Exception as error:
        raise download.cancelled or ModelError(
            "The English grammar model (30 MB) could not be downloaded: "
            "connect to the internet for this first run and try again."
        ) from error
    if hashlib.sha256(download.data).hexdigest() != _SHA256:
        raise ModelError("The English grammar model was damaged on its way here: try again.")
    return bytes(download.data)
