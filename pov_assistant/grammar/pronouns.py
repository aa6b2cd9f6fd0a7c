"""Personal pronouns by case."""

from typing import get_args

from pov_assistant.records.reading import Case, Pronouns


def _by_case(forms: str) -> dict[Case, str]:
    return dict(zip(get_args(Case), forms.split(), strict=True))


FIRST = _by_case("i me my mine myself")
FIRST_PLURAL = _by_case("we us our ours ourselves")
SECOND = _by_case("you you your yours yourself")
THIRD: dict[Pronouns, dict[Case, str]] = {
    "she": _by_case("she her her hers herself"),
    "he": _by_case("he him his his himself"),
    "they": _by_case("they them their theirs themselves"),
}
SINGULAR_THEY_REFLEXIVE = "themself"
THIRD_FORMS = frozenset(
    [SINGULAR_THEY_REFLEXIVE, *(form for forms in THIRD.values() for form in forms.values())]
)
PERSONAL_FORMS = THIRD_FORMS.union(FIRST.values(), FIRST_PLURAL.values(), SECOND.values(), ["it"])
