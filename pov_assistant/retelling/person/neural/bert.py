"""Frozen BERT's reading of a question, once with each candidate in the slot."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from pov_assistant.retelling.person.neural.config import SelectorConfig
from pov_assistant.retelling.person.neural.network import SelectorNetwork
from pov_assistant.retelling.person.neural.question import FOCUS, Question, QuestionPart
from pov_assistant.runtime.batches import run_batches
from pov_assistant.runtime.stack import Stack, load_stack

Ids = tuple[int, ...]
_TOKENS_A_WORD = 2
"""The most, on average: with a name of 200 letters, a row then stays within BERT's 512."""


@dataclass(frozen=True, slots=True)
class BertRow:
    ids: Ids
    pieces: tuple[QuestionPart, ...]
    """The one that each token is from."""
    last: int
    """The place of the candidate's last token."""
    features: tuple[float, ...]


def read_states(stack: Stack, rows: Sequence[Ids]) -> list[Tensor]:
    def run(batch: list[Ids], device: torch.device) -> list[Tensor]:
        return [read.states.half().cpu() for read in stack.read(batch, device)]

    return run_batches(stack.encoder, rows, run, by_thread=True)


class OnBert(SelectorNetwork):
    """A network on the states of one of BERT's layers."""

    def __init__(self, config: SelectorConfig, layer: int) -> None:
        super().__init__(config)
        stack = load_stack(config.source, (layer,))
        self.layer, self.tokenizer = layer, stack.tokenizer
        self.width: int = stack.encoder.config.hidden_size
        self.read: Callable[[Sequence[Ids]], list[Tensor]] = lambda rows: read_states(stack, rows)
        """A trainer puts its cache here."""

    def rows(self, questions: Sequence[Question]) -> list[BertRow]:
        rows = []
        first, last = ((id, QuestionPart("")) for id in self.tokenizer("")["input_ids"])
        for question in questions:
            left = self._tokens(question.left)[-self.config.left * _TOKENS_A_WORD :]
            right = self._tokens(question.right)[: self.config.right * _TOKENS_A_WORD]
            for candidate, features in zip(question.candidates, question.features, strict=True):
                upto = [first, *left, *self._tokens([QuestionPart(candidate, "focus", FOCUS)])]
                ids, pieces = zip(*upto, *right, last, strict=True)
                rows.append(BertRow(ids, pieces, len(upto) - 1, features))
        return rows

    def inputs(self, rows: Sequence[BertRow]) -> tuple[Tensor, Tensor]:
        """The states, (rows, longest, width), and the features, (rows, FEATURES)."""
        states = pad_sequence(self.read([row.ids for row in rows]), batch_first=True)
        features = torch.tensor([row.features for row in rows], device=self.device)
        return states.to(self.device).float(), features

    def _tokens(self, pieces: Sequence[QuestionPart]) -> list[tuple[int, QuestionPart]]:
        found = []
        for piece in pieces:
            text = "¶" if piece.role == "paragraph" else piece.text or ""
            ids = self.tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True)
            found += [(id, piece) for id in ids or [self.tokenizer.unk_token_id]]
        return found
