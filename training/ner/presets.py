"""How much to train, and on what backbone."""

from dataclasses import dataclass

from ner_lab.config import RecognizerConfig

PARTS = ("demonstrations", "contrast", "class-oriented", "contextual")


@dataclass(frozen=True, slots=True, kw_only=True)
class NerRecipe:
    config: RecognizerConfig
    everything: bool
    """Whether to use every sentence of a mix, or a sample."""
    pretraining_steps: int
    span_steps: int
    """Episodes with the span loss alone: the paper's T."""
    joint_steps: int
    episodes: int
    """In each step of each process."""
    classifier_episodes: int
    pretraining_rate: float
    rate: float
    extra_weight: float
    """Of the class-oriented and contextual prototypes' losses."""
    lower_case: float = 0.1
    """The share of episodes shown without capitals."""
    without: tuple[str, ...] = ()
    seed: int = 0

    @property
    def steps(self) -> int:
        return self.pretraining_steps + self.span_steps + self.joint_steps


PRESETS = {
    "two-cores": NerRecipe(
        config=RecognizerConfig(
            backbone="sentence-transformers/all-mpnet-base-v2",
            revision="e8c3b32edf5434bc2275fc9bab85f82640a19130",
            layers=(3, 6, 9, 12),
            width=256,
        ),
        everything=False,
        pretraining_steps=60,
        span_steps=40,
        joint_steps=700,
        episodes=1,
        classifier_episodes=700,
        pretraining_rate=5e-4,
        rate=1.2e-3,
        extra_weight=0.25,
    ),
    # Five epochs of Few-NERD inter in batches of 8, then three of 20,000 episodes in batches of 4.
    "paper": NerRecipe(
        config=RecognizerConfig(
            backbone="google-bert/bert-base-uncased",
            revision="86b5e0934494bd15c9632b12f734a8a67f723594",
            layers=(),
            width=768,
        ),
        everything=True,
        pretraining_steps=81_000,
        span_steps=200,
        joint_steps=14_800,
        episodes=4,
        classifier_episodes=3000,
        pretraining_rate=1e-5,
        rate=3e-5,
        extra_weight=1.0,
    ),
}
