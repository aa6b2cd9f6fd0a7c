"""`t5`: a soft prompt and tags before T5 (section 3 of the paper).

T5 never generates. Each candidate is scored by how likely T5 is to write it for the sentinel.
"""

from collections.abc import Sequence
from typing import Any

import torch
from peft import PromptTuningConfig, get_peft_model
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from transformers import T5ForConditionalGeneration

from pov_assistant.retelling.person.neural.config import SelectorConfig
from pov_assistant.retelling.person.neural.network import SelectorNetwork
from pov_assistant.retelling.person.neural.question import Question, QuestionPart
from pov_assistant.runtime.backbones import load_tokenizer, reading_model
from pov_assistant.runtime.batches import pad
from pov_assistant.runtime.downloads import fetch

_SOFT_TOKENS = 20
_TAGS = {
    "<F>": "[",
    "</F>": "]",
    "<E>": "(",
    "</E>": ")",
    "<hidden>": "someone",
    "<paragraph>": ".",
    "<sep>": "or",
}
"""Each with the word from whose embedding its own starts."""
_TAGGED = {"focus": "F", "rival": "E"}
_TOKENS_A_WORD = 4
"""The most, on average, tags included."""
_IGNORED = -100


class PromptedT5(SelectorNetwork):
    def __init__(self, config: SelectorConfig) -> None:
        super().__init__(config)
        folder = fetch(config.source)
        self.tokenizer = load_tokenizer(config.source)
        with reading_model(folder):
            t5 = T5ForConditionalGeneration.from_pretrained(folder, dtype=torch.float32)
        prompt = PromptTuningConfig(
            task_type="SEQ_2_SEQ_LM",
            num_virtual_tokens=_SOFT_TOKENS,
            num_transformer_submodules=1,
            prompt_tuning_init="SAMPLE_VOCAB",
        )
        self.prompted: Any = get_peft_model(t5, prompt)
        t5.requires_grad_(config.tuned)
        starts = [self._encode(word)[-1] for word in _TAGS.values()]
        self.tags = nn.Parameter(t5.shared.weight[starts].detach().clone())
        self._tag_ids = {tag: -1 - number for number, tag in enumerate(_TAGS)}
        self._opens, self._closes = self.tokenizer.convert_tokens_to_ids(
            ["<extra_id_0>", "<extra_id_1>"]
        )

    def train(self, mode: bool = True) -> "PromptedT5":
        """A frozen T5 keeps its dropout off."""
        super().train(mode and self.config.tuned)
        return self

    def prompt(self, question: Question) -> list[int]:
        """The context around a sentinel, then the candidates. Tags have ids below 0."""
        config, tags = self.config, self._tag_ids
        ids = self._tokens(question.left)[-config.left * _TOKENS_A_WORD :]
        ids += [tags["<F>"], self._opens, tags["</F>"]]
        ids += self._tokens(question.right)[: config.right * _TOKENS_A_WORD]
        for candidate in question.candidates:
            ids += [tags["<sep>"], *self._encode(candidate)]
        return [*ids, self.tokenizer.eos_token_id]

    def forward(self, questions: Sequence[Question]) -> Tensor:
        """Log-likelihoods."""
        t5, device = self.prompted.get_base_model(), self.device
        ids, mask = pad([self.prompt(question) for question in questions], 0, device)
        tags = self.tags[(-1 - ids).clamp(min=0)]
        words = torch.where(ids[..., None] < 0, tags, t5.shared(ids.clamp(min=0)))
        inputs = torch.cat([self.prompted.get_prompt(len(questions)), words], 1)
        mask = torch.cat([mask.new_ones(len(mask), _SOFT_TOKENS), mask], 1)
        encoded = t5.encoder(inputs_embeds=inputs, attention_mask=mask).last_hidden_state

        # One pass of the encoder serves all of a question's candidates.
        asked = [at for at, question in enumerate(questions) for _ in question.candidates]
        answers = [
            [self._opens, *self._encode(candidate), self._closes]
            for question in questions
            for candidate in question.candidates
        ]
        labels, _ = pad(answers, _IGNORED, device)
        logits = t5(
            encoder_outputs=(encoded[asked],),
            attention_mask=mask[asked],
            decoder_input_ids=t5.prepare_decoder_input_ids_from_labels(labels),
            use_cache=False,
        ).logits
        losses = cross_entropy(logits.flatten(0, 1), labels.flatten(), reduction="none")
        return -losses.view_as(labels).sum(1)

    def _tokens(self, pieces: Sequence[QuestionPart]) -> list[int]:
        ids, tags = [], self._tag_ids
        for piece in pieces:
            if piece.role == "paragraph":
                ids.append(tags["<paragraph>"])
                continue
            words = [tags["<hidden>"]] if piece.text is None else self._encode(piece.text)
            tag = _TAGGED.get(piece.role)
            ids += [tags[f"<{tag}>"], *words, tags[f"</{tag}>"]] if tag else words
        return ids

    def _encode(self, text: str) -> list[int]:
        # T5 has no curly single quotation mark that opens, and reads the straight ones best.
        text = text.translate(str.maketrans("“”‘’", "\"\"''"))
        return self.tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True)
