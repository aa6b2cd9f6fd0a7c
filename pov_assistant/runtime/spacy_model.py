"""spaCy's English pipeline: the installed one, or else a copy fetched once from conda-forge.

The pipeline is not on PyPI, so it cannot be a dependency.
"""

from __future__ import annotations

import threading
from importlib import metadata
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from pov_assistant.errors import ModelError
from pov_assistant.runtime import conda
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
    return conda.cache_folder(f"{NAME}-{VERSION}")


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
    if not folder.is_dir():
        address = conda.address_of(_ARCHIVE)
        package = conda.CondaPackage("the English grammar model", address, _SHA256, _SIZE)
        conda.install(package, f"site-packages/{NAME}/{folder.name}", folder, progress)
    return folder
