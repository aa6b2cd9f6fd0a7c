"""What the narrator is to a relative: to "my father" they are "his son"."""

from pov_assistant.records.reading import Pronouns

_CHILD = ("daughter", "son", "child")
_PARENT = ("mother", "father", "parent")
_SIBLING = ("sister", "brother", "sibling")
_SPOUSE = ("wife", "husband", "spouse")
_GRANDCHILD = ("granddaughter", "grandson", "grandchild")
_NIECE = ("niece", "nephew", "relative")
_AUNT = ("aunt", "uncle", "relative")

RELATIONS: dict[str, tuple[str, tuple[str, str, str]]] = {
    **dict.fromkeys(("father", "dad", "papa"), ("his", _CHILD)),
    **dict.fromkeys(("mother", "mom", "mum", "mama"), ("her", _CHILD)),
    **dict.fromkeys(("grandfather", "grandpa"), ("his", _GRANDCHILD)),
    **dict.fromkeys(("grandmother", "grandma"), ("her", _GRANDCHILD)),
    "parents": ("their", _CHILD),
    "son": ("his", _PARENT),
    "daughter": ("her", _PARENT),
    "brother": ("his", _SIBLING),
    "sister": ("her", _SIBLING),
    "husband": ("his", _SPOUSE),
    "wife": ("her", _SPOUSE),
    "uncle": ("his", _NIECE),
    "aunt": ("her", _NIECE),
    "nephew": ("his", _AUNT),
    "niece": ("her", _AUNT),
}

KIN_NAMES: dict[str, str] = {
    **dict.fromkeys("mother mom mum mam mama mamma momma mommy mummy ma".split(), "mother"),
    **dict.fromkeys("father dad daddy papa pa pap pop pops da".split(), "father"),
    **dict.fromkeys("grandmother grandma granny gran gram grams nana nanna".split(), "grandmother"),
    **dict.fromkeys("grandfather grandpa granddad grandad gramps".split(), "grandfather"),
    **dict.fromkeys("aunt auntie aunty".split(), "aunt"),
    "uncle": "uncle",
}
"""What a relative is called in place of a name, and what they are."""


def seen_from(relative: str, pronouns: Pronouns) -> str:
    owner, nouns = RELATIONS[relative]
    return f"{owner} {nouns[('she', 'he', 'they').index(pronouns)]}"
