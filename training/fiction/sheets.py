"""Read a labelling sheet into labels by offset. `training/data/labelling.md` gives its form."""

import re
from typing import Any

from training.fiction.numbering import Numbered

Labels = dict[str, Any]

_PERSON = re.compile(r"([A-Z]\d?) (she|he|they1|they|\?)(?: (present|absent))?:(.*)")
_QUOTATION = re.compile(r"(\d+)(?:([A-Z]\d?|\?|t|-)(?:>(\S+))?)")
_PRONOUN = re.compile(r"(\d+)([A-Za-z]+)(!?)(?:=([\w+*?-]+))?(!?)")
_FIRST = ("i", "me", "my", "mine", "myself")
_STRAIGHT = str.maketrans("’‘", "''")


def read_sheet(
    sheet: str, passage: Numbered, *, to_present: bool = False
) -> tuple[Labels, list[str]]:
    """The labels, and whatever is wrong with the sheet. Its edits lead to the past by default."""
    labels: Labels = {key: [] for key in ("people", "quotations", "pronouns", "past")}
    faults: list[str] = []
    lists: dict[str, list[str]] = {"q": [], "p": [], "thought": [], "aside": [], "earlier": []}
    for line in filter(None, map(str.strip, sheet.splitlines())):
        key, _, rest = line.partition(":")
        if person := _PERSON.fullmatch(line):
            labels["people"].append(_person(person, passage, faults))
        elif key in lists:
            lists[key] += rest.replace(",", " ").split()
        elif re.fullmatch(r"s\d+", key) and int(key[1:]) <= len(passage.sentences):
            labels["past"] += _edits(key, rest, passage, faults)
        else:
            faults.append(f"cannot read the line {line!r}")
    known = {person["id"] for person in labels["people"]} | set("NR*?-")
    labels["quotations"] = _quotations(lists["q"], passage, known, faults)
    labels["pronouns"] = _pronouns(lists["p"], passage, known, faults)
    by_number = {f"s{n}": list(span) for n, span in enumerate(passage.sentences, 1)}
    for key, name in (("thought", "thoughts"), ("aside", "asides"), ("earlier", "earlier")):
        labels[name] = [by_number[item] for item in lists[key] if item in by_number]
        faults += [f"{key}: no sentence {item}" for item in lists[key] if item not in by_number]
    labels["past"].sort()
    if to_present:
        labels["present"], labels["past"] = [edit[:3] for edit in labels["past"]], []
    else:
        del labels["earlier"]
    return labels, faults


def _whole(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W_]){re.escape(words.translate(_STRAIGHT))}(?![^\W_])")


def _person(line: re.Match[str], passage: Numbered, faults: list[str]) -> Labels:
    text, mentions = passage.text.translate(_STRAIGHT), set()
    for phrase in filter(None, map(str.strip, line[4].split("|"))):
        is_name = phrase[0].isupper() and " " not in phrase
        spellings = {phrase, phrase[0].upper() + phrase[1:]}
        spellings |= set() if is_name else {phrase[0].lower() + phrase[1:]}
        found = {m.span() for words in spellings for m in _whole(words).finditer(text)}
        if not found and line[1] != "N":
            faults.append(f"{line[1]}: {phrase!r} is not in the text")
        mentions |= found
    return {
        "id": line[1],
        "pronouns": line[2],
        "present": line[3] != "absent",
        "mentions": sorted(map(list, mentions)),
    }


def _quotations(items: list[str], passage: Numbered, known: set[str], faults: list[str]) -> list:
    given = {int(m[1]): m for item in items if (m := _QUOTATION.fullmatch(item))}
    found = []
    for n, span in enumerate(passage.quotations, 1):
        if n in given and given[n][2] in known | {"t"}:
            found.append([*span, given[n][2], given[n][3] or "?"])
        else:
            faults.append(f"q{n} is missing, or its speaker has no line")
    return found


def _pronouns(items: list[str], passage: Numbered, known: set[str], faults: list[str]) -> list:
    given = {int(m[1]): m for item in items if (m := _PRONOUN.fullmatch(item))}
    found = []
    for n, (start, end) in enumerate(passage.pronouns, 1):
        word, item = passage.text[start:end].lower(), given.get(n)
        who = item and (item[4] or ("N" if word in _FIRST else ""))
        if not item or item[2].lower() != word:
            faults.append(f"pronoun {n} is {word!r}, and is missing or has another word")
        elif not who or not set(who.split("+")) <= known:
            faults.append(f"pronoun {n} ({word}) means nobody who has a line")
        else:
            found.append([start, end, who, bool(item[3] or item[5])])
    return found


def _edits(key: str, line: str, passage: Numbered, faults: list[str]) -> list:
    at, end = passage.sentences[int(key[1:]) - 1]
    text = passage.text.translate(_STRAIGHT)
    pairs = [[part.strip() for part in item.split(">")] for item in line.split(",") if item.strip()]
    if any(len(pair) != 2 or not all(pair) for pair in pairs):
        faults.append(f"{key}: write each edit as old>new, with commas between")
        return []
    found = []
    for place, (old, new) in enumerate(pairs):
        matches = [m for m in _whole(old).finditer(text, at, end) if text[m.end() :][:2] != "'t"]
        matches = [m for m in matches if not passage.is_quoted(m.start())]
        listed = sum(len(_whole(old).findall(o.translate(_STRAIGHT))) for o, _ in pairs[place:])
        if following := place + 1 < len(pairs) and pairs[place + 1][0]:
            matches = [
                m for m in matches if _whole(following).search(text, m.end(), end)
            ] or matches
        if not matches:
            faults.append(f"{key}: {old!r} is not in its narration, or is out of order")
        elif len(matches) > listed:
            faults.append(f"{key}: {old!r} stands more than once, so add a neighbouring word")
        else:
            found.append([*matches[0].span(), new.rstrip("*"), new.endswith("*")])
            at = matches[0].end()
    return found
