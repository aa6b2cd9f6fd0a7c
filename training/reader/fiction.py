"""The labelled fiction as labelled words."""

from collections import Counter
from difflib import SequenceMatcher
from typing import Any

from pov_assistant.grammar.verbs import shape
from pov_assistant.reading.encoder.questions import QUESTIONS
from pov_assistant.reading.encoder.splitting import split_words, words_of
from pov_assistant.reading.encoder.tokens import PRONOUN_CLASSES
from pov_assistant.reading.encoder.words import NARRATION
from pov_assistant.reading.layout import lay_out
from pov_assistant.reading.syntax.sentences import without_tags
from training.reader.labelled import (
    NARRATOR_ID,
    VIEWPOINT_ID,
    LabelledText,
    LabelledWord,
    covering,
    unlabelled,
)
from training.reader.present import label_present
from training.reader.treebanks import PAST_MODALS

Words = list[LabelledWord]

THIRD_PERSON = ("third", "books")
"""The sources that have a viewpoint character, and no narrator."""

_MEANT = {"-": "nobody", "*": "everyone", "R": "reader"}
_GENDERS = {"she": "she", "he": "he", "they": "plural", "they1": "they"}
_TIME_WORDS = frozenset(
    "now today tonight tomorrow yesterday ago last next this these here nowadays".split()
)
_NO_VERB = {"verb": "none"}
_ROLES = {"my": {"role": "possessor"}, "mine": {"role": "possessor"}, "i": {"role": "subject"}}
_HAD = ("had", "'d")
_HAVE = ("have", "has", "'ve", "'s")
_MODALS = ("can", "ca", "will", "wo", "'ll", "may", "must", "shall", "sha", "ai")
_BEFORE_NONFINITE = (*_HAD, *_HAVE, "to", "was", "were", "n't", "been")
_PAST_AUXILIARIES = ("was", "were", "did", "had", *PAST_MODALS)


def label_passage(passage: dict[str, Any], tags: dict[int, str]) -> LabelledText:
    """`tags` holds a tagger's Penn tags by offset. They fill in the verbs that no edit touches."""
    text, labels = passage["text"], passage["labels"]
    words = unlabelled(split_words(text, lay_out(text)))
    for number, word in enumerate(words):
        word.labels |= {"id": number, "mention": "none"}
        if word.kind == NARRATION:
            word.labels |= {"voice": "narration", "to_past": "keep"}
    names = _label_people(words, text, labels["people"])
    _label_pronouns(words, labels)
    for voice in ("aside", "thought"):
        for start, end in labels[f"{voice}s"]:
            own = covering(words, start, end)
            parts = without_tags(words, own) if voice == "thought" else [own]
            for word in (words[i] for part in parts for i in part):
                word.labels |= {"voice": voice} if word.kind == NARRATION else {}
    for start, end, new, of_narrator in labels["past"]:
        if own := covering(words, start, end):
            _label_edit(words, own, new, of_narrator)
    _label_unchanged(words, tags)
    if passage["source"] == "drills":
        _complete_drill(words, labels["verbs"])
    if "present" in labels:
        label_present(words, labels, tags)
    if passage["source"] in THIRD_PERSON:
        _label_viewpoint(words)
        return LabelledText(passage["source"], words, "", names)
    narrator = next((p["pronouns"] for p in labels["people"] if p["id"] == NARRATOR_ID), "")
    pronouns = passage.get("pronouns") or narrator.removesuffix("1").strip("?")
    names[NARRATOR_ID] = passage.get("name", "")
    return LabelledText(passage["source"], words, pronouns, names)


def _label_viewpoint(words: Words) -> None:
    for word in words:
        labels = word.labels
        if "who" in labels and (word.kind == NARRATION or word.opens_speech):
            labels["viewpoint"] = "yes" if VIEWPOINT_ID in labels["who"].split("+") else "no"
        elif labels.get("meant") in ("nobody", "everyone"):
            labels["viewpoint"] = "no"
        if labels.get("verb") not in ("none", "past"):  # Nobody put these in the past.
            labels.pop("to_past", None)


def _label_people(words: Words, text: str, people: list[dict[str, Any]]) -> dict[str, str]:
    """Mark each name and noun phrase, and give the usual one for each person."""
    found = sorted((end, start, n) for n, p in enumerate(people) for start, end in p["mentions"])
    claims = Counter((end, start) for end, start, _ in found)
    names = [(s, e, n) for e, s, n in found if text[s].isupper() and " " in text[s:e]]
    called: dict[str, Counter[str]] = {person["id"]: Counter() for person in people}
    for end, start, number in found:
        own, person = covering(words, start, end), people[number]
        is_part = any(s <= start and end < e and text[end] not in "'’" for s, e, _ in names)
        if not own or is_part or "length" in (last := words[own[-1]]).labels:
            continue
        is_name = last.text[0].isupper() and words[own[0]].text.lower() not in ("my", "the", "a")
        if len(own) > len(QUESTIONS["length"]) or last.text.lower() in PRONOUN_CLASSES:
            continue
        last.labels |= {"mention": "name" if is_name else "noun", "length": str(len(own))}
        if claims[end, start] == 1:
            last.labels |= {"who": person["id"]} | _about(person)
            called[person["id"]][text[start:end]] += 100 * is_name
    return {id: top[0][0] for id, c in called.items() if (top := c.most_common(1)) and top[0][1]}


