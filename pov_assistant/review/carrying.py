"""Carries a writer's decisions over to other settings or another draft.

Each comes out in force, or on the list of those lost. One that is in force but may have gone out
of date gets a question. One that has only lost its slot comes back when the slot does.
"""

import re
from bisect import insort
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

from pov_assistant import pipeline
from pov_assistant.reading.incremental.namesakes import carry_meanings
from pov_assistant.records import Choice, Flag, Rewrite, Settings, Slot, Span
from pov_assistant.records.reading import NARRATOR
from pov_assistant.records.spans import bounds, overlapping
from pov_assistant.retelling.renaming.forms import Forms
from pov_assistant.review import voices
from pov_assistant.review.choices import slot_at, with_gaps, with_meanings
from pov_assistant.review.lost import Decision, Lost, described, lost_at
from pov_assistant.review.questions import carry_questions, outdated, question_on
from pov_assistant.review.rewording import choices_inside, merged
from pov_assistant.review.state import Review
from pov_assistant.review.voices import Voice, voice_at

_REVISED = "Its paragraph is not in the new draft as it was."
_NO_PERSON = "That character is no longer found in the story."
_NO_SLOT = "It does not fit the way that this place is now read or told. It comes back if it does."


@dataclass(frozen=True)
class Move:
    """What a story is carried over to."""

    settings: Settings
    retell: Callable[[Rewrite, Sequence[Choice]], Rewrite]
    """Makes the new rewrite from the old one, with these choices, which are in their new places."""
    place: Callable[[Span], Span | None] = lambda span: span
    """Where a stretch is afterwards, if its words are still there."""
    gone_names: Collection[str] = ()
    """Those that the other characters no longer go by."""
    lost: Sequence[Lost] = ()
    questions: Sequence[Flag] = ()
    """With `lost`, what has come of carrying the settings themselves."""


@dataclass
class _Outcome:
    choices: list[Choice] = field(default_factory=list)
    lost: list[Lost] = field(default_factory=list)
    questions: list[Flag] = field(default_factory=list)


@dataclass(frozen=True)
class _Trial:
    """A decision, as it was, on its way to a new place."""

    decision: Decision
    now: Span
    listed: Lost | None = None
    """Its line in the list, if an earlier change has put it there."""


def carry(old: Review, move: Move) -> Review:
    """The review after the move. Its draft is still the old one."""
    before, outcome = with_meanings(old.result), _Outcome(lost=list(move.lost))
    trials, waiting = _trials(before, old.lost, move, outcome)
    live = [trial for trial in trials if _is_live(trial, before.settings, move.settings)]
    opened, inner = _opened(before, [trial.decision.choice for trial in live])
    is_live = set(map(id, live))
    outer = [trial for trial in trials if id(trial) not in is_live]
    given = [_placed(trial.decision.choice, trial.now) for trial in outer]
    given += (_placed(choice, now) for choice in inner if (now := move.place(choice)))
    after = _without_strays(opened, move.retell(opened, given), inner, move)
    gone = {*move.gone_names, *_renamed(opened, after)}
    for trial in outer:
        _follow(trial, opened, after, gone, outcome)
    for trial in live:
        _merge(trial, opened, after, gone, outcome)
    choices = with_gaps(after.source, sorted(outcome.choices, key=bounds))
    after = after if choices == after.choices else pipeline.with_choices(after, choices)
    lost = _in_batches([*waiting, *outcome.lost], old.lost, before, after)
    new = replace(old, result=after, lost=lost)
    return carry_questions(old, new, move.place, [*move.questions, *outcome.questions])


def _trials(
    before: Rewrite, listed: Sequence[Lost], move: Move, outcome: _Outcome
) -> tuple[list[_Trial], list[Lost]]:
    """The decisions to try in their new places, and the lines of the list that stay as they are."""
    choices = {bounds(choice): choice for choice in before.choices}
    wanted: list[tuple[Decision, Lost | None]] = []
    waiting: list[Lost] = []
    for entry in reversed(listed):
        if entry.decision and entry.has_substitute:
            place, meaning = bounds(entry.decision.choice), entry.decision.choice.meaning
            if place in choices and choices[place].meaning == meaning:
                del choices[place]
            else:  # The writer has decided anew.
                entry = replace(entry, decision=None)
        if entry.decision:
            wanted.append((entry.decision, entry))
        else:
            waiting.append(entry)
    wanted.sort(key=lambda pair: not (pair[1] and pair[1].has_substitute))
    wanted[:0] = [(_decision(before, choice), None) for choice in choices.values()]
    trials: list[_Trial] = []
    places: list[Span] = []
    for decision, line in wanted:
        now = move.place(decision.choice)
        trial = _Trial(decision, now or decision.choice, line)
        if now is None and line:
            waiting.append(replace(line, decision=None))
        elif now is None:
            outcome.lost.append(lost_at(before, trial.now, described(decision.choice), _REVISED))
        elif not _fits(trial, move.settings) or overlapping(places, *bounds(now)):
            outcome.lost.append(_set_aside(trial, before))
        else:
            trials.append(trial)
            insort(places, now, key=bounds)
    return trials, waiting[::-1]


