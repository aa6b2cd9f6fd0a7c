"""What training minimises: the labels' losses, and the distance from a teacher's answers."""

from collections import Counter

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, kl_div

from pov_assistant.reading.encoder.heads import IMPOSSIBLE, Heads, Links
from pov_assistant.reading.encoder.questions import NEW, QUESTIONS, REACH
from pov_assistant.reading.encoder.tokens import HE, SHE, THEY, WE
from training.reader.batches import NARRATOR_NUMBER, UNKNOWN, Batch

_WEIGHTS = {"verb": 4, "to_past": 8, "to_present": 5, "mention": 4, "voice": 1.5, "length": 0.3}
_WEIGHTS |= {"named_they": 0.2, "presence": 0.3, "gender": 0.5, "sense": 0.3, "case": 0.3}
_WEIGHTS |= {"role": 0.3, "depth": 0.3, "auxiliary": 0.3}
"""A question that is asked of every word has mostly easy answers, and so weighs more."""
_FEWEST = 30
"""A question with fewer labels than this in a batch weighs less."""
_MEMBERS = 3
_OF_THE_NARRATOR = ("meant", "case", "role", "depth", "paired")
_OF_VERBS = ("agreement", "sense", "auxiliary")
_OF_EVERY_WORD = ("verb", "mention", "voice", "to_past", "to_present", "nonfinite")


def labelled_loss(
    heads: Heads, states: Tensor, batch: Batch, counts: Counter | None = None
) -> Tensor:
    """With `counts`, what was right is counted there too."""
    loss = states.new_zeros((), dtype=torch.float32)
    for (key, logits), answers in zip(heads.words(states).items(), batch["answers"].T, strict=True):
        known = (answers != UNKNOWN).sum().clamp(min=_FEWEST)
        loss = loss + _WEIGHTS.get(key, 1) * cross_entropy(logits, answers, reduction="sum") / known
        if counts is not None:
            _count_answers(counts, key, logits.argmax(1), answers)
    verbs, columns = batch["subjects"].T
    if len(verbs):
        logits = heads.subjects(states, batch["facts"], verbs)
        loss = loss + cross_entropy(logits, columns)
        if counts is not None:
            _count(counts, "subject", logits.argmax(1) == columns)
    if len(mentions := batch["mentions"]):
        links = heads.links(states, batch["facts"], mentions[:, 0], mentions[:, 1])
        loss = loss + _link_loss(links, batch, counts)
    return loss


def _link_loss(links: Links, batch: Batch, counts: Counter | None) -> Tensor:
    mentions = batch["mentions"]
    entity, members = mentions[:, 2], mentions[:, 3:]
    _, _, kind, pronoun, _, _ = batch["facts"][mentions[:, 1]].T
    back = torch.arange(1, REACH + 1, device=entity.device)
    theirs = entity[(torch.arange(len(entity), device=entity.device)[:, None] - back).clamp(min=0)]
    is_narrator, is_known = entity == NARRATOR_NUMBER, entity != UNKNOWN
    is_singular = (pronoun == SHE) | (pronoun == HE)
    weight = is_known * (1 + 2 * (is_singular & (kind == 0)))
    loss = entity.new_zeros((), dtype=torch.float32)
    for name, logits in (("antecedent", links.antecedent), ("naming", links.naming)):
        right = (theirs == entity[:, None]) & (theirs > 0) & (logits[:, :NEW] > IMPOSSIBLE)
        right = torch.cat([right, ~(right.any(1) | is_narrator)[:, None], is_narrator[:, None]], 1)
        missed = logits.logsumexp(1) - logits.masked_fill(~right, IMPOSSIBLE).logsumexp(1)
        loss = loss + 2 * (missed * weight).sum() / weight.sum().clamp(min=_FEWEST)
        if counts is not None:
            asked = is_known & is_singular & (kind == 0)
            _count(counts, name, right.gather(1, logits.argmax(1)[:, None])[asked, 0])
    is_group = ((pronoun == THEY) | (pronoun == WE)) & is_known & (members[:, 0] != UNKNOWN)
    asked = is_group[:, None] & (theirs > 0) & (links.member > IMPOSSIBLE)
    is_member = (theirs[..., None] == members[:, None]).any(2).float()
    each = binary_cross_entropy_with_logits(links.member, is_member, reduction="none")
    return loss + _MEMBERS * (each * asked).sum() / asked.sum().clamp(min=_FEWEST * REACH)


