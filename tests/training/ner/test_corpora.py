import gzip
import json

import pytest

from pov_assistant.errors import InputError
from training.ner.corpora import NerSentence, read_episodes, read_sentences, spans_of_tags
from training.ner.mixes import bare, fully_labelled

SENTENCES = [
    NerSentence(("Mara", "Quinn", "left", "Carrow"), ((0, 2, "person-other"), (3, 4, "place"))),
    NerSentence(("Rain",), ()),
]
FEW_NERD = "Mara\tperson-other\nQuinn\tperson-other\nleft\tO\nCarrow\tplace\n\nRain\tO\n"
CONLL = (
    "-DOCSTART- -X- -X- O\n\nMara NNP B-NP B-person-other\nQuinn NNP I-NP I-person-other\n"
    "left VBD B-VP O\nCarrow NNP B-NP B-place\n\n\nRain NN B-NP O"
)


@pytest.mark.parametrize("text", [FEW_NERD, CONLL, "\ufeff" + CONLL.replace("\n", "\r\n")])
def test_columns_as_published(tmp_path, text):
    (tmp_path / "train.txt").write_bytes(text.encode())
    (tmp_path / "train.txt.gz").write_bytes(gzip.compress(text.encode()))
    assert read_sentences(tmp_path / "train.txt") == SENTENCES
    assert read_sentences(tmp_path / "train.txt.gz") == SENTENCES


@pytest.mark.parametrize(
    ("tags", "spans"),
    [
        ("B-X B-X I-X", [(0, 1, "X"), (1, 3, "X")]),
        ("I-X I-X I-Y O I-Y", [(0, 2, "X"), (2, 3, "Y"), (4, 5, "Y")]),
        ("S-X B-X E-X I-X", [(0, 1, "X"), (1, 3, "X"), (3, 4, "X")]),
        ("art-film art-film O", [(0, 2, "art-film")]),
    ],
)
def test_tag_schemes(tags, spans):
    assert list(spans_of_tags(tags.split())) == spans


def test_official_episode_files(tmp_path):
    tags = ["person-other", "person-other", "O", "place"]
    episode = {
        "support": {"word": [SENTENCES[0].words], "label": [tags]},
        "query": {"word": [["Rain"]], "label": [["O"]]},
        "types": ["person-other", "place"],
    }
    path = tmp_path / "train_5_1.jsonl"
    path.write_text(f"{json.dumps(episode)}\n" * 2)
    first, _ = read_episodes(path)
    assert [*first.support, *first.query] == read_sentences(path) == SENTENCES


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", "Mara B-PER\nleft\n", "Line 2 of .* needs a word and a tag"),
        ("a.jsonl", "\n{", "Line 2 of .* is not JSON"),
        ("a.jsonl", '{"text": "Mara"}', "Line 1 of .* is neither a sentence nor an episode"),
        ("a.jsonl.gz", "plain", "cannot be read"),
    ],
)
def test_a_broken_file_is_named(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=message):
        read_sentences(tmp_path / name)


def test_sentences_that_hide_a_name_are_dropped():
    clean = [NerSentence(("In", "Carrow", f"{n}"), ((1, 2, "place"),)) for n in range(12)]
    hiding = NerSentence(("In", "Carrow", "Mara", "sang"), ((1, 2, "place"),))
    assert fully_labelled([*clean, hiding]) == clean


def test_common_nouns_are_marked_as_a_writer_would():
    words = ("She", "took", "the", "straw", "hat", "and", "two", "swords")
    assert bare(NerSentence(words, ((0, 1, "a"), (2, 5, "b")))).spans == ((3, 5, "b"),)
