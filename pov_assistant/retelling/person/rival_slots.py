"""The slot of a rival's pronoun: the pronoun as written, and the names of whoever it may mean."""

from pov_assistant.grammar.wording import in_case, with_capitals
from pov_assistant.records import Candidate, Character, Flag, Meaning, Slot
from pov_assistant.records.spans import FlagKind
from pov_assistant.retelling.person.contenders import Contender
from pov_assistant.retelling.person.context import Context
from pov_assistant.retelling.person.names import names_of
from pov_assistant.retelling.person.runs import along_run
from pov_assistant.retelling.person.scene_names import SceneNames

RENAME_THRESHOLD = 0.7
"""A wrong name changes who did what, so below this confidence a name is only offered."""
LEAST_RISK = 0.1
"""No step of thoroughness shows a flag with less."""
_WRONG_NAME = 2.0
"""What a wrong name costs a writer, beside a needless or a missing one."""
_SURE = 0.85
_MOST_PEOPLE = 5
_OTHER_WORDING, _ANYONE = 0.004, 0.008


def rival_slot(
    context: Context, rival: Contender, need: float, scene: SceneNames, apostrophe: str
) -> Slot:
    """`need` is the probability that an editor would put a name here."""
    mention, sure = rival.mention, rival.confidence
    people = _people(context, rival, scene)
    known = context.cast.character(rival.who)
    names, is_used = scene.of(known, mention) if known else ([], False)
    is_worth = sure * (1 - need) + (1 - sure) * _WRONG_NAME < need
    renames = bool(names) and is_used and is_worth and sure >= RENAME_THRESHOLD
    offered = [
        (name, person.id, share * (_OTHER_WORDING if rank else 1))
        for person, share in people.items()
        for rank, name in enumerate(names if person is known else scene.of(person, mention)[0][:1])
    ]
    total = max(sum(share for _, _, share in offered), 1.0)
    wanted = max(need, 0.001) if renames or need < 0.49 else 0.49
    candidates: dict[str, Candidate] = {}
    for name, who, share in sorted(offered, key=lambda offer: -offer[2]):
        called = context.cast.called(name, context.narrator)
        words = with_capitals(in_case(called, mention.case, apostrophe), mention)
        chance, meaning = round(wanted * share / total, 6), Meaning("alias", who, name)
        candidates.setdefault(words, Candidate(words, chance, "name", meaning=meaning))
    ranked = list(candidates.values())
    written = context.reading.text[mention.start : mention.end]
    note = f"Could mean {names_of(context.narrator)[0]}" if need >= LEAST_RISK else ""
    rest = round(1 - sum(candidate.probability for candidate in ranked), 6)
    ranked.insert(renames, Candidate(written, rest, "pronoun", note, Meaning("pronoun", rival.who)))
    flag = _flag(context, rival, need, names[0] if names else None, renames=renames)
    entity = names[0] if names else "someone else"
    return Slot(mention.start, mention.end, entity, tuple(ranked), flag=flag)


def _people(context: Context, rival: Contender, scene: SceneNames) -> dict[Character, float]:
    """Whom it may mean, likeliest first, and then the others of the scene."""
    mention, people = rival.mention, dict[Character, float]()
    linked = [(rival.who, rival.confidence), (mention.character, _ANYONE * 2), *mention.others]
    for number, chance in linked:
        if person := context.cast.character(number):
            people.setdefault(
                person, min(chance, max(1 - rival.confidence, _ANYONE)) if people else chance
            )
    for rank, person in enumerate(scene.around(mention)):
        people.setdefault(person, _ANYONE * (1 - rank / 20))
    return dict(list(people.items())[:_MOST_PEOPLE])


def _flag(
    context: Context, rival: Contender, need: float, name: str | None, *, renames: bool
) -> Flag | None:
    mention = rival.mention
    risk = 1 - rival.confidence * need + (1 - rival.confidence) if renames else need
    if risk < LEAST_RISK:
        return None
    written = context.reading.text[mention.start : mention.end]
    narrator = names_of(context.narrator)[0]
    is_doubtful = rival.confidence < _SURE or name is None
    kind: FlagKind = "name-or-pronoun"
    if renames:
        reason = f"“{written}” could now be read as {narrator}. It was taken to mean {name}."
        kind = "right-person" if is_doubtful else kind
    elif is_doubtful:
        reason = f"“{written}” is someone else, but could now be read as {narrator}."
        kind = kind if _was_asked(context, risk) else "who-is-meant"
    else:
        reason = f"“{written}” seems to be {name}, but could now be read as {narrator}."
    titles = {"right-person": "The right person?", "who-is-meant": "Who is meant?"}
    title = titles.get(kind, "Name or pronoun?")
    return Flag(mention.start, mention.end, reason, title, round(min(risk, 1.0), 4), kind)


def _was_asked(context: Context, risk: float) -> bool:
    """Whether an earlier pronoun of the run asks who is meant, wherever this one would show."""
    reach = context.earlier[-1].start if context.earlier else context.mention.start
    for earlier in along_run(context.reading, context.cast, context.index, -1):
        if earlier.start < reach:
            break
        flag = (slot := context.slots.get(earlier.start)) and slot.flag
        if flag and flag.kind == "who-is-meant" and flag.risk >= min(risk, 0.5):
            return True
    return False
