"""Where the sentences of the narration start. A quotation is part of one sentence."""

from collections.abc import Iterator, Sequence

from pov_assistant.grammar.verbs import infinitives
from pov_assistant.lexicon import narration_words as known
from pov_assistant.reading.encoder.words import GLUED, NARRATION, NEW_PARAGRAPH, Word

_CLOSERS = "\"')]"
_ENDS = ".!?…|"


def split_sentences(words: Sequence[Word]) -> list[range]:
    """The numbers of each sentence's words. Those with no narration are left out."""
    starts = [at for at in range(len(words)) if _starts_sentence(words, at)]
    sentences = map(range, starts, [*starts[1:], len(words)])
    return [own for own in sentences if any(words[at].kind == NARRATION for at in own)]


def without_tags(words: Sequence[Word], sentence: range) -> Iterator[range]:
    """The parts of a sentence around any tag of thought: "Run, I tell myself, and don't stop"."""
    first = at = sentence.start
    while at < sentence.stop:
        opens = at == sentence.start or words[at - 1].text[0] in ",?!—–"
        if opens and words[at].text in ("I", "you", "You") and _tags_thought(words, at, sentence):
            yield from filter(None, [range(first, at)])
            ends = (i + 1 for i in range(at, sentence.stop) if words[i].text[0] in ",:—–")
            first = at = next(ends, sentence.stop)
        else:
            at += 1
    yield from filter(None, [range(first, sentence.stop)])


def _tags_thought(words: Sequence[Word], at: int, sentence: range) -> bool:
    following = [word.text.lower() for word in words[at + 1 : min(at + 5, sentence.stop)]]
    following = following[following[:1] in (["keep"], ["kept"]) :]
    if not following or not _is_one_of(following[0], known.THINKING_VERBS):
        return False
    after = following[1] if following[1:] else "."
    is_closed = not after.isalpha() or after in ("myself", "yourself")
    return is_closed or (at > sentence.start and (after in known.AFTER_A_TAG or after[-2:] == "ly"))


def _starts_sentence(words: Sequence[Word], at: int) -> bool:
    word = words[at]
    if not at or word.gap == NEW_PARAGRAPH:
        return True
    before = words[at - 1]
    is_inside = word.kind != NARRATION and before.kind == word.kind and not word.opens_speech
    if is_inside or (word.gap == GLUED and not (word.text == "I" and before.text in "!?|")):
        return False
    end = at - 1
    while end > max(at - 4, 0) and words[end].text[0] in _CLOSERS and words[end].gap == GLUED:
        end -= 1
    mark = words[end].text
    breaks_off = mark in "—–" and before.kind != NARRATION and word.kind == NARRATION
    if (mark[0] not in _ENDS and not breaks_off) or word.text[0] in _ENDS + ",;":
        return False
    if mark == "|":
        return True
    if (mark[0] in ".…" and mark != ".") or words[end - 1].text == ".":  # An ellipsis.
        return word.text[0].isupper() and word.text != "I"
    if mark == "." and before.kind == NARRATION:
        return not _is_abbreviation(words, end)
    return not word.text[0].islower() and (mark == "." or not _tags_speech(words, at))


def _is_abbreviation(words: Sequence[Word], stop: int) -> bool:
    """Whether a full stop only ends an abbreviation or an initial."""
    short, following = words[stop - 1].text, words[min(stop + 1, len(words) - 1)].text
    is_dotted = stop > 1 and words[stop - 2].text == "." and words[stop - 1].gap == GLUED
    if is_dotted or short.lower() in known.ABBREVIATIONS:
        # "I woke at 6 a.m. I was cold", but not "and at 6 a.m. I woke".
        return not (following.istitle() and _has_clause(words, stop))
    if short.lower() in known.SHORT_TITLES:
        return short.istitle()
    is_initial = len(short) == 1 and short.isupper() and following.istitle() and following != "I"
    return is_initial and following.lower() not in known.OPENERS


def _has_clause(words: Sequence[Word], stop: int) -> bool:
    for at in range(stop - 1, max(stop - 30, -1), -1):
        word = words[at].text
        is_in_address = word == "," and words[at - 1].text.istitle() and stop - at < 6
        ends = word == "." and len(words[at - 1].text) > 1 and at < stop - 1
        if ends or (word in (",", "and", "but", ";") and not is_in_address):
            return False
        if word.islower() and len(word) > 1 and infinitives(word):
            return True
        if words[at].gap == NEW_PARAGRAPH:
            break
    return False


def _tags_speech(words: Sequence[Word], at: int) -> bool:
    """Whether the words go on the sentence before them: "Why?" I asked."""
    following = [word.text.lower() for word in words[at + 1 : at + 6]]
    while following and (following[0] in known.TAG_ADVERBS or following[0].endswith("ly")):
        if _is_one_of(following[0], known.SPEECH_VERBS):
            break
        del following[0]
    verb, after, last = [*following, ".", ".", "."][:3]
    if words[at].kind != NARRATION or not _is_one_of(verb, known.SPEECH_VERBS):
        return False
    if words[at - 1].kind == NARRATION:  # An unquoted thought: Was it locked? I wondered.
        return not after.isalpha() and _is_one_of(verb, frozenset(["wonder", "think", "ask"]))
    if after == "to" and _is_one_of(verb, frozenset(["want", "try", "begin", "manage"])):
        return last in known.SPEECH_VERBS or last == "know"
    if _is_one_of(verb, known.INQUIT_VERBS):
        return after not in ("nothing", "it", "this", "that", "the", "no")
    return not after.isalpha() or after in known.AFTER_A_TAG or after.endswith("ly")


def _is_one_of(word: str, lemmas: frozenset[str]) -> bool:
    return word.isalpha() and not lemmas.isdisjoint(infinitives(word))
