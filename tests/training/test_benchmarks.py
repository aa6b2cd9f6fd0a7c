import gzip
import json

import pytest

from training.benchmarks import first, scenes
from training.benchmarks.__main__ import main

STORY = {
    "person": 1,
    "narrator": {"name": "Mara", "other_names": [], "pronouns": "she"},
    "text": "I walk home.",
    "mentions": [{"start": 0, "end": 1, "entity": "narrator", "gold": "Mara"}],
    "verbs": [{"start": 2, "end": 6, "gold": "walks"}],
}
SCENE = {
    "id": "walk",
    "name": "Mara",
    "pronouns": "she",
    "text": "I walk home.",
    "sites": [{"start": 0, "end": 1, "who": "narrator", "named": [False, False, True]}],
    "past": ["I walked home."] * 3,
}
TREEBANK = """# newdoc id = reviews-1
# text = I walk
1\tI\tI\tPRON\tPRP\t_\t2\tnsubj\t2:nsubj\t_
2\twalk\twalk\tVERB\tVBP\tMood=Ind|Person=1\t0\troot\t0:root\t_
"""


@pytest.mark.models
def test_each_benchmark_prints_its_table(tmp_path, capsys):
    files = {
        "pov/walk.json": json.dumps(STORY).encode(),
        "scenes/scenes.jsonl": json.dumps(SCENE).encode(),
        "treebanks/ewt-dev.conllu.gz": gzip.compress(TREEBANK.encode()),
    }
    for name, data in files.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_bytes(data)
    only = ["cases", "names", "past", "stories", "treebanks"]
    assert main([str(tmp_path), "--first", "1", "--only", *only]) == 0
    lines = capsys.readouterr().out
    assert "| cases.jsonl | 1 | 1 |  |" in lines
    assert "| **All** | 111.1 | 0.0 | 111.1 | 0.0 |" in lines  # One pair of three wants "She".
    assert "| **All** | 0.0 | 0.0 | 0.0 |" in lines
    assert "| walk | 100.0 | 100.0 |" in lines
    assert "| agreement | 100.0 | 1 | 0 | 0 | 0 |\n| past | 100.0 | 1 | 0 | 0 | 0 |" in lines


def test_missing_data_is_named_and_the_rest_goes_on(tmp_path, capsys):
    assert main([str(tmp_path), "--only", "stories", "cast"]) == 1
    printed = capsys.readouterr()
    assert "has no pov/*.json" in printed.out and "has no coref/litbank" in printed.out
    assert printed.err == "Not measured: stories, cast.\n"


def test_a_story_is_run_backwards():
    items = [(0, 4, "i", "I"), (5, 10, "verb", "walk")]
    assert first.reversed_story(STORY) == ("Mara walks home.", items)


def test_a_verb_that_both_editors_change_needs_a_fix():
    assert scenes.past_fixes(SCENE, "I walk home.", (0, 1)) == [("tense", 2)]
