"""Which sentences each checkpoint trains on."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from training.ner.corpora import NerSentence, read_litbank, read_sentences
from training.ner.open_types import broad_kinds, read_descriptions, read_open_types

MIXES = ("shipped", "fewnerd-inter", "fewnerd-intra")
UNTYPED = ""
"""The type of an entity that may be of any type."""
_VAGUE = frozenset({"person", "character", "place", "location", "organization", "organisation"})
"""Among open types, these are true of many entities that were given a narrower one."""
_COMMON = 300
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
    """How often the encoder's episodes come from it."""
    classifier_weight: float = 1.0
    is_whole: bool = True
    """Whether every name in it is labelled. If not, it teaches types but not the extractor."""
    is_nested: bool = False
    """Whether its types are written "coarse-fine"."""
    running: bool = False
    """Whether neighbouring sentences come from one text, as a writer's examples do."""
    caution: float = 1.0
    """What a span that is no entity weighs in the classifier's loss."""
    descriptions: Mapping[str, str] = field(default_factory=dict)
    favoured: frozenset[str] = frozenset()
    """Types that are drawn far more often than the rest."""


def load_mix(mix: str, data: Path) -> list[NerCorpus]:
    def read(name: str) -> list[NerSentence]:
        return read_sentences(data / "ner" / f"{name}.jsonl.gz")

    def fewnerd(name: str, weight: float, for_classifier: float, *, is_whole: bool) -> NerCorpus:
        sentences = read(f"fewnerd/{name}")
        return NerCorpus(name, sentences, weight, for_classifier, is_whole, is_nested=True)

    split = "intra" if mix == "fewnerd-intra" else "inter"
    train = fewnerd(f"{split}/train", 1, 0, is_whole=False)
    whole = NerCorpus(split, fully_labelled(train.sentences), 2, 0, is_nested=True)
    if mix != "shipped":
        # The classifier must meet types that the encoder has not, so it has the dev types.
        dev = NerCorpus("dev", read(f"fewnerd/{split}/dev")[:: 4 if split == "inter" else 1], 0, 1)
        return [train, whole, dev]
    litbank = data / "coref" / "litbank" / "train.jsonl.gz"
    names, nouns = read_litbank(litbank), read_litbank(litbank, "NOM")
    gum = read("gum/train")
    return [
        *open_corpora(data),
        fewnerd("extra/train_all66", 2.5, 4, is_whole=True),
        train,
        NerCorpus(split, whole.sentences, 1, 0, is_nested=True),
        NerCorpus("multiconer", read("multiconer2/train"), 1.5, 1.5, is_whole=False),
        NerCorpus("wnut", read("wnut17/train"), 0.2, 0.3),
        # Episodes are richer in names than a book is, on which scores would then run high.
        NerCorpus("litbank", names, 1.3, 2, running=True, caution=3),
        NerCorpus("litbank-nouns", [bare(s) for s in nouns[::3]], 0, 0.4, running=True),
        NerCorpus("gum", gum, 0.2, 0.3, is_whole=False),
        NerCorpus("gum-nouns", [bare(s) for s in gum], 0.2, 0.7, is_whole=False),
    ]


def open_corpora(data: Path) -> list[NerCorpus]:
    """The open types as they were labelled, as broad kinds, and with some kept out of their kind.

    The last is how a writer labels who has both "character" and "wizard".
    """
    sentences, descriptions = read_open_types(data), read_descriptions()
    counts = Counter(span[2] for sentence in sentences for span in sentence.spans)
    narrow = {label: UNTYPED if label in _VAGUE else label for label in counts}
    broad = narrow | broad_kinds(counts)
    common = [label for label, _ in counts.most_common(_COMMON) if label not in _VAGUE]
    mixed = [broad | {label: label for label in common[n::3]} for n in range(3)]

    def corpus(names: Mapping[str, str], weight: float, kinds: Iterable[str] = ()) -> NerCorpus:
        renamed = [
            NerSentence(s.words, tuple((a, b, names[t]) for a, b, t in s.spans)) for s in sentences
        ]
        favoured = frozenset(kinds)
        return NerCorpus(
            "open", renamed, weight, weight, descriptions=descriptions, favoured=favoured
        )

    kinds = broad_kinds(counts).values()
    return [corpus(narrow, 3.5), corpus(broad, 1, kinds), *(corpus(m, 0.7, kinds) for m in mixed)]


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
