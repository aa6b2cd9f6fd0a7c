"""What the models found in a text. Nothing here depends on the narrator's name or pronouns."""

from dataclasses import dataclass
from typing import Literal

from pov_assistant.records.layout import Layout
from pov_assistant.records.spans import Flag, Span

Pronouns = Literal["she", "he", "they"]
Case = Literal["subject", "object", "determiner", "possessive", "reflexive"]
"""I, me, my, mine, myself."""
Role = Literal["subject", "object", "possessor", "other"]
Form = Literal["pronoun", "name", "noun"]
Referent = Literal["narrator", "group", "other"]


@dataclass(frozen=True, slots=True)
class Verb(Span):
    """A verb that agrees with a mention, in the form it takes after "she" and after "they"."""

    singular: str
    plural: str


@dataclass(frozen=True, slots=True)
class Contraction(Span):
    """The ending of "I'm" or "she'd", apostrophe included."""

    meaning: Literal["be", "have", "own", "had", "would", "will"]
    """`own` is "have" as a main verb: "I've no idea"."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Mention(Span):
    """A pronoun, name or noun phrase in the narration that stands for a person or people."""

    referent: Referent
    form: Form
    case: Case
    role: Role
    """`subject` is any subject; `depth` tells a main clause's from the others."""
    depth: int = 0
    """How many clauses lie between it and the main clause of its sentence."""
    pronouns: Pronouns | None = None
    """What another character is called by, where that is known; "they" for a plural."""
    scene: int = 0
    block: int = 0
    sentence: int = 0
    """Counts up through the text."""
    capital: Literal["none", "first", "all"] = "none"
    """The capitals that a pronoun in this place would have."""
    coordinated: bool = False
    """One half of a pair, as in "Tom and I"."""
    needs_name: bool = False
    """A pronoun would be awkward here: "Tom and I", "the old me"."""
    anticipates: bool = False
    """It leads up to the narrator's next mention: "With my collar up, I", "my brother and I"."""
    speech_tag: bool = False
    """The subject of the verb that goes with a quotation: "I said"."""
    contraction: Contraction | None = None
    verbs: tuple[Verb, ...] = ()
    character: int | None = None
    """For another character, the `Character.id`."""
    confidence: float = 0.0
    """The probability that `character` is right."""
    descriptions: tuple[str, ...] = ()
    """For the narrator, what the text says of them here: "the doctor", "my father"."""
    lean: float = 0.0
    """The selector's reading of the words around it: above 0 for a name, below for a pronoun."""


@dataclass(frozen=True, slots=True)
class Character:
    """Someone other than the narrator."""

    id: int
    names: tuple[str, ...]
    """The most used first. A character with no name has a noun phrase: "the sergeant"."""
    pronouns: Pronouns | None


@dataclass(frozen=True, slots=True)
class Reading:
    """The slow part of a rewrite. With it, any choice or setting is applied without a model."""

    text: str
    layout: Layout
    mentions: tuple[Mention, ...]
    sentences: tuple[int, ...]
    """Where each sentence with narration starts; `Mention.sentence` indexes it."""
    cast: tuple[Character, ...]
    flags: tuple[Flag, ...]
    models: tuple[str, ...]
    """The name and fingerprint of each model that read the text."""
    is_formatted: bool = False
    """The layout's marks came with the text, from a Word file, and not from Markdown in it."""