def _decision(result: Rewrite, choice: Choice) -> Decision:
    slot = slot_at(result, choice)
    kind = slot.kind if slot and choice.text is not None else None
    return Decision(choice, kind, voice_at(result.settings, choice).aim(kind))


def _fits(trial: _Trial, settings: Settings) -> bool:
    return voice_at(settings, trial.now).aim(trial.decision.kind) == trial.decision.aim


def _is_live(trial: _Trial, old: Settings, new: Settings) -> bool:
    """Whether it is a rewording in which the move may change some words."""
    choice = trial.decision.choice
    is_rewording = trial.decision.kind is None and bool(choice.text and choice.text.strip())
    return is_rewording and (
        voices.book_settings(old) != voices.book_settings(new)
        or voices.passage_settings(old, choice) != voices.passage_settings(new, trial.now)
    )


def _opened(result: Rewrite, rewordings: Sequence[Choice]) -> tuple[Rewrite, list[Choice]]:
    """The rewrite with these rewordings replaced by choices on the slots under them, and those."""
    if not rewordings:
        return result, []
    others = set(result.choices) - set(rewordings)
    bare = pipeline.with_choices(result, others)
    inner = [choice for rewording in rewordings for choice in choices_inside(bare, rewording)]
    return pipeline.with_choices(bare, [*others, *inner]), inner


def _without_strays(
    before: Rewrite, after: Rewrite, inner: Iterable[Choice], move: Move
) -> Rewrite:
    """The new rewrite without those of the choices under rewordings that do not hold in it."""
    strays = set()
    for choice in inner:
        if now := move.place(choice):
            trial = _Trial(_decision(before, choice), now)
            slot = _slot_of(trial, after)
            if not (slot and slot.meaning and _fits(trial, after.settings)):
                strays.add(bounds(now))
    kept = [choice for choice in after.choices if bounds(choice) not in strays]
    return pipeline.with_choices(after, kept) if strays else after


def _follow(
    trial: _Trial, before: Rewrite, after: Rewrite, gone: Collection[str], outcome: _Outcome
) -> None:
    """A chosen candidate keeps its meaning, and may change its words. Typed words stay."""
    (choice,) = overlapping(after.choices, *bounds(trial.now))
    if trial.decision.kind is None:
        outcome.choices.append(choice)
        if choice.text is None and (name := _old_name_in(choice, before, after)):
            reason = f"You left this as it was, so it still has “{name}”, who is renamed elsewhere."
            outcome.questions.append(question_on(choice, reason))
        return
    slot = _slot_of(trial, after)
    if slot is None:
        outcome.lost.append(_set_aside(trial, before))
        return
    if not trial.decision.choice.gives_words:
        if choice.meaning:
            outcome.choices.append(choice)
        else:
            outcome.lost.append(
                lost_at(before, trial.decision.choice, described(trial.decision.choice), _NO_PERSON)
            )
        return
    old, new = _voices(trial, before, after)
    if choice.meaning and slot.meaning:
        old, meaning = new, choice.meaning
        if _is_substitute(trial, before, choice, slot):
            why = f"That is no longer one of their names, so it now reads “{slot.chosen}”."
            outcome.lost.append(replace(_set_aside(trial, before), why=why, has_substitute=True))
        elif meaning.form == slot.meaning.form:
            meaning = slot.meaning
        choice = replace(choice, text=slot.chosen, meaning=meaning)
    outcome.choices.append(choice)
    if word := voices.outdated_word(slot.chosen, old, new, gone):
        outcome.questions.append(outdated(choice, word))
    elif trial.listed and slot.meaning is None:
        reason = "These words of yours were set aside, and are back: see that they still fit."
        outcome.questions.append(question_on(choice, reason))


