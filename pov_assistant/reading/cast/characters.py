"""The cast as the writer sees it, and the mentions that point into it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from pov_assistant.lexicon.people_words import SOLE_RELATIVES
from pov_assistant.reading.answers import Answers
from pov_assistant.reading.cast.chains import Chances
from pov_assistant.reading.cast.resolution import resolve
from pov_assistant.records import Character, Mention
from pov_assistant.records.reading import NARRATOR, Pronouns

_LIKELY, _RUNNER_UP = 0.5, 0.01
_PRONOUNS: dict[str, Pronouns] = {"she": "she", "he": "he", "plural": "they", "they": "they"}
_DETERMINERS = frozenset(
    "the a an this that these those my our your his her their some another one two".split()
)


def find_cast(
    text: str, answers: Answers, others: Mapping[int, Mention], own: Mapping[int, Mention]
) -> tuple[list[Character], dict[int, Mention], dict[int, Mention]]:
    """The characters, numbered as they first appear, and both kinds of mention, filled in.

    `others` are other people's by their last word, and `own` the narrator's and their group's.
    """
    resolution = resolve(text, answers, others)
    rows = {last: row for row, last in enumerate(answers.last.tolist())}
    groups: dict[int, list[tuple[Mention, float]]] = defaultdict(list)
    for last, mention in others.items():
        who, chance = next(iter(resolution.chances[rows[last]].items()))
        groups[who].append((mention, chance))
    offered = {w for row in resolution.chances for w, p in row.items() if 0.1 < p < _LIKELY}
    offered.update(who for members in resolution.members for who in members)
    cast: dict[object, Character] = {}
    characters: dict[int, Character] = {}
    for who, group in groups.items():
        mentions = [mention for mention, _ in group]
        names = _labels(text, mentions, "name") or _labels(text, mentions, "noun")
        if who != NARRATOR and (_matters(group) or (names and who in offered)):
            said = {mention.pronouns for mention in mentions} - {None}
            agreed = said.pop() if len(said) == 1 else None
            pronouns = _PRONOUNS.get(resolution.genders.get(who, ""), agreed)
            is_kin = bool(names) and names[0].removeprefix("my ") in SOLE_RELATIVES
            key = names[0] if is_kin else who
            characters[who] = cast.setdefault(key, Character(len(cast), names, pronouns))
    ids = {who: character.id for who, character in characters.items()}

    def members(at: int) -> tuple[int, ...]:
        return tuple(ids[w] for w in resolution.members[rows[at]] if w in ids) if at in rows else ()

    filled = {
        last: replace(
            _filled(mention, resolution.chances[rows[last]], characters), members=members(last)
        )
        for last, mention in others.items()
    }
    own = {at: replace(m, members=found) if (found := members(at)) else m for at, m in own.items()}
    return list(cast.values()), filled, own


def _filled(mention: Mention, chances: Chances, characters: Mapping[int, Character]) -> Mention:
    (who, chance), *rest = chances.items()
    character = characters.get(who)
    is_pronoun = mention.form == "pronoun"
    return replace(
        mention,
        character=NARRATOR if who == NARRATOR else character.id if character else None,
        confidence=round(chance, 4) if character or who == NARRATOR else 0.0,
        others=tuple(
            (characters[other].id, round(p, 4))
            for other, p in rest
            if other in characters and p >= _RUNNER_UP and characters[other] != character
        ),
        pronouns=mention.pronouns if is_pronoun or not character else character.pronouns,
    )


def _labels(text: str, mentions: Sequence[Mention], form: str) -> tuple[str, ...]:
    labels = Counter[str]()
    for mention in mentions:
        if mention.form == form:
            first, *rest = text[mention.start : mention.end].split()
            is_opening = form == "noun" and first.lower() in _DETERMINERS
            labels[" ".join([first.lower() if is_opening else first, *rest])] += 1
    return tuple(label for label, _ in labels.most_common())


def _matters(group: Sequence[tuple[Mention, float]]) -> bool:
    """A passer-by who has no name and never comes up again is left out, as is a bare "they"."""
    forms = {mention.form for mention, _ in group}
    if forms == {"pronoun"}:
        return len(group) > 1 and group[0][0].pronouns != "they"
    return "name" in forms or len(group) > 1
