"""What the timeline is given of a telling, and what it should answer."""

from dataclasses import dataclass

import torch
from torch import Tensor

from pov_assistant.reading.encoder.asking import ask_of_words, settled_by_form
from pov_assistant.reading.encoder.heads import Heads
from pov_assistant.reading.encoder.questions import QUESTIONS
from pov_assistant.reading.encoder.timeline import JUDGED, SHORT, scenes_of
from pov_assistant.reading.encoder.tokens import facts_of
from training.reader.batches import UNKNOWN
from training.tense.tellings import Telling


@dataclass(frozen=True, slots=True)
class TenseExample:
    rows: Tensor
    """In half precision."""
    answers: Tensor
    """(rows, len(JUDGED) + 1). The last says whether it becomes an ending."""
    source: str


@torch.no_grad()
def example_of(telling: Telling, states: Tensor, heads: Heads) -> TenseExample | None:
    """None if it has no verb."""
    words, states = telling.words, states.float()
    facts = torch.from_numpy(facts_of(words))
    chances, verbs = ask_of_words(heads, states, facts, settled_by_form(words))
    if not len(verbs):
        return None
    answers = [
        [QUESTIONS[key].index(labels[key]) if key in labels else UNKNOWN for key in JUDGED]
        + [int(labels.get(SHORT, UNKNOWN))]
        for labels in (words[at].labels for at in verbs.tolist())
    ]
    rows = torch.cat(scenes_of(states, facts, chances, verbs)).half()
    return TenseExample(rows, torch.tensor(answers), telling.passage["source"])
