"""The one pass of the reader over a text, and everything that its heads say."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, islice
from typing import TYPE_CHECKING

from pov_assistant.reading.answers import Answers, LinkChances
from pov_assistant.reading.encoder.questions import QUESTIONS, REACH, SUBJECT_BEFORE
from pov_assistant.reading.encoder.tokens import FACTS, facts_of
from pov_assistant.reading.encoder.words import NARRATION, Word, WordProgress
from pov_assistant.reading.verbs.forms import (
    is_surely_finite,
    is_surely_infinitive,
    is_surely_participle,
)
from pov_assistant.runtime.piles import Pile

if TYPE_CHECKING:
    from torch import Tensor

    from pov_assistant.reading.encoder.heads import Heads
    from pov_assistant.reading.encoder.model import Reader

LEAST_VERB = 0.05
"""A word less likely than this to be a finite verb is not asked for its subject."""

_WINDOWS_AT_ONCE = 16
_REMEMBERED_WORDS = 1200
"""Of the windows before, the states of this many words are kept for links to reach back to."""
_SUBJECTS = 3
_KIND, _PRONOUN = FACTS.index("kind"), FACTS.index("pronoun")


def ask(reader: Reader, words: Sequence[Word], progress: WordProgress) -> Answers:
    """There must be a word. Memory beside the answers stays flat, however long the text."""
    import torch

    facts = torch.from_numpy(facts_of(words))
    by_form = settled_by_form(words)
    windows, piles = reader.cutter.windows(words), dict[str, Pile]()
    kept: list[Tensor] = []
    earlier = torch.zeros((2, 0), dtype=torch.long)
    done = 0
    while group := list(islice(windows, _WINDOWS_AT_ONCE)):
        sizes = list(accumulate((len(window.places) for window in group), initial=done))

        def report(step: str, count: int, _: int, sizes: list[int] = sizes) -> None:
            progress(sizes[count], step)

        states = torch.cat([*kept, reader.states(group, "", report)])
        origin = sizes[-1] - len(states)
        earlier = earlier[:, earlier[0] >= origin][:, -REACH:]
        with torch.no_grad():
            part = _ask_heads(
                reader,
                states,
                facts[origin : sizes[-1]],
                done - origin,
                earlier - origin,
                by_form[done : sizes[-1]],
            )
        for key in ("verbs", "subjects", "first", "last"):
            part[key] += origin
        earlier = torch.cat([earlier, torch.stack([part["first"], part["last"]])], 1)
        for key, found in part.items():
            rows = (found.half() if found.is_floating_point() else found).numpy()
            piles.setdefault(key, Pile(rows)).add(rows)
        kept, done = [states[-_REMEMBERED_WORDS:]], sizes[-1]
    joined = {key: pile.array() for key, pile in piles.items()}
    links = LinkChances(*(joined.pop(key) for key in ("antecedent", "naming", "member")))
    return Answers(words, {key: joined.pop(key) for key in QUESTIONS}, links=links, **joined)


def settled_by_form(words: Sequence[Word]) -> Tensor:
    """1 for a word that is surely a finite verb, and -1 for one that surely is not."""
    import torch

    places = range(len(words))
    return torch.tensor(
        [
            is_surely_finite(words, i)
            - (is_surely_participle(words, i) or is_surely_infinitive(words, i))
            for i in places
        ]
    )


def ask_of_words(
    heads: Heads, states: Tensor, facts: Tensor, by_form: Tensor
) -> tuple[dict[str, Tensor], Tensor]:
    """The chances of each word's answers, and the words of narration that a tense may change."""
    import torch

    found = {key: logits.softmax(1) for key, logits in heads.words(states).items()}
    found["verb"][by_form > 0, 0] = 0
    found["verb"][by_form < 0, 1:] = 0
    found["verb"] = torch.nn.functional.normalize(found["verb"], p=1)
    kept = torch.minimum(found["to_past"][:, 0], found["to_present"][:, 0])
    may_be_verb = torch.minimum(found["verb"][:, 0], kept) < 1 - LEAST_VERB
    return found, (may_be_verb & (facts[:, _KIND] == NARRATION)).nonzero()[:, 0]


def _ask_heads(
    reader: Reader, states: Tensor, facts: Tensor, new: int, earlier: Tensor, by_form: Tensor
) -> dict[str, Tensor]:
    """About the words from `new` on. `earlier` is (2, mentions): the first and last words."""
    import torch

    heads = reader.heads
    found, verbs = ask_of_words(heads, states[new:], facts[new:], by_form)
    short = reader.timeline.correct(found, states[new:], facts[new:], verbs)
    verbs = verbs + new
    chances, columns = heads.subjects(states, facts, verbs).softmax(1).topk(_SUBJECTS)
    subjects = (verbs[:, None] + columns - SUBJECT_BEFORE).clamp(0, len(states) - 1)
    is_pronoun = facts[new:, _PRONOUN] > 0
    own = (is_pronoun | (found["mention"][:, 0] < 0.5)).nonzero()[:, 0]
    last = own + new
    first = (last - (found["length"].argmax(1) * ~is_pronoun)[own]).clamp(min=0)
    links = heads.links(
        states, facts, torch.cat([earlier[0], first]), torch.cat([earlier[1], last])
    )
    antecedent, naming, member = (logits[earlier.shape[1] :] for logits in links)
    return found | {
        "verbs": verbs,
        "subjects": subjects,
        "subject_chances": chances,
        "short": short,
        "first": first,
        "last": last,
        "antecedent": antecedent.softmax(1),
        "naming": naming.softmax(1),
        "member": member.sigmoid(),
    }
