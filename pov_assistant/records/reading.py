"""What the models found in a text. Nothing here depends on the narrator's name or pronouns."""

from bisect import bisect_right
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
Tense = Literal["present", "past"]

NARRATOR = -1
"""Stands for the narrator wherever a `Character.id` is expected."""
READING_VERSION = 3
"""Raise it when readings gain something that a feature needs. Version 1 has only the verbs that
agree with the narrator, and the contractions after pronouns. Version 2 lacks the timeline's
judgements of tense."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Verb(Span):
    """A finite verb of the narration, with any "n't". In "I'm" it covers "'m"."""

    lemma: str
    """In lower case. A past modal has its present: "can" for "could", "will" for "would"."""
    tense: Tense
    subject: int | None = None
    """The start of its subject's mention, in the same paragraph; None if that is no mention.
    In "my sister runs" it is the sister's, although "my" starts there too."""
    person: int = 3
    plural: bool = False
    """With `person`, its subject as written."""
    agrees: bool = True
    """False where it would not follow a change of that mention: "if I were", "Tom and I are"."""
    contracted: bool = False
    auxiliary: bool = False
    """True for modals, and in "I've left"; False in "I've no idea" and "I will it to move"."""
    inverted: bool = False
    """It stands before its subject: "is she late?"."""
    main: Span | None = None
    """The next verb after an auxiliary: "gone" in "had never gone"."""
    confidence: float = 1.0
    """The probability that it is a finite verb with that subject."""
    to_past: tuple[float, float, float] | None = None
    """For a retelling in the past, the probabilities that it is kept, takes the past ("walks" to
    "walked", "has gone" to "had gone") or takes the past perfect ("left" to "had left")."""
    to_present: tuple[float, float, float] | None = None
    """For one in the present, that it is kept, takes the present ("walked" to "walks", "had gone"
    to "has gone") or loses its perfect ("had gone" to "went")."""
    other_sense: bool = False
    """To lie is to tell a lie here, or to hang is to execute."""
    past: float = 0.0
    """The probability that it is in the past tense, which "put" does not show."""
    short: float = 0.0
    """The probability that the writer would make an ending of it in the present: "I'm"."""


@dataclass(frozen=True, slots=True)
class Likely(Span):
    """A stretch, with the probability that it is what its list says."""

    probability: float


@dataclass(frozen=True, slots=True)
class TimeWord(Span):
    """A word such as "now" or "ago", with the probability that an editor changes it."""

    to_past: float
    to_present: float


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
    character: int | None = None
    """For another character, the `Character.id`."""
    confidence: float = 0.0
    """The probability that `character` is right."""
    others: tuple[tuple[int, float], ...] = ()
    """The runners-up to `character`, likeliest first: ids with their probabilities."""
    members: tuple[int, ...] = ()
    """The ids of the characters that a "they" or "we" stands for."""
    generic: float = 0.0
    """The probability that a "we" or "you" means everyone."""
    descriptions: tuple[str, ...] = ()
    """For the narrator, what the text says of them here: "the doctor", "my father"."""
    lean: float = 0.0
    """Only in readings of version 1, whose ranker went by it."""
    leans: tuple[float, ...] = ()
    """For a pronoun, the log odds that an editor puts a name here if the narrator becomes she, he
    or they, judged from the words around it."""
    viewpoint: float = 0.0
    """In the third person, the probability that this is the viewpoint character, or their group."""
    absent: float = 0.0
    """The probability that they are only thought or spoken of."""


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
    mentions: tuple[Mention, ...] = ()
    """Sorted by start, as are the other spans."""
    sentences: tuple[int, ...] = ()
    """Where each sentence with narration starts; `Mention.sentence` indexes it."""
    cast: tuple[Character, ...] = ()
    flags: tuple[Flag, ...] = ()
    models: tuple[str, ...] = ()
    """The name and fingerprint of each model that read the text."""
    is_formatted: bool = False
    """The layout's marks came with the text, from a Word file, and not from Markdown in it."""
    verbs: tuple[Verb, ...] = ()
    thoughts: tuple[Likely, ...] = ()
    """Direct thought that has no marks."""
    asides: tuple[Likely, ...] = ()
    """Words to the reader."""
    times: tuple[TimeWord, ...] = ()
    spoken: tuple[Mention, ...] = ()
    """The names, noun phrases and third-person pronouns in speech, marked thought and letters.
    Those that mean the narrator have `NARRATOR` as their character."""
    version: int = READING_VERSION

    def opens_sentence(self, at: int) -> bool:
        """Whether only punctuation stands before this offset in its sentence."""
        number = bisect_right(self.sentences, at) - 1
        return number >= 0 and not any(map(str.isalnum, self.text[self.sentences[number] : at]))
