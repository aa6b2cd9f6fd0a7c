"""Who the other characters are, and which of them each pronoun means.

Importing this package does not load torch.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pov_assistant.reading.cast.chains import follow_links
from pov_assistant.reading.cast.characters import name_characters
from pov_assistant.reading.cast.evidence import resolved_pronouns, weigh
from pov_assistant.reading.cast.features import REACH, FeatureTable
from pov_assistant.reading.cast.stage import set_stage
from pov_assistant.records import Character, Layout, Mention
from pov_assistant.runtime import Progress, silent

__all__ = ["RENAME_THRESHOLD", "FoundCast", "find_cast"]

RENAME_THRESHOLD = 0.9
"""The least `Mention.confidence` at which a pronoun may become its character's name."""

Probe = Callable[[np.ndarray], np.ndarray | Sequence[float]]


@dataclass(frozen=True, slots=True)
class FoundCast:
    characters: tuple[Character, ...]
    mentions: tuple[Mention, ...]


def find_cast(
    text: str,
    layout: Layout,
    mentions: Sequence[Mention],
    *,
    coref_model: str | None = None,
    probe: Probe | None = None,
    progress: Progress = silent,
) -> FoundCast:
    """The cast, and the same mentions with `character`, `confidence` and `pronouns` filled in.

    `mentions` are sorted by start. `probe` turns the states at the first tokens of the narrator's
    mentions, (n, 768), into their `lean`; it is called once for each window.
    """
    from pov_assistant.reading.cast.batches import read_batches
    from pov_assistant.reading.cast.checkpoint import load_checkpoint
    from pov_assistant.reading.cast.linker import load_linker
    from pov_assistant.reading.encoder import frozen as encoder

    linker, _ = load_linker()
    checkpoint = None if coref_model is None else load_checkpoint(coref_model, progress)
    found = list(mentions)
    narrated = [i for i, m in enumerate(mentions) if probe and m.referent == "narrator"]
    offsets = [mentions[i].start for i in narrated]

    def lean(places: np.ndarray, states: np.ndarray) -> None:
        assert probe is not None
        for place, value in zip(places, probe(states.astype(np.float32)), strict=True):
            found[narrated[place]] = replace(found[narrated[place]], lean=float(value))

    entries = set_stage(text, layout, mentions)
    table = FeatureTable(text, layout, mentions, entries)
    if checkpoint is None:
        links = np.zeros((len(entries), REACH + 1), dtype=np.float32)
        for batch in read_batches(text, table, offsets, lean, progress):
            links[batch.rows] = linker.links(table, batch)
    else:
        links = checkpoint.links(text, table, progress)
        for encoded in encoder.encode_windows(text, offsets, (), progress):
            lean(encoded.offsets, encoded.states)

    chains = follow_links(table, links)
    pronouns = resolved_pronouns(table, chains)
    confidence = chains.chance.copy()
    confidence[pronouns] = linker.confidence(weigh(table, chains, pronouns))
    characters, found = name_characters(text, found, entries, chains, confidence)
    return FoundCast(tuple(characters), tuple(found))
