"""Finds speech and thought with no marks around them: "I'm going to die, I thought."."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

from pov_assistant.reading.layout import words
from pov_assistant.reading.layout.paragraph import Paragraph
from pov_assistant.reading.layout.quotations import tags
from pov_assistant.records import Flag

_VERB = rf"(?:{words.SAYING}|thought|wondered|prayed|reminded)"
_TAG_AFTER = re.compile(
    rf"(?<=[,?!]) (?P<tag>(?P<subject>{tags.SUBJECT}) (?P<verb>{_VERB})"
    r"(?: (?:to )?(?:myself|yourself|me|him|her|them|us|[A-Z]\w+))?(?: (?:\w+ly|again|back))?)"
    r"(?=\.|, (?:\w+ing|and|as|but)\b|$)"
)
_TAG_BEFORE = re.compile(
    r"(?<!\b[Aa]s )(?<!\b[Ll]ike )"  # "As I said, I am no sailor."
    rf"\b(?P<tag>(?:you|s?he|they|it|[A-Z]\w*|(?i:the|his|her|my) \w+) (?P<verb>{_VERB}|wrote)"
    r"(?: (?:to )?(?:myself|yourself|me|him|her))?)[,:] (?=[A-Z])"
)
# These tag speech only beside quotation marks: "I tripped, Tom laughed, and that was that."
_ALSO_DEEDS = re.compile(r"laugh|sigh|cr[yi]|lie|call|add|agree|beg|offer|scream|observ|continu")
_SENTENCE_START = re.compile(r"(?<!Mr)(?<!Mrs)(?<!Ms)(?<!Dr)[.!?…][\"”’')]* (?=[^a-z])|: ")
_CAPITAL_WORD = r"[A-Z\d]++(?:['’][A-Z]++)?+(?!['’]?\w)"
_CAPITALS = re.compile(rf"\b{_CAPITAL_WORD}(?:[,.!?&♥❤\ufe0f -]{{1,4}}{_CAPITAL_WORD})+")
_SIGN = r"(?:sign|banner|poster|sticker|(?:[Tt]-)?shirt|mug|badge|slogan|headline|tattoo|placard)s?"
_BEFORE_SIGN = re.compile(
    rf"\b(?:(?:{words.CITING}|{_SIGN}|letters|capitals|printed|painted|stamped)[,:]?"
    rf"|{_SIGN} with) $"
)
_AFTER_SIGN = re.compile(
    rf"[,.!]? (?:{_SIGN}|(?:was )?(?:written|printed|painted|scrawled|stamped)"
    r"|(?:it|the \w+) (?:said|says|reads?)|in \w+ (?:letters|capitals))\b"
)
_PHRASE = r"I(?: (?:love|miss|hate) you(?: too)?| told you so)\b"
_CITED_PHRASE = re.compile(
    # "She says I'm sorry" may be reported speech, but nobody reports the words "I love you".
    rf"\b(?:sa(?:y|ys|id|ying)|whisper\w*|text\w*|hear\w*|first|[Tt]he|his|her|an?|no) ({_PHRASE})"
    rf"|\b(?:mouth(?:s|ed|ing)|I mouth|the words|The words|way of saying) ({_PHRASE}|I['’]m sorry)"
    r"|\b(?:our|their|the) (I do['’]?s)\b"
)
# "I think, I am going to die" (with no comma before it, the tag is no aside); "I type: on my way".
_OPENING_TAG = re.compile(
    r"(?:^|(?<=[.!?] ))(?:(?:And|But|So|Then) )?"
    r"(?:I (?:think|say|tell myself)|\w+ says), (?=I\b(?! \w+,))"
    r"|\b(?:I|[Yy]ou) (?:type|typed|text|texted|reply|replied|write back)(?: back| him| her)?: "
    r"|\b(?:[Ss]?[Hh]e|[Ii]t|note|text|message|screen|sign) "
    r"(?:types|texts|writes|replies|reads|says)(?: back| me)?: "
)
_MAY_OPEN = re.compile(r": |, I(?<=(?:ink|say|elf|ays), I)")
_MAY_CITE = re.compile(r"I(?: love| miss| hate| told| do['’]?s|['’]m sorry)")
"""Quick tests, which spare most paragraphs the two slow searches above."""
_REACH = 200
"""Characters: about how far from a tag a conversation goes on, and its longest sentence."""
_FEWEST_TAGS = 2
"""With this many tags and no quotation marks, a text writes all its speech so."""


def find_unmarked_speech(paragraphs: list[Paragraph]) -> list[Flag]:
    """Adds tagged speech and thought that the tense gives away, or the lack of all marks."""
    prose = [p for p in paragraphs if p.kind == "prose"]
    marked = sum(any(q.kind == "speech" for q in p.quoted) for p in prose)
    tagged = [list(_tagged(p)) for p in prose]
    said = [tag for found in tagged for _, _, tag in found if re.match(words.SAYING, tag["verb"])]
    habit = len(said) >= _FEWEST_TAGS and len(said) > 4 * marked
    told_in_past = habit and sum(tags.is_past(tag["verb"]) for tag in said) * 2 > len(said)
    flags: list[Flag] = []
    spoke = False
    for paragraph, found in zip(prose, tagged, strict=True):
        spans = [span[:2] for span in found if _is_direct(paragraph.plain, *span, habit=habit)]
        if told_in_past and (spans or (spoke and len(paragraph.plain) < _REACH)):
            spans += _spoken_sentences(paragraph.plain, spans)
        spoke = bool(spans)
        spans = spans or list(_after_opening_tags(paragraph))
        for start, end in sorted(spans):
            paragraph.quote(start, end)
            if not (habit and flags) and words.FIRST_PERSON.search(paragraph.plain, start, end):
                flags.append(_flag(paragraph, start, habit))
    return flags


def _flag(paragraph: Paragraph, start: int, habit: bool) -> Flag:
    if habit:
        reason = (
            "This story’s speech has no quotation marks, so it was told from the narration by its "
            "tags and its tense, here and throughout. Check each conversation."
        )
        return paragraph.flag("Speech without quotation marks", reason, 0.9, start)
    reason = "This reads as a direct thought or as speech, so it was left as it is."
    return paragraph.flag("Speech or narration?", reason, 0.4, start)


def _sentences(plain: str) -> Iterator[tuple[int, int]]:
    return pairwise([0, *(found.end() for found in _SENTENCE_START.finditer(plain)), len(plain)])


def _tagged(paragraph: Paragraph) -> Iterator[tuple[int, int, re.Match[str]]]:
    """The start and end of each clause that has a tag and no marks, with the tag."""
    plain = paragraph.plain
    found = [*_TAG_AFTER.finditer(plain), *_TAG_BEFORE.finditer(plain)]
    if not found:
        return
    starts = [start for start, _ in _sentences(plain)] + [len(plain)]
    quoted = paragraph.quoted_mask()
    for tag in found:
        if tag.re is _TAG_AFTER:
            start, end = starts[bisect_left(starts, tag.start()) - 1], tag.start()
        else:
            start, end = tag.end(), starts[bisect_right(starts, tag.end())]
        near = end - start < 400 and quoted.find(1, min(start, tag.start()), tag.end() + 1) < 0
        if near and quoted.find(1, start, end) < 0 and not _ALSO_DEEDS.match(tag["verb"]):
            yield start, end, tag


def _after_opening_tags(paragraph: Paragraph) -> Iterator[tuple[int, int]]:
    """The rest of each sentence after such a tag."""
    plain = paragraph.plain
    tags_found = list(_OPENING_TAG.finditer(plain)) if _MAY_OPEN.search(plain) else []
    quoted = paragraph.quoted_mask() if tags_found else bytearray()
    for tag in tags_found:
        stop = _SENTENCE_START.search(plain, tag.end(), tag.end() + _REACH)
        end = stop.end() if stop else len(plain)
        if end - tag.end() <= _REACH and quoted.find(1, tag.start(), end) < 0:
            yield tag.end(), end


def _is_direct(plain: str, start: int, end: int, tag: re.Match[str], *, habit: bool) -> bool:
    """Whether the words before a tag are quoted. Those in "I was lucky, I thought" may not be."""
    if habit and re.match(words.SAYING, tag["verb"]):
        return True
    return tags.is_past(tag["verb"]) and tags.is_present(plain[start:end])


def _spoken_sentences(plain: str, known: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """In a story told in the past, the untagged sentences of a conversation: "I don't know."."""
    starts, ends = {start for start, _ in known}, {end for _, end in known}
    near = {at // _REACH + step for at in (*starts, *ends) for step in (-1, 0, 1)}
    for start, end in _sentences(plain):
        if end - start > _REACH or (known and start // _REACH not in near):
            continue
        sentence = plain[start:end]
        tagged = start in starts or end in ends or _TAG_AFTER.search(plain, max(start - 1, 0), end)
        if not tagged and (tags.is_present(sentence) or "?" in sentence):
            yield start, end


def find_signs(paragraphs: list[Paragraph]) -> None:
    """Adds words in capitals that are read off something: "The van said WE MOVE YOU."."""
    for paragraph in paragraphs:
        plain = paragraph.plain
        if paragraph.kind != "prose" or plain.isupper():
            continue
        for found in _CAPITALS.finditer(plain):
            start, end = found.span()
            # In "MOVE, I said" and "OK. I left", the last word is the narrator's.
            if narrator := re.search(r"\W+I$", plain[max(start, end - 6) : end]):
                end -= len(narrator[0])
            before = _BEFORE_SIGN.search(plain[max(start - 30, 0) : start])
            # Two words with no "I" among them: "she says I MUST go" is only stress.
            worded = len(re.findall("[A-Z]{2,}", plain[start:end])) > 1
            if worded and (before or _AFTER_SIGN.match(plain, end)):
                paragraph.quote(start, end, "title")


def find_cited_phrases(paragraphs: list[Paragraph]) -> None:
    """Adds set phrases that are spoken of, not spoken: "He never says I love you first."."""
    for paragraph in paragraphs:
        if paragraph.kind == "prose" and _MAY_CITE.search(paragraph.plain):
            for found in _CITED_PHRASE.finditer(paragraph.plain):
                paragraph.quote(*found.span(found.lastindex or 0), "title")