def teacher_loss(
    heads: Heads, states: Tensor, teacher: Heads, known: Tensor, batch: Batch
) -> Tensor:
    """`known` is the teacher's states. Its own verbs and mentions are the ones asked about."""
    facts = batch["facts"]
    with torch.no_grad():
        wanted = teacher.words(known)
        is_phrase, is_verb = (wanted[key].argmax(1) > 0 for key in ("mention", "verb"))
        is_mention = is_phrase | (facts[:, 3] > 0)
        last, verbs = is_mention.nonzero()[:, 0], is_verb.nonzero()[:, 0]
        first = (last - wanted["length"].argmax(1)[last] * (facts[last, 3] == 0)).clamp(min=0)
        their_links = teacher.links(known, facts, first, last)
        their_subjects = teacher.subjects(known, facts, verbs)
    is_narration = facts[:, 2] == 0
    is_asked = dict.fromkeys(QUESTIONS, is_mention) | dict.fromkeys(_OF_VERBS, is_verb)
    is_asked |= dict.fromkeys(_OF_EVERY_WORD, is_narration) | {"mention": facts[:, 2] >= 0}
    is_asked |= dict.fromkeys(_OF_THE_NARRATOR, is_mention | batch["own"])
    is_asked["viewpoint"] = is_mention & ~batch["has_narrator"]
    may_be_named = batch["has_narrator"] & is_narration & (batch["own"] | (facts[:, 3] > 0))
    for key, pronoun in (("named_she", SHE), ("named_he", HE), ("named_they", THEY)):
        is_asked[key] = may_be_named & (
            batch["own"] | (facts[:, 3] == pronoun) | (facts[:, 3] == WE)
        )
    loss = _distance(heads.subjects(states, facts, verbs), their_subjects).sum() / (len(verbs) + 1)
    for key, logits in heads.words(states).items():
        distance = (_distance(logits, wanted[key]) * is_asked[key]).sum()
        loss = loss + _WEIGHTS.get(key, 1) * distance / is_asked[key].sum().clamp(min=_FEWEST)
    links = heads.links(states, facts, first, last)
    weight = 1 + 2 * ((facts[last, 3] == SHE) | (facts[last, 3] == HE))
    for ours, theirs in zip(links[:2], their_links[:2], strict=True):
        loss = loss + 2 * (_distance(ours, theirs) * weight).sum() / (weight.sum() + 1)
    is_group = (facts[last, 3] == THEY) | (facts[last, 3] == WE)
    asked = is_group[:, None] & (links.member > IMPOSSIBLE)
    each = binary_cross_entropy_with_logits(
        links.member, their_links.member.sigmoid(), reduction="none"
    )
    return loss + _MEMBERS * (each * asked).sum() / asked.sum().clamp(min=_FEWEST * REACH)


def _distance(logits: Tensor, wanted: Tensor) -> Tensor:
    ours, theirs = logits.log_softmax(1), wanted.log_softmax(1)
    return kl_div(ours, theirs, reduction="none", log_target=True).sum(1)


def _count(counts: Counter, key: str, is_right: Tensor) -> None:
    counts[key, "right"] += int(is_right.sum())
    counts[key, "all"] += len(is_right)


def _count_answers(counts: Counter, key: str, given: Tensor, answers: Tensor) -> None:
    """Accuracy; for a question whose first answer means "nothing here", F1 over the others."""
    given, answers = given[answers != UNKNOWN], answers[answers != UNKNOWN]
    if QUESTIONS[key][0] not in ("none", "keep", "narration", "pronoun", "no", "person"):
        return _count(counts, key, given == answers)
    counts[key, "right"] += 2 * int(((given == answers) & (answers > 0)).sum())
    counts[key, "all"] += int((given > 0).sum() + (answers > 0).sum())
    return None
