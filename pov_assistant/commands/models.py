"""The pretrained models that a default rewrite and the NER lab fetch at their first run."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pov_assistant.runtime import Progress


@dataclass(frozen=True, slots=True)
class Model:
    name: str
    use: str
    folder: Path | None
    """None unless all of it is on this computer."""
    fetch: Callable[[Progress], Path]


def needed_models() -> list[Model]:
    """This looks only on the disk."""
    from ner_lab.config import SHIPPED, read_config
    from pov_assistant.reading.encoder.shipped import BACKBONE
    from pov_assistant.runtime import pandoc, spacy_model
    from pov_assistant.runtime.downloads import Backbone, fetch, is_cached

    def from_hub(backbone: Backbone, use: str) -> Model:
        folder = fetch(backbone) if is_cached(backbone) else None
        return Model(backbone.name, use, folder, partial(fetch, backbone))

    folder, lab = spacy_model.spacy_folder(), read_config(SHIPPED)
    converter = pandoc.pandoc_folder()
    return [
        Model(
            spacy_model.NAME,
            "the rules selector",
            folder if folder.is_dir() else None,
            spacy_model.fetch_spacy,
        ),
        from_hub(BACKBONE, "rewriting"),
        from_hub(Backbone(lab.backbone, lab.revision), "the NER lab"),
        Model(
            pandoc.NAME,
            "ODT, RTF, EPUB and HTML files",
            converter if converter.is_dir() else None,
            pandoc.fetch_pandoc,
        ),
    ]


def megabytes(path: Path) -> str:
    files = [file for file in (path, *path.rglob("*")) if file.is_file()]
    files = list({file.resolve() for file in files})
    return f"{sum(file.stat().st_size for file in files) / 10**6:,.1f} MB"
