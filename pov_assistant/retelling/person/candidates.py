"""The words that could stand for the narrator and for the narrator's group."""

import re

from pov_assistant.grammar.pronouns import SINGULAR_THEY_REFLEXIVE, THIRD
from pov_assistant.grammar.relations import seen_from
from pov_assistant.grammar.wording import in_case, with_capitals
from pov_assistant.records import Meaning, Mention, Narrator
from pov_assistant.records.reading import NARRATOR
from pov_assistant.retelling.person.context import Context, Option
from pov_assistant.retelling.person.names import meaning_of

_MOST_DESCRIPTIONS = 2


def group_option(mention: Mention) -> Option:
    they = with_capitals(THIRD["they"][mention.case], mention)
    return Option(they, "pronoun", plural=True, meaning=Meaning("pronoun"))


def narrator_options(context: Context, apostrophe: str) -> list[Option]:
    """In the mention's case and capitals."""
    mention, narrator = context.mention, context.narrator
    they = narrator.pronouns == "they"
    forms = [THIRD[narrator.pronouns][mention.case]]
    if mention.case == "reflexive" and they:
        forms.insert(0, SINGULAR_THEY_REFLEXIVE)
    options = [
        Option(
            with_capitals(form, mention),
            "pronoun",
            they,
            rank,
            Meaning("pronoun", NARRATOR, form if rank else ""),
        )
        for rank, form in enumerate(forms)
    ]
    if mention.case == "reflexive":
        return options

    def worded(phrase: str) -> str:
        return with_capitals(in_case(phrase, mention.case, apostrophe), mention)

    names = context.cast.namesakes(narrator).names_at(mention)
    if narrator.name != names[0] and _introduces(context) and _is_fuller(narrator):
        names.insert(0, names.pop(names.index(narrator.name)))
    options += [
        Option(worded(name), "name", rank=rank, meaning=meaning_of(name, narrator))
        for rank, name in enumerate(names)
    ]
    described = [pair for pair in _descriptions(context) if pair[0] not in names]
    options += [
        Option(worded(phrase), "description", False, rank, Meaning("description", NARRATOR, found))
        for rank, (phrase, found) in enumerate(described)
    ]
    return list({option.text: option for option in reversed(options)}.values())[::-1]


def _is_fuller(narrator: Narrator) -> bool:
    """Whether the whole name reads as prose: "Quinn, Mara" and "Mara (Bug) Quinn" do not."""
    return not re.search(r'[("“]|,(?! (?:Jr|Sr)\b)', narrator.name)


def _introduces(context: Context) -> bool:
    """Whether this is the first time that the text can name its first narrator."""
    if context.own or context.floor or context.mention.case != "subject":
        return False
    mentions = context.reading.mentions
    before = (mentions[at] for at in range(context.index - 1, -1, -1))
    return not any(m.referent == "narrator" and not m.anticipates for m in before)


def _descriptions(context: Context) -> list[tuple[str, str]]:
    """Each as it would be used, and as the reading has it: "his daughter" for "my father"."""
    phrases: dict[str, str] = {}
    for found in (phrase for mention in context.own for phrase in mention.descriptions):
        relative = found.removeprefix("my ")
        phrase = found if relative == found else seen_from(relative, context.narrator.pronouns)
        if context.cast.may_stand(phrase):
            phrases.setdefault(phrase, found)
    return list(phrases.items())[:_MOST_DESCRIPTIONS]
