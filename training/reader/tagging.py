"""spaCy's tags for the verbs of labelled passages, which fill in what no label touches."""

import json
from collections.abc import Sequence
from pathlib import Path

from pov_assistant.runtime.spacy_model import load_spacy
from training.fiction.corpus import Passage, digest

_STRAIGHT = str.maketrans("’‘“”*", "''\"\" ")


def verb_tags(passages: Sequence[Passage], cache: Path) -> list[dict[int, str]]:
    """For each passage, the Penn tags by offset."""
    tags = json.loads(cache.read_bytes()) if cache.exists() else {}
    if texts := [passage["text"] for passage in passages if digest(passage["text"]) not in tags]:
        nlp = load_spacy()
        unused = [name for name in nlp.pipe_names if name not in ("tok2vec", "tagger")]
        docs = nlp.pipe((text.translate(_STRAIGHT) for text in texts), disable=unused, batch_size=8)
        for text, doc in zip(texts, docs, strict=True):
            tags[digest(text)] = [(t.idx, t.tag_) for t in doc if t.tag_.startswith(("VB", "MD"))]
        cache.parent.mkdir(parents=True, exist_ok=True)
        cache.write_text(json.dumps(tags))
    return [dict(tags[digest(passage["text"])]) for passage in passages]
