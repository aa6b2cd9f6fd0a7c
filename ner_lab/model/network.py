"""Every trained part of a checkpoint."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from ner_lab.config import RecognizerConfig
from ner_lab.model.adapters import Adapters
from ner_lab.model.classifier import FEATURES, SpanClassifier
from ner_lab.model.extractor import SpanExtractor
from ner_lab.model.frozen import FrozenLayers
from ner_lab.model.prototypes import SpanEmbedder, span_means
from ner_lab.model.tokens import SHAPES
from ner_lab.model.top import BackboneTop, SmallTop
from pov_assistant.runtime.backbones import Backbone, read_encoder
from pov_assistant.runtime.downloads import fetch

PLAIN_SHARES, ADAPTED_SHARES = (1.0, 0.6), (0.6, 1.0)
"""What a middle layer and h weigh in the tagger. With adapters, h is trained for it."""


def _adapters(config: RecognizerConfig, frozen: FrozenLayers) -> Adapters:
    return Adapters(frozen.encoder, config.rank, config.unadapted)


class TrainedLayers(nn.Module):
    """Layers over the backbone's states. They do not depend on the examples, so can be cached."""

    centre: Tensor
    spread: Tensor

    def __init__(self, config: RecognizerConfig, frozen: FrozenLayers) -> None:
        super().__init__()
        layers = max(len(config.layers), 1)
        self.top: SmallTop | BackboneTop
        if config.layers:
            self.top = SmallTop(layers * frozen.width, config.width)
        else:
            backbone = read_encoder(fetch(Backbone(config.backbone, config.revision)))
            self.top = BackboneTop(backbone, frozen.tokenizer)
        self.adapters = _adapters(config, frozen) if config.rank else None
        self.shapes = nn.Embedding(SHAPES, config.width)
        nn.init.normal_(self.shapes.weight, std=0.5 if config.layers else 0.0)
        self.extractor = SpanExtractor(config.width)
        self.register_buffer("centre", torch.zeros(layers, frozen.width))
        self.register_buffer("spread", torch.ones(layers, frozen.width))
        # The last layer of a sentence encoder is mostly the sentence's topic, so take some away.
        last = torch.eye(layers)[-1]
        self.mix, self.topic = nn.Parameter(last.clone()), nn.Parameter(-0.3 * last)

    def embed(
        self, states: Tensor, shapes: Tensor, lengths: Sequence[int]
    ) -> tuple[Tensor, Tensor]:
        """The top's input, and each token's sense: a middle layer beside a mix of all layers."""
        z = (states.float().unflatten(1, self.centre.shape) - self.centre) / self.spread
        x = self.top.embed(states.float(), z.flatten(1)) + self.shapes(shapes)
        sizes = torch.tensor(lengths, device=z.device)
        ends = sizes.cumsum(0)
        means = span_means(z.flatten(1), ends - sizes, ends - 1).unflatten(1, self.centre.shape)
        topic = (means * self.topic[:, None]).sum(1).repeat_interleave(sizes, 0)
        meaning = (z * self.mix[:, None]).sum(1) + topic
        return x, torch.cat([z[:, (len(self.mix) - 1) // 2], meaning], 1)

    def forward(
        self, states: Tensor, shapes: Tensor, lengths: Sequence[int]
    ) -> tuple[Tensor, Tensor]:
        """Each token's trained state h, and its sense."""
        x, sense = self.embed(states, shapes, lengths)
        return self.top(x, lengths), sense


class AdaptedLayers(nn.Module):
    """In their place, adapters in the backbone alone. The sense is the two layers read."""

    centre: Tensor
    spread: Tensor

    def __init__(self, config: RecognizerConfig, frozen: FrozenLayers) -> None:
        super().__init__()
        self.adapters = _adapters(config, frozen)
        self.top = nn.Sequential(
            nn.Linear(2 * frozen.width, config.width), nn.LayerNorm(config.width)
        )
        self.extractor = SpanExtractor(config.width)
        self.register_buffer("centre", torch.zeros(2, frozen.width))
        self.register_buffer("spread", torch.ones(2, frozen.width))

    def forward(
        self, states: Tensor, shapes: Tensor, lengths: Sequence[int]
    ) -> tuple[Tensor, Tensor]:
        sense = (states.float() - self.centre.flatten()) / self.spread.flatten()
        return self.top(sense), sense


class RecognizerNetwork(nn.Module):
    def __init__(self, config: RecognizerConfig, frozen: FrozenLayers) -> None:
        super().__init__()
        self.encoder: AdaptedLayers | TrainedLayers
        self.encoder = (AdaptedLayers if config.is_projected else TrainedLayers)(config, frozen)
        self.typer = SpanEmbedder(config.width, 2 * frozen.width)
        self.tagger_shares = ADAPTED_SHARES if config.is_projected else PLAIN_SHARES
        self.version = config.version
        # The attribute's name is a key in released checkpoints.
        self.judge = SpanClassifier(FEATURES[config.version])

    @property
    def classifier(self) -> SpanClassifier:
        return self.judge
