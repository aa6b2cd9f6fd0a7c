"""How much to train, and on what backbone."""

from dataclasses import dataclass, replace

from ner_lab.config import RecognizerConfig

PARTS = ("demonstrations", "contrast", "class-oriented", "contextual")


@dataclass(frozen=True, slots=True, kw_only=True)
class NerRecipe:
    config: RecognizerConfig
    pretraining_steps: int
    span_steps: int
    """Episodes with the span loss alone: the paper's T."""
    joint_steps: int
    queries: int
    """Sentences in an episode's query. A step of a process is one episode."""
    classifier_episodes: int
    pretraining_rate: float
    rate: float
    extra_weight: float
    """Of the class-oriented and contextual prototypes' losses."""
    most_sentences: int | None = None
    """Of a corpus of weight 1, for the encoder. Cached states take 150 KB a sentence."""
    most_words: int | None = None
    """Of a sentence for the encoder."""
    sizes: tuple[tuple[int, int], ...] = ((16, 1), (10, 1), (10, 2), (8, 3), (5, 5))
    """The types and shots that an episode may have."""
    lower_case: float = 0.1
    """The share of episodes shown without capitals."""
    without: tuple[str, ...] = ()
    seed: int = 0

    @property
    def steps(self) -> int:
        return self.pretraining_steps + self.span_steps + self.joint_steps


_FROZEN = RecognizerConfig(
    backbone="sentence-transformers/all-mpnet-base-v2",
    revision="e8c3b32edf5434bc2275fc9bab85f82640a19130",
    layers=(3, 6, 9, 12),
    width=256,
    version=2,
)
_TWO_CORES = NerRecipe(
    config=_FROZEN,
    pretraining_steps=60,
    span_steps=40,
    joint_steps=700,
    queries=20,
    classifier_episodes=1000,
    most_sentences=3000,
    pretraining_rate=5e-4,
    rate=1.2e-3,
    extra_weight=0.25,
)
_ADAPTERS = NerRecipe(
    config=replace(_FROZEN, layers=(6, 12), rank=24),
    pretraining_steps=400,
    span_steps=50,
    joint_steps=3550,
    queries=48,
    classifier_episodes=1500,
    pretraining_rate=3e-4,
    rate=5e-4,
    extra_weight=0.25,
)

PRESETS = {
    "adapters": _ADAPTERS,
    # Three dozen types are soon learned by heart, so less is trained, and more gently.
    "few-nerd": replace(
        _ADAPTERS,
        config=replace(_ADAPTERS.config, rank=16),
        pretraining_steps=300,
        joint_steps=2150,
        queries=32,
        classifier_episodes=1000,
        rate=3e-4,
        lower_case=0.0,
    ),
    # The paper's recipe, as large as lets one core run it a dozen times in an hour or two.
    "small": replace(
        _ADAPTERS,
        config=RecognizerConfig(
            backbone="sentence-transformers/all-MiniLM-L6-v2",
            revision="1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
            layers=(2, 3),
            width=128,
            rank=16,
            version=2,
        ),
        pretraining_steps=400,
        joint_steps=1550,
        queries=5,
        classifier_episodes=250,
        most_words=16,
        sizes=((5, 1), (3, 2)),
        pretraining_rate=1e-3,
        rate=1e-3,
        lower_case=0.0,
    ),
    "two-cores": _TWO_CORES,
    # For `--start`. The masked views would double a step's time.
    "further": replace(
        _TWO_CORES,
        pretraining_steps=0,
        span_steps=0,
        joint_steps=1500,
        queries=24,
        classifier_episodes=900,
        most_sentences=1600,
        rate=1e-3,
        without=("class-oriented", "contextual"),
    ),
    # For `--start`: the same, with adapters in the upper half of the backbone.
    "upper-half": replace(
        _TWO_CORES,
        config=replace(_FROZEN, rank=16, unadapted=6),
        pretraining_steps=0,
        span_steps=0,
        joint_steps=2600,
        queries=16,
        classifier_episodes=1200,
        most_sentences=None,
        most_words=40,
        sizes=((12, 1), (8, 1), (8, 2), (5, 3), (4, 5)),
        rate=5e-4,
        without=("class-oriented", "contextual"),
    ),
    # Five epochs of Few-NERD inter in batches of 8, then a step for every 4 of 60,000 episodes.
    "paper": NerRecipe(
        config=RecognizerConfig(
            backbone="google-bert/bert-base-uncased",
            revision="86b5e0934494bd15c9632b12f734a8a67f723594",
            layers=(),
            width=768,
            version=2,
        ),
        pretraining_steps=81_000,
        span_steps=200,
        joint_steps=14_800,
        queries=80,
        classifier_episodes=3000,
        pretraining_rate=1e-5,
        rate=3e-5,
        extra_weight=1.0,
    ),
}
