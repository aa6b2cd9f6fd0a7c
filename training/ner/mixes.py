"""Which sentences each checkpoint trains on."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from training.ner.corpora import NerSentence, read_litbank, read_sentences

MIXES = ("shipped", "fewnerd-inter", "fewnerd-intra")
_LONGEST = 40
_DETERMINERS = frozenset(
    "a an the this that these those my your his her its our their some any no every".split()
)
_PRONOUNS = frozenset(
    "i me you he him she it we us they them who which myself himself herself itself "
    "themselves there here".split()
)


@dataclass(frozen=True, slots=True)
class NerCorpus:
    name: str
    sentences: Sequence[NerSentence]
    weight: float = 1.0
    """How often episodes come from it."""
    names: bool = True
    """Whether its spans are names. Common nouns only teach the classifier to follow examples."""
    running: bool = False
    """Whether neighbouring sentences come from one text, as a writer's examples do."""


def load_mix(mix: str, data: Path, *, everything: bool = False) -> list[NerCorpus]:
    """The corpora of a mix: every sentence, or as many as two cores can read."""

    def take(sentences: Sequence[NerSentence], count: int) -> list[NerSentence]:
        return list(sentences) if everything else balanced(sentences, count)

    def read(name: str) -> list[NerSentence]:
        return read_sentences(data / "ner" / f"{name}.jsonl.gz")

    split = "intra" if mix == "fewnerd-intra" else "inter"
    fewnerd = NerCorpus(split, take(fully_labelled(read(f"fewnerd/{split}/train")), 6500), 2)
    if mix != "shipped":
        return [fewnerd]
    litbank = data / "coref" / "litbank" / "train.jsonl.gz"
    names, nouns = read_litbank(litbank), read_litbank(litbank, "NOM")
    chosen = [
        i
        for i, sentence in enumerate(names)
        if everything or (len(sentence.words) <= 50 and (sentence.spans or i % 7 == 0))
    ]
    gum = take(read("gum/train"), 700)
    return [
        fewnerd,
        NerCorpus("fewnerd", take(read("fewnerd/extra/train_all66"), 4500), 4),
        NerCorpus("multiconer", take(read("multiconer2/train"), 3500), 3),
        NerCorpus("wnut", take(read("wnut17/train"), 300), 0.3),
        NerCorpus("litbank", [names[i] for i in chosen], 1.2, running=True),
        NerCorpus(
            "litbank-nouns", [bare(nouns[i]) for i in chosen], 0.5, names=False, running=True
        ),
        NerCorpus(
            "word-lists", mark_nouns([names[i] for i in chosen]), 3, names=False, running=True
        ),
        NerCorpus("gum", gum, 0.3, names=False),
        NerCorpus("gum-nouns", [bare(sentence) for sentence in gum], 1, names=False),
    ]


def balanced(sentences: Sequence[NerSentence], count: int) -> list[NerSentence]:
    """A fixed sample of short sentences, in which each type in turn picks one."""
    pools = defaultdict(list)
    for sentence in random.Random(0).sample(sentences, len(sentences)):
        if len(sentence.words) <= _LONGEST:
            for label in sorted({span[2] for span in sentence.spans}):
                pools[label].append(sentence)
    chosen: dict[NerSentence, None] = {}
    for turn in range(max(map(len, pools.values()), default=0)):
        chosen.update(dict.fromkeys(pool[turn] for pool in pools.values() if turn < len(pool)))
    return list(chosen)[:count]


def fully_labelled(sentences: Sequence[NerSentence]) -> list[NerSentence]:
    """Drop sentences that seem to hide a name.

    Few-NERD's training files leave the other splits' types unlabelled, which would teach the
    extractor that those are no entities. "June" and "The" are too common to be hidden names.
    """

    def capitals(sentence: NerSentence) -> list[int]:
        labelled = {i for start, end, _ in sentence.spans for i in range(start, end)}
        return [i for i, w in enumerate(sentence.words) if w[:1].isupper() and i not in labelled]

    found = [capitals(sentence) for sentence in sentences]
    counts = Counter(s.words[i] for s, places in zip(sentences, found, strict=True) for i in places)
    return [
        sentence
        for sentence, places in zip(sentences, found, strict=True)
        if all(counts[sentence.words[i]] >= 12 and (i < 2 or i - 1 not in places) for i in places)
    ]


def bare(sentence: NerSentence) -> NerSentence:
    """Short noun phrases as a writer marks them: "ship", not "the ship", and never "it"."""
    spans = []
    for start, end, label in sentence.spans:
        start += sentence.words[start].lower() in _DETERMINERS
        if 0 < end - start <= 4 and sentence.words[start].lower() not in _PRONOUNS:
            spans.append((start, end, label))
    return NerSentence(sentence.words, tuple(spans))


def mark_nouns(sentences: Sequence[NerSentence]) -> list[NerSentence]:
    """Add the types of `nouns.txt` to labelled sentences, in the singular and the plural."""
    types: dict[str, str] = {}
    for line in Path(__file__).with_name("nouns.txt").read_text("utf-8").splitlines()[1:]:
        label, _, nouns = line.partition(": ")
        types |= {noun + ending: label for noun in nouns.split(", ") for ending in ("", "s")}
    marked = []
    for sentence in sentences:
        spans = list(sentence.spans)
        for length in (2, 1):
            for at in range(len(sentence.words) - length + 1):
                label = types.get(" ".join(sentence.words[at : at + length]), "")
                if label and all(at + length <= a or b <= at for a, b, _ in spans):
                    spans.append((at, at + length, label))
        marked.append(NerSentence(sentence.words, tuple(sorted(spans))))
    return marked
