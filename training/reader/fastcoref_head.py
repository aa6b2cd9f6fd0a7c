"""fastcoref's own model, with no encoder, as the reader's training uses it."""

from torch import Tensor
from transformers import RobertaConfig

from pov_assistant.reading.cast.fastcoref_parts import FCoref
from pov_assistant.reading.encoder.heads import FASTCOREF_WIDTH


class FastcorefHead(FCoref):
    """Otmazgin, Cattan and Goldberg (2022). `heads.TrainedFastcoref` runs its weights."""

    def __init__(self, width: int) -> None:
        config = RobertaConfig(hidden_size=width, num_hidden_layers=0, vocab_size=3)
        config.coref_head = {
            "ffnn_size": FASTCOREF_WIDTH,
            "dropout_prob": 0.2,
            "max_span_length": 1,
            "top_lambda": 1.0,
        }
        super().__init__(config)
        delattr(self, self.base_model_prefix)
        for name in [name for name, _ in self.named_children() if "mention" in name]:
            delattr(self, name)  # The mentions are given.

    def forward(self, first: Tensor, last: Tensor) -> Tensor:
        starts, ends = self.start_coref_mlp(first[None]), self.end_coref_mlp(last[None])
        return self._calc_coref_logits(starts, ends)[0] / 4
