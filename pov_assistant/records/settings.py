"""What the writer asks for."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, get_args

from pov_assistant.errors import InputError
from pov_assistant.records.arguments import several
from pov_assistant.records.reading import Character, Pronouns, Tense
from pov_assistant.records.spans import Span

NameRate = Literal["less", "usual", "more"]
Thoughts = Literal["keep", "italics", "retell"]
PassageTense = Literal["present", "past", "same"]
Thoroughness = Literal["quick", "usual", "careful"]
LEAST_RISKS: dict[Thoroughness, float] = {"quick": 0.5, "usual": 0.38, "careful": 0.15}
"""At each step, flags with less risk than this are not shown."""
NEURAL_SELECTORS = ("lstm", "coref-bert", "t5")
"""These run a model at every slot."""
SELECTORS = ("ranker", "rules", *NEURAL_SELECTORS)
DEFAULT_SELECTOR = "ranker"
LONGEST_NAME = 200
MOST_ALIASES = 50
_NO_NAME = 'The narrator has no name: give one, such as "Mara" or "the stranger".'


def _check_option(what: str, value: object, known: tuple[object, ...]) -> None:
    if value not in known:
        raise InputError(f"Unknown {what} {value!r}: choose from {', '.join(map(str, known))}.")


def _clean_name(name: object) -> str:
    if not isinstance(name, str) or not name.strip():
        raise InputError(_NO_NAME)
    if len(name) > LONGEST_NAME:
        raise InputError(f"A name has {len(name):,} characters: use {LONGEST_NAME} at most.")
    return " ".join(name.split())


def _clean_kin(pair: tuple[str, str]) -> tuple[str, str]:
    if not all(isinstance(words, str) and words.strip() for words in pair):
        raise InputError(
            'A word for a relative has no replacement: give both, such as "Mom" and "her mother".'
        )
    return _clean_name(pair[0]), _clean_name(pair[1])


@dataclass(frozen=True, slots=True)
class Narrator:
    name: str
    """A name, or a noun phrase such as "the victim"."""
    pronouns: Pronouns
    aliases: tuple[str, ...] = ()
    everyday: str = ""
    """The name that the narration mostly uses. Left empty, it is worked out from the others."""

    def __post_init__(self) -> None:
        aliases = several("aliases", self.aliases, str)
        if len(aliases) > MOST_ALIASES:
            raise InputError(f"There are {len(aliases):,} aliases: give {MOST_ALIASES} at most.")
        object.__setattr__(self, "name", _clean_name(self.name))
        object.__setattr__(self, "aliases", tuple(_clean_name(a) for a in aliases if a.strip()))
        object.__setattr__(self, "everyday", _clean_name(self.everyday) if self.everyday else "")
        object.__setattr__(self, "pronouns", _clean_pronouns(self.pronouns))


def _clean_pronouns(typed: object) -> str:
    """People type "She" and "she/her"."""
    pronouns = str(typed).lower().split("/")[0].strip()
    if str(typed).lower().replace(" ", "") not in _SPELLINGS.get(pronouns, ()):
        _check_option("pronouns", typed, get_args(Pronouns))
    return pronouns


_SPELLINGS = {
    "she": ("she", "she/her", "she/her/hers"),
    "he": ("he", "he/him", "he/him/his"),
    "they": ("they", "they/them", "they/them/theirs"),
}


@dataclass(frozen=True, slots=True)
class Rename:
    """Another name for a character, or other pronouns, or both."""

    old: str
    """As the text has it."""
    new: str = ""
    pronouns: Pronouns | None = None
    nicknames: tuple[tuple[str, str], ...] = ()
    """Other names of theirs, each with what it becomes. A mapping is taken too."""

    def __post_init__(self) -> None:
        old, given = _renamed_name(self.old), self.nicknames or ()
        new = "" if self.new in ("", None) else _renamed_name(self.new)
        listed = given.items() if isinstance(given, Mapping) else given
        pairs = several("nicknames", [*listed] if isinstance(listed, tuple) else listed, tuple)
        if len(pairs) > MOST_ALIASES or any(len(pair) != 2 for pair in pairs):
            raise InputError(f"Give at most {MOST_ALIASES} nicknames, each with its new form.")
        object.__setattr__(self, "old", old)
        object.__setattr__(self, "new", "" if new == old else new)
        object.__setattr__(self, "nicknames", tuple(tuple(map(_renamed_name, p)) for p in pairs))
        if self.pronouns is not None:
            object.__setattr__(self, "pronouns", _clean_pronouns(self.pronouns))
        if not (self.new or self.pronouns or self.nicknames):
            raise InputError(f"Nothing is to change about {old}: give a new name or pronouns.")


def _renamed_name(name: object) -> str:
    if not isinstance(name, str) or not any(map(str.isalpha, name)):
        raise InputError('A rename lacks a name: give both, such as "Helen" and "Ellen".')
    return _clean_name(name)


@dataclass(frozen=True, slots=True)
class Passage(Span):
    """A chapter or any other stretch with a narrator or a tense of its own.

    What it does not set is as in the text around it. With neither, it is left alone.
    """

    narrator: Narrator | None = None
    to_tense: PassageTense | None = None

    def __post_init__(self) -> None:
        Span.__post_init__(self)
        if self.to_tense is not None:
            _check_option("tense", self.to_tense, get_args(PassageTense))

    @property
    def told(self) -> str:
        """What becomes of it, in words: "told by Tom in the past tense"."""
        by = f"by {self.narrator.name}" if self.narrator else ""
        tense = "in its own tense" if self.to_tense == "same" else f"in the {self.to_tense} tense"
        ways = [*filter(None, [by, self.to_tense and tense])]
        return f"told {' '.join(ways)}" if ways else "left alone"


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """All that a rewrite depends on besides the text and the choices."""

    narrator: Narrator | None = None
    """Needed only for a change of person to or from the third."""
    person: int = 1
    to_person: int | None = 3
    """None keeps the person, and stands for `person` itself too."""
    to_tense: Tense | None = None
    """None keeps the tense."""
    renames: tuple[Rename, ...] = ()
    selector: str = DEFAULT_SELECTOR
    name_rate: NameRate = "usual"
    thoroughness: Thoroughness = "usual"
    thoughts: Thoughts = "keep"
    """What becomes of direct thought that has no marks."""
    kin: tuple[tuple[str, str], ...] = ()
    """Words such as "Mom", each with what it becomes: itself, "her mother" or a name."""
    barred_descriptions: tuple[str, ...] = ()
    """Phrases such as "the doctor" that may not take the place of anyone's pronoun."""
    passages: tuple[Passage, ...] = ()
    """Where two overlap, the later one in this tuple holds."""
    narrated: tuple[Span, ...] = ()
    """A few words of each author's note or thought that the writer says is narration after all."""
    characters: tuple[Character, ...] = ()
    """The writer's corrections. Each replaces the character with its id."""
    merges: tuple[tuple[int, int], ...] = ()
    """Pairs of character ids: the first is really the second."""
    coref_model: str | None = None
    """A full fastcoref checkpoint, by name or folder, in place of the shipped head."""
    selector_model: str | None = None
    """The folder of a trained selector, in place of the shipped one."""

    def __post_init__(self) -> None:
        _check_option("person", self.person, (1, 2, 3))
        if self.to_person == self.person:
            object.__setattr__(self, "to_person", None)
        if self.to_person is not None:
            _check_option("person to change to", self.to_person, (1, 2, 3))
            if self.narrator is None and 3 in (self.person, self.to_person):
                raise InputError(_NO_NAME)
        if self.to_tense is not None:
            _check_option("tense", self.to_tense, get_args(Tense))
        _check_option("selector", self.selector, SELECTORS)
        if self.person == 3 and self.to_person and self.selector == "rules":
            raise InputError(
                "The selector rules finds no cast, and a story told in the third person needs "
                f"one: choose {DEFAULT_SELECTOR}."
            )
        if self.selector_model is not None and self.selector not in NEURAL_SELECTORS:
            raise InputError(
                f"The selector {self.selector} takes no checkpoint: leave out the selector model, "
                f"or choose from {', '.join(NEURAL_SELECTORS)}."
            )
        _check_option("name rate", self.name_rate, get_args(NameRate))
        _check_option("thoroughness", self.thoroughness, get_args(Thoroughness))
        _check_option("treatment of thoughts", self.thoughts, get_args(Thoughts))
        object.__setattr__(self, "kin", tuple(map(_clean_kin, self.kin)))
        self._check_renames()

    def _check_renames(self) -> None:
        if len(self.renames) > MOST_ALIASES:
            raise InputError(
                f"There are {len(self.renames):,} renames: give {MOST_ALIASES} at most."
            )
        seen = set()
        for rename in self.renames:
            if rename.old.lower() in seen:
                raise InputError(f"{rename.old} is renamed twice: keep one of the two.")
            seen.add(rename.old.lower())
            if rename.pronouns and self.selector == "rules":
                raise InputError(
                    f"The selector rules finds no cast, so it cannot tell which pronouns are "
                    f"{rename.old}’s: choose {DEFAULT_SELECTOR}."
                )

    @property
    def narrators(self) -> list[Narrator]:
        """Each once, the story's own first."""
        named = [self.narrator, *(passage.narrator for passage in self.passages)]
        return list(dict.fromkeys(filter(None, named)))

    @property
    def changes_tense(self) -> bool:
        """Whether a tense is asked for anywhere."""
        return bool(self.to_tense) or any(p.to_tense in get_args(Tense) for p in self.passages)

    def check_change(self) -> None:
        """Refuse settings that ask for nothing."""
        if self.to_person is None and not self.changes_tense and not self.renames:
            raise InputError(
                "The person and the tense would both stay as they are: choose another person, "
                "another tense or both, or rename a character."
            )

    def passage_at(self, span: Span) -> Passage | None:
        """The passage that holds where this stretch starts."""
        return next(self._passages_at(span), None)

    def _passages_at(self, span: Span) -> Iterator[Passage]:
        return (p for p in reversed(self.passages) if p.start <= span.start < p.end)

    def narrator_at(self, span: Span) -> Narrator | None:
        """Who tells this part of the text; None where it is left alone, or nobody is named."""
        for passage in self._passages_at(span):
            if passage.narrator or not passage.to_tense:
                return passage.narrator
        return self.narrator

    def tense_at(self, span: Span) -> Tense | None:
        """The tense that this part of the text is put in; None where it keeps its own."""
        for passage in self._passages_at(span):
            if passage.to_tense or not passage.narrator:
                return None if passage.to_tense == "same" else passage.to_tense
        return self.to_tense

    def leaves_alone(self, span: Span) -> bool:
        passage = self.passage_at(span)
        return passage is not None and not (passage.narrator or passage.to_tense)