def _old_name_in(kept: Span, before: Rewrite, after: Rewrite) -> str | None:
    """A name in a stretch that is left alone, which a new rename would have changed."""
    for rename in after.settings.renames:
        if rename not in before.settings.renames:
            forms = Forms(rename)
            for found in forms.find(after.source, *bounds(kept)):
                if not forms.is_lowered(found):
                    return found[0]
    return None


def _merge(
    trial: _Trial, before: Rewrite, after: Rewrite, gone: Collection[str], outcome: _Outcome
) -> None:
    now = merged(before, after, trial.decision.choice, trial.now)
    outcome.choices.append(Choice(*bounds(trial.now), now.text))
    old, new = _voices(trial, before, after)
    is_retold = voices.changes_grammar(old, new) or before.settings.person != after.settings.person
    if word := voices.outdated_word(now.own_words, old, new, gone):
        outcome.questions.append(outdated(trial.now, word))
    elif is_retold and (not now.is_whole or voices.bear_on_grammar(now.own_words)):
        reason = "You worded this for other pronouns or another tense: see that it still agrees."
        outcome.questions.append(question_on(trial.now, reason))


def _slot_of(trial: _Trial, after: Rewrite) -> Slot | None:
    """The slot on which a decision holds. Off it, a mention would be put in without its verbs."""
    slot, meaning = slot_at(after, trial.now), trial.decision.choice.meaning
    if slot is None or slot.kind != trial.decision.kind:
        return None
    # A description, or another character's name, is still the writer's words if no longer offered.
    must_be_offered = meaning and meaning.character == NARRATOR and meaning.form != "description"
    return None if must_be_offered and slot.meaning is None else slot


def _is_substitute(trial: _Trial, before: Rewrite, choice: Choice, slot: Slot) -> bool:
    """Whether another name has taken the chosen one's place, and not its corrected spelling."""
    wanted, got = choice.meaning, slot.meaning
    if wanted is None or got is None or slot.chosen == choice.text or wanted.form == "pronoun":
        return False
    if wanted.form != got.form:
        return not {wanted.form, got.form} <= {"given", "whole"}
    was = slot_at(before, trial.decision.choice)
    was_offered = was is not None and any(c.meaning == got for c in was.candidates)
    return wanted.which != got.which and (was_offered or wanted.character != got.character)


def _set_aside(trial: _Trial, before: Rewrite) -> Lost:
    choice = trial.decision.choice
    line = trial.listed or lost_at(before, choice, described(choice), _NO_SLOT)
    decision = replace(trial.decision, choice=_placed(choice, trial.now))
    return replace(line, why=_NO_SLOT, decision=decision, has_substitute=False)


def _in_batches(
    lines: Iterable[Lost], earlier: Sequence[Lost], before: Rewrite, after: Rewrite
) -> tuple[Lost, ...]:
    """The list in order, with its new lines numbered and its characters' numbers renewed."""
    batch = 1 + max((line.batch for line in earlier), default=0)
    renewed = []
    for line in lines:
        decision = line.decision
        if decision and after.reading is not before.reading:
            (choice,) = carry_meanings([decision.choice], before.reading.cast, after.reading.cast)
            decision = replace(decision, choice=choice)
        renewed.append(replace(line, decision=decision, batch=line.batch or batch))
    return tuple(sorted(renewed, key=lambda line: line.batch))


def _renamed(before: Rewrite, after: Rewrite) -> set[str]:
    """The words that a renaming pass takes out of the text, or no longer puts in."""
    if before.source != after.source:
        return set()
    old, new = (
        {bounds(slot): slot.chosen for slot in result.slots if slot.kind == "name"}
        for result in (before, after)
    )
    written = {(start, end): after.source[start:end] for start, end in (*old, *new)}
    pairs = [(old.get(at, words), new.get(at, words)) for at, words in written.items()]
    return {re.sub(r"['’]s$", "", was) for was, now in pairs if was != now}


def _voices(trial: _Trial, before: Rewrite, after: Rewrite) -> tuple[Voice, Voice]:
    return voice_at(before.settings, trial.decision.choice), voice_at(after.settings, trial.now)


def _placed(choice: Choice, at: Span) -> Choice:
    return replace(choice, start=at.start, end=at.end)
