"""One labelled passage told in other ways: in the past, in another person, under other names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from random import Random

from pov_assistant.reading.encoder.tokens import PRONOUN_CLASSES, starts_sentence
from pov_assistant.reading.encoder.words import GLUED, NARRATION, SPACED
from training.reader.labelled import NARRATOR_ID, VIEWPOINT_ID, LabelledText, LabelledWord

Words = list[LabelledWord]
Names = dict[str, list[str]]

_CASES = ("subject", "object", "determiner", "possessive", "reflexive")
_FORMS = {
    key: dict(zip(_CASES, forms.split(), strict=True))
    for key, forms in {
        "i": "i me my mine myself",
        "we": "we us our ours ourselves",
        "you": "you you your yours yourself",
        "she": "she her her hers herself",
        "he": "he him his his himself",
        "they": "they them their theirs themselves",
    }.items()
}
_CASE_OF = {form: case for forms in _FORMS.values() for case, form in forms.items()}
_AFTER_SHE = {"am": "is", "'m": "'s", "'ve": "'s", "have": "has", "are": "is"}
_AFTER_THEY = {"am": "are", "'m": "'re", "was": "were"}
_MAY_BE_ENDINGS = ("was", "were", "had", "would")
_UNINFLECTED = ("can", "ca", "will", "wo", "'ll", "may", "must", "shall", "sha", "ai")


def given_names(texts: Iterable[LabelledText]) -> Names:
    """By gender, the one-word names that few texts use, which leaves out "Mom" and "Sarge"."""
    uses = Counter[tuple[str, str]]()
    for text in texts:
        named = (w for w in text.words if w.labels.get("mention") == "name" and w.text.istitle())
        uses.update(
            {(w.labels.get("gender", ""), w.text) for w in named if w.labels["length"] == "1"}
        )
    names: Names = defaultdict(list)
    for (gender, name), count in sorted(uses.items()):
        if count <= 3 and gender in ("she", "he"):
            names[gender].append(name)
    return dict(names)


def renamed(words: Words, names: Names, random: Random) -> tuple[Words, dict[str, str]]:
    """A copy in which most names are swapped for others, and the swaps."""
    swaps: dict[str, str] = {}
    for word in words:
        pool = names.get(word.labels.get("gender", ""), ())
        if word.labels.get("mention") == "name" and word.text not in swaps:
            is_swapped = word.text in pool and random.random() < 0.7
            swaps[word.text] = random.choice(pool) if is_swapped else word.text
    return [word.copy(swaps.get(word.text)) for word in words], swaps


def excerpt(words: Words, length: int, random: Random) -> Words:
    """Whole sentences, about so many words of them."""
    if len(words) <= length:
        return words
    first = max(random.randrange(-length // 3, len(words) - length // 2), 0)
    while not starts_sentence(words, first):
        first -= 1
    last = min(first + length, len(words))
    while last < min(len(words), first + length + 80) and not starts_sentence(words, last):
        last += 1
    return words[first:last]


def is_present(words: Sequence[LabelledWord]) -> bool:
    """Whether enough of the verbs are present ones that change."""
    tenses = Counter(w.labels.get("verb") for w in words if w.labels.get("verb") != "present")
    changing = sum(w.labels.get("verb") == "present" and "past" in w.labels for w in words)
    return changing * 3 > tenses["past"]


def in_the_past(words: Words) -> Words:
    """With the labelled edits made. Undoing them is what `to_present` asks for."""
    undone = {"to_present": "keep"} if is_present(words) else {}
    by_id = {word.labels["id"]: dict(word.labels) for word in words}
    retold: Words = []
    for word in words:
        parts = [word.copy(text) for text in word.labels.get("past", [word.text])]
        finite, of = word.labels.get("finite", (None, None))
        for number, part in enumerate(parts):
            if "past" in word.labels:
                part.labels = {key: v for key, v in word.labels.items() if key in ("voice", "id")}
                is_ending = part.text[0] == "'" or part.text == "n't"
                part.gap = GLUED if is_ending else SPACED if number else word.gap or SPACED
                part.text = _as_capital(part.text, word.text.istitle() and not number)
                if part.text.lower() == word.text.lower() and "verb" not in word.labels:
                    part.labels = dict(word.labels)
            if part.kind == NARRATION:
                part.labels |= {"to_past": "keep"} | undone
            if number == finite and of in by_id:
                was = by_id[of]
                part.labels |= {k: was[k] for k in ("agreement", "subject", "sense") if k in was}
                part.labels |= {"verb": "past"} | ({"to_present": was["to_past"]} if undone else {})
                if undone and part.text.lower() in _MAY_BE_ENDINGS:
                    part.labels["short"] = word.text[0] == "'"
                if "past_sense" in word.labels:
                    part.labels["sense"] = word.labels["past_sense"]
            elif "past" in word.labels and not number and undone and "verb" not in word.labels:
                part.labels["to_present"] = word.labels.get("to_past", "keep")
            elif "past" in word.labels and number:
                part.labels["verb"] = "none"
        retold += parts
    return retold


def in_the_second_person(words: Words) -> Words:
    """The words are changed in place."""
    for at, word in enumerate(words):
        if _is_narrators(word) and word.labels["who"] == NARRATOR_ID:
            _put_pronoun(words, at, "you")
        elif word.labels.get("agreement") == "first" and _is_retold(word):
            _agree(word, "they")
    return words


def in_the_third_person(
    words: Words, pronouns: str, names: dict[str, str], random: Random
) -> Words:
    """As the labeller retold it, or with the narrator named more or less often than that."""
    kept, added = random.choice([(1, 0), (1, 0), (0.4, 0), (0.15, 0), (1, 0.2)])
    retold: Words = []
    is_introduced = False
    for at, word in enumerate(words):
        labels, ending = word.labels, []
        who, is_named = labels.get("who"), labels.get("named")
        if who and (word.kind == NARRATION or word.opens_speech):
            labels["viewpoint"] = "yes" if NARRATOR_ID in who.split("+") else "no"
        case = _CASE_OF.get(word.text.lower())
        if _is_narrators(word):
            _put_pronoun(words, at, pronouns if who == NARRATOR_ID else "they")
            labels |= {
                "gender": pronouns if who == NARRATOR_ID else "plural",
                "presence": "present",
            }
            is_named = random.random() < ((kept if is_introduced else 1) if is_named else added)
        elif word.text.lower() in ("her", "his"):
            case = None
        elif labels.get("agreement") == "first" and _is_retold(word):
            _agree(word, pronouns)
        if is_named and names.get(who or "") and case not in (None, "reflexive"):
            is_introduced |= who == NARRATOR_ID
            *opening, word.text = names[who or ""].split()
            retold += [LabelledWord(text, SPACED, NARRATION) for text in opening]
            if opening:
                retold[-len(opening)].gap, word.gap = word.gap, SPACED
            labels |= {"mention": "name", "length": str(min(len(opening) + 1, 8)), "case": case}
            labels.pop("meant", None)
            if case in ("determiner", "possessive"):
                others = {"verb": "none", "mention": "none", "to_past": "keep"}
                ending = [LabelledWord("'s", GLUED, NARRATION, labels=others)]
        if who:
            ids = (id * 2 if id == VIEWPOINT_ID else id for id in who.split("+"))
            labels["who"] = "+".join(VIEWPOINT_ID if id == NARRATOR_ID else id for id in ids)
        elif labels.get("meant") in ("nobody", "everyone"):
            labels["viewpoint"] = "no"
        labels.pop("named", None)
        retold += [word, *ending]
    return retold


def _is_retold(word: LabelledWord) -> bool:
    return word.kind == NARRATION and word.labels.get("voice") != "thought"


def _is_narrators(word: LabelledWord) -> bool:
    lower = word.text.lower()
    is_first = lower in _FORMS["i"].values() or lower in _FORMS["we"].values()
    return is_first and NARRATOR_ID in word.labels.get("who", "").split("+") and _is_retold(word)


def _put_pronoun(words: Words, at: int, person: str) -> None:
    word = words[at]
    case = _CASE_OF[word.text.lower()]
    before = words[at - 1].text if at else "."
    opens = word.gap > SPACED or before in (".", "?", "!") or starts_sentence(words, at)
    opens |= before in "\"'" and words[max(at - 2, 0)].text == "."
    is_capital = opens if word.text == "I" else word.text[0].isupper()
    word.text = _as_capital(_FORMS[person][case], is_capital)
    word.labels |= {} if case == "reflexive" else {"case": case}
    assert person == "you" or word.text.lower() in PRONOUN_CLASSES


def _agree(verb: LabelledWord, pronouns: str) -> None:
    lower, is_capital = verb.text.lower(), verb.text.istitle()
    verb.labels["agreement"] = "plural" if pronouns == "they" else "singular"
    if pronouns == "they":
        lower = _AFTER_THEY.get(lower, lower)
    elif verb.labels.get("verb") == "present" and lower not in _UNINFLECTED:
        if lower in ("'m", "'ve"):
            verb.labels["sense"] = "usual" if lower == "'m" else "other"
        regular = re.sub(r"(?<=[^aeiou])y$", "ie", lower)
        regular += "es" if re.search(r"(s|x|z|ch|sh|[dg]o)$", lower) else "s"
        lower = _AFTER_SHE.get(lower, regular)
    verb.text = _as_capital(lower, is_capital)


def _as_capital(word: str, is_capital: bool) -> str:
    return word[0].upper() + word[1:] if is_capital else word