def _about(person: dict[str, Any]) -> dict[str, str]:
    gender = {"gender": _GENDERS[person["pronouns"]]} if person["pronouns"] in _GENDERS else {}
    return gender | {"presence": "present" if person["present"] else "absent"}


def _label_pronouns(words: Words, labels: dict[str, Any]) -> None:
    people = {person["id"]: person for person in labels["people"]}
    for start, end, who, named in labels["pronouns"]:
        if not (own := covering(words, start, end)):
            continue
        word = words[own[0]]
        word.labels["meant"] = "person" if who in people else _MEANT.get(who, "person")
        if word.labels["meant"] == "person":
            word.labels["who"] = "+".join(sorted(who.split("+")))
            word.labels |= _ROLES.get(word.text.lower(), {})
            word.labels |= {"named": named} if word.kind == NARRATION else {}
            if who != NARRATOR_ID and (who in people or "+" in who):
                word.labels |= _about(people[who]) if who in people else {"gender": "plural"}
    for start, end, speaker, _ in labels["quotations"]:
        own = covering(words, start, end)
        if own and words[own[0]].opens_speech and (speaker in people or speaker == NARRATOR_ID):
            words[own[0]].labels["who"] = speaker


def _label_edit(words: Words, own: range, new: str, of_narrator: bool) -> None:
    """Give each changed word its replacement, and the finite verb among them its labels."""
    old = [words[i].text.lower() for i in own]
    written = [word for word, _, _ in words_of(new)]
    lower = [word.lower() for word in written]
    changed: list[LabelledWord] = []
    for what, a, b, c, d in SequenceMatcher(None, old, lower, autojunk=False).get_opcodes():
        if what == "insert":
            at = min(a, len(old) - 1)
            kept = words[own[at]].labels.get("past", [words[own[at]].text])
            parts = [[*written[c:d], *kept] if at == a else [*kept, *written[c:d]]]
            a, b = at, at + 1
        else:
            parts = [[word] for word in written[c:d]]
            parts = parts if b - a == d - c else [written[c:d], *[[]] * (b - a - 1)]
        for at, part in zip(range(a, b), parts, strict=True) if what != "equal" else ():
            words[own[at]].labels["past"] = part
            changed.append(words[own[at]])
    if old == lower:  # put>put
        changed = [words[i] for i in own if shape(words[i].text.lower()) == "either"][-1:]
        for word in changed:
            word.labels["past"] = [word.text]
    if not changed:
        return
    if "have" in lower and "have" not in old and (modal := _kept_modal(words, changed[0])):
        tense = "present" if modal.text.lower() == "must" else "past"
        modal.labels |= {"verb": tense, "to_past": "perfect", "past": [modal.text]}
        modal.labels["finite"] = [0, modal.labels["id"]]
        return
    gains_had = sum(w in _HAD for w in lower) > sum(w in (*_HAD, *_HAVE, "'ll") for w in old)
    gains_have = old[0] != "must" and "have" in lower and "have" not in old
    is_perfect = (gains_had and "must" not in old and old != lower) or gains_have
    auxiliary = next((words[i] for i in own if words[i].text.lower() in _PAST_AUXILIARIES), None)
    if is_perfect:
        following = words[min(changed[-1].labels["id"] + 1, own[-1])]
        is_adverb = shape(changed[-1].text.lower()) == "other"
        verb = auxiliary or (following if is_adverb else changed[-1])
    else:
        verb = next((w for w in changed if w.text.lower() not in _TIME_WORDS), changed[0])
    if "have" in lower and old[0] in _MODALS:  # can't see>couldn't have seen
        is_perfect, verb = False, changed[0]
    for word in changed:
        word.labels |= {"to_past": "simple"} if word.text.lower() in _TIME_WORDS else {}
    if any(word in _TIME_WORDS for word in old) and not _may_be_verb(verb.text.lower()):
        return
    _label_verb(words, verb, changed[0], is_perfect, of_narrator)


def _kept_modal(words: Words, changed: LabelledWord) -> LabelledWord | None:
    """The "would" of would be>would have been, which is what takes the perfect."""
    at = changed.labels["id"]
    if changed.text.lower() in _MODALS and changed.text.lower() != "must":
        return None
    near = reversed(words[max(at - 3, 0) : at + 1])
    return next((w for w in near if w.text.lower() in ("must", "'d", *PAST_MODALS)), None)


def _may_be_verb(word: str) -> bool:
    from pov_assistant.grammar.verbs import infinitives

    is_verb = bool(infinitives(word)) or word[0] == "'" or word in _MODALS
    return is_verb and word not in (*_TIME_WORDS, "night", "summer", "winter", "spring", "time")


