"""Settings for two cores, with which the shipped weights were trained, and the paper's."""

from dataclasses import dataclass, replace

from pov_assistant.retelling.person.neural.config import SelectorConfig

_BERT = ("google-bert/bert-base-uncased", "86b5e0934494bd15c9632b12f734a8a67f723594")
_T5_SMALL = ("google-t5/t5-small", "df1b051c49625cf57a3d0d8d3863ed4d13564fe4")
_T5_LARGE = ("google-t5/t5-large", "main")
"""It has never been run here, so no commit is known to be good: pin one with --backbone."""


@dataclass(frozen=True, kw_only=True)
class SelectorRecipe:
    config: SelectorConfig
    steps: int
    batch: int
    """Slots, in each process."""
    rate: float
    """Adafactor's for `t5`, and AdamW's for the others."""
    checks: int
    """How often the dev split is scored. The best weights are kept."""
    thrifty: bool = False
    """Leave out most slots that grammar settles, and most candidates but the two usual ones."""
    slots: int | None = None
    """Train on a seeded sample of this many, and check on an eighth as many."""
    cached_layers: tuple[int, ...] = ()
    """BERT's states are kept on disk for these, so that one pass serves several models."""
    contrast: float = 0.0
    """For `t5`: the weight of a loss over the candidates, beside that over the vocabulary."""
    seed: int = 0


_SMALL = SelectorRecipe(
    config=SelectorConfig("lstm", *_BERT, left=32, right=8),
    steps=1000,
    batch=32,
    rate=1e-3,
    checks=10,
    thrifty=True,
    slots=4000,
    cached_layers=(9, 12),
)
_LARGE = SelectorRecipe(
    config=SelectorConfig("lstm", *_BERT, left=50, right=50),
    steps=30_000,
    batch=32,
    rate=1e-3,
    checks=30,
)

PRESETS = {
    "two-cores": {
        "lstm": _SMALL,
        "coref-bert": replace(
            _SMALL,
            config=SelectorConfig("coref-bert", *_BERT, left=32, right=8, first_layer=9),
            steps=400,
            batch=16,
            rate=4e-4,
            checks=3,
        ),
        "t5": SelectorRecipe(
            config=SelectorConfig("t5", *_T5_SMALL, left=40, right=8),
            steps=400,
            batch=8,
            rate=0.3,
            checks=3,
            thrifty=True,
            slots=4000,
            contrast=2.0,
        ),
    },
    "paper": {
        "lstm": _LARGE,
        "coref-bert": replace(
            _LARGE, config=SelectorConfig("coref-bert", *_BERT, left=50, right=50), rate=1e-4
        ),
        "t5": replace(_LARGE, config=SelectorConfig("t5", *_T5_LARGE, left=50, right=50), rate=0.3),
    },
}