def _label_verb(
    words: Words, verb: LabelledWord, carrier: LabelledWord, is_perfect: bool, of_narrator: bool
) -> None:
    """`carrier` is the word whose replacement holds the finite verb."""
    old, at = verb.text.lower(), verb.labels["id"]
    new = [word.lower() for word in carrier.labels["past"]]
    before = words[max(at - 4, 0) : at]
    follows_did = any(w.text.lower() == "did" and w.labels.get("past") == ["had"] for w in before)
    follows_did &= not any("past" in w.labels and w.text.lower() != "did" for w in before)
    if not new or (follows_did and shape(old) != "past" and not is_perfect):
        return  # didn't>hadn't, see>seen
    if shape(old) == "past" and old not in ("lay", "wound", "bit") and not is_perfect:
        verb.labels |= {"verb": "past", "to_past": "perfect"}  # It shares an earlier "had".
    else:
        how = "perfect" if is_perfect else "simple"
        verb.labels |= {"verb": "past" if is_perfect else "present", "to_past": how}
        finite = next((n for n, word in enumerate(new) if word in _HAD), 0) if is_perfect else 0
        carrier.labels["finite"] = [finite, at]
        if old in ("'s", "lie", "lies", "hang", "hangs"):
            is_other = new[0] in (*_HAD, "lied", "hanged")
            verb.labels["sense"] = "other" if is_other else "usual"
        if new[finite] == "'d":
            carrier.labels["past_sense"] = "usual" if old == "'ll" else "other"
    follows_i = at > 0 and words[at - 1].text == "I" and words[max(at - 2, 0)].text != "and"
    if at > 1 and words[at - 1].text == "I" and not follows_i and old not in _MODALS:
        words[at - 1].labels["paired"] = "no" if of_narrator or old[-1] == "m" else "yes"
    if of_narrator or old in ("am", "'m") or follows_i:
        verb.labels["agreement"] = "first"
        _point_at_narrator(words, at)
    elif verb.labels["verb"] == "present" and old not in _MODALS:
        takes_s = old.endswith("s") and shape(old) not in ("present", "either")
        verb.labels["agreement"] = "singular" if takes_s else "plural"


def _is_i(word: LabelledWord) -> bool:
    return word.text in ("I", "i") and word.labels.get("who") == NARRATOR_ID


def _point_at_narrator(words: Words, at: int) -> None:
    inverted = at + 1 + (words[min(at + 1, len(words) - 1)].text.lower() == "n't")
    can_invert = words[at].text.lower() in (*_MODALS, *_PAST_AUXILIARIES, "am", "are", "do", "have")
    is_after_i = any(map(_is_i, words[max(at - 2, 0) : at]))
    places = [inverted] if can_invert and not is_after_i and inverted < len(words) else []
    if subject := next((words[i] for i in (*places, *range(at, -1, -1)) if _is_i(words[i])), None):
        words[at].labels["subject"] = subject.labels["id"]


def _label_unchanged(words: Words, tags: dict[int, str]) -> None:
    for at, word in enumerate(words):
        if word.kind != NARRATION or "verb" in word.labels:
            continue
        tag, lower = tags.get(word.start, ""), word.text.lower()
        if tag in ("VB", "VBG", "VBN") and not word.labels.get("past"):
            word.labels |= {"nonfinite": "yes"} if words[at - 1].text in _BEFORE_NONFINITE else {}
        if lower == "were" and words[at - 1].text in ("I", "he", "she", "it"):
            word.labels["sense"] = "other" if words[at - 2].text != "and" else "usual"
        if lower == "was" and at and words[at - 1].text == "I":
            word.labels |= {"agreement": "first", "sense": "usual"}
            _point_at_narrator(words, at)
        if lower in ("was", "were", "did", "could", "would", "might", "should"):
            word.labels["verb"] = "past"
        elif shape(lower) == "either" and tag in ("VBD", "VBP", "VB"):
            del word.labels["to_past"]
        elif tag == "VBD" or lower == "'d":
            word.labels |= {"verb": "past"} if shape(lower) == "past" or lower == "'d" else {}
        elif tag not in ("VBZ", "VBP", "MD") and "past" not in word.labels:
            is_doubtful = tag == "VBN" and at and words[at - 1].text in (",", "and")
            word.labels |= {} if is_doubtful or word.labels["voice"] != "narration" else _NO_VERB


def _complete_drill(words: Words, kept: list[list[Any]]) -> None:
    """A drill marks every present verb, so the tagger's slips need not leave any word open."""
    for word in words:
        if word.kind == NARRATION and "verb" not in word.labels:
            is_open = shape(word.text.lower()) == "past" or word.labels["voice"] == "thought"
            word.labels |= {} if is_open else _NO_VERB | {"to_past": "keep"}
    for start, end, tense, of_narrator in kept:
        own = [words[i] for i in covering(words, start, end)]
        verb = next((w for w in reversed(own) if _may_be_verb(w.text.lower())), own[-1])
        verb.labels |= {"verb": tense, "to_past": "keep"}
        if verb.text.lower() in ("'d", "were"):
            verb.labels.setdefault("sense", "usual")
        if of_narrator:
            verb.labels["agreement"] = "first"
            _point_at_narrator(words, verb.labels["id"])
