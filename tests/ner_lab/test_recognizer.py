"""The shipped model, through the front door."""

import shutil
from itertools import pairwise
from pathlib import Path

import pytest
import torch

from ner_lab import Example, Recognizer, Span
from ner_lab.checkpoint import load_checkpoint
from ner_lab.config import SHIPPED
from pov_assistant.errors import ModelError
from pov_assistant.runtime import use_device

pytestmark = pytest.mark.models

GPUS = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available()}


def example(text, partial=False, rejected=(), **labels):
    def span(words, label):
        return Span(text.index(words), text.index(words) + len(words), label)

    spans = [span(words, label) for label, words in labels.items()]
    return Example(text, spans, partial, [span(words, "") for words in rejected])


EXAMPLES = [
    example("Ysolde rode north to Carrow that night.", character="Ysolde", place="Carrow"),
    example("The Albatross sailed at dawn with Finn aboard.", ship="Albatross", character="Finn"),
]
QUERY = "Tobias Wren sailed from Port Ellery on the Grey Heron."
FOUND = [("Tobias Wren", "character"), ("Port Ellery", "place"), ("Grey Heron", "ship")]


def find(text, examples=EXAMPLES, threshold=None, **options):
    [entities] = Recognizer(examples, **options).predict([text], threshold=threshold)
    return [(text[entity.start : entity.end], entity.label) for entity in entities]


def score(words, text, examples, **options):
    [entities] = Recognizer(examples, **options).predict([text], threshold=0)
    return max((e.score for e in entities if text[e.start : e.end] == words), default=0)


@pytest.fixture
def passes(monkeypatch):
    """The windows that go through the backbone."""
    frozen, seen = load_checkpoint(SHIPPED).frozen, []
    states = frozen.states
    monkeypatch.setattr(frozen, "states", lambda rows, d: seen.extend(rows) or states(rows, d))
    return seen


def test_a_writers_own_types_are_found():
    assert find(QUERY) == FOUND


def test_an_entity_ranks_the_types_and_names_its_nearest_example():
    empty, [*_, ship] = Recognizer(EXAMPLES).predict(["", QUERY])
    assert empty == []
    labels, scores = zip(*ship.types, strict=True)
    assert (labels[0], scores[0], set(labels)) == (
        "ship",
        ship.score,
        {"character", "place", "ship"},
    )
    assert list(scores) == sorted(scores, reverse=True)
    assert sum(scores) <= 1
    assert (ship.nearest.example, ship.nearest.span) == (1, Span(4, 13, "ship"))


@pytest.mark.parametrize("partial", [False, True])
def test_common_nouns_are_learned_and_names_that_fit_no_type_are_doubted(partial):
    examples = [
        example("She drew her sword and waited.", partial, weapon="sword"),
        example("The axe lay by the door.", partial, weapon="axe"),
        example("He loaded the pistol slowly.", partial, weapon="pistol"),
    ]
    text = "Tobias Wren kept a dagger in his boot when he went to London."
    assert ("dagger", "weapon") in find(text, examples)
    assert "London" not in dict(find(text, examples))
    assert score("Tobias Wren", text, examples) < 0.6 * score("dagger", text, examples)


def test_a_description_says_what_a_bare_label_means():
    examples = [example("They all talked about Corvin that year.", A="Corvin")]
    text = "We read Middlemarch on the train."
    book, river = (
        score("Middlemarch", text, examples, descriptions={"A": meaning})
        for meaning in ("the title of a novel", "a river or a lake")
    )
    assert book > river


def test_unlabelled_words_count_against_only_in_a_complete_example():
    text = "Mara Quinn met Ysolde at the gate."
    complete, partial = (
        score("Mara Quinn", "Then Mara Quinn went home.", [example(text, p, character="Ysolde")])
        for p in (False, True)
    )
    assert partial > 0.5
    assert partial > complete


def test_rejected_words_stay_away_until_they_are_labelled_somewhere():
    examples = [*EXAMPLES, example(QUERY, partial=True, rejected=["Port Ellery"])]
    other = "They were back in Port Ellery by June."
    assert "Port Ellery" not in dict(find(other, examples, threshold=0))
    examples.append(example("He was born in Port Ellery.", place="Port Ellery"))
    assert ("Port Ellery", "place") in find(other, examples)
    assert "Port Ellery" not in dict(find(QUERY, examples, threshold=0))


def test_words_labelled_once_are_found_where_they_return():
    examples = [*EXAMPLES, example("She cast a binding on the door.", True, spell="binding")]
    assert ("binding", "spell") in find("The binding held until morning.", examples)


@pytest.mark.parametrize(
    "lead", ["😀 ", "👩🏽‍🚀\r\n\r\n", "\ufeff", "\ud83d\n\n", "𝔘\u200b\x00\n\n"]
)
def test_offsets_are_code_points(lead):
    assert find(lead + QUERY)[-3:] == FOUND


def test_a_possessive_an_emoji_and_italics_stay_outside_a_name():
    text = "“Where is Mara’s coat?” asked _Tobias Wren_, and Agnes😀 laughed."
    assert [words for words, _ in find(text)] == ["Mara", "Tobias Wren", "Agnes"]


@pytest.mark.parametrize("mark", ["_", "*", "**", "***"])
def test_emphasis_does_not_change_a_score(mark):
    plain = score("Tobias Wren", QUERY, EXAMPLES)
    marked = QUERY.replace("Tobias Wren", f"{mark}Tobias Wren{mark}")
    assert score("Tobias Wren", marked, EXAMPLES) == pytest.approx(plain, abs=0.01)


@pytest.mark.parametrize("at", [0, 5, 19])
def test_a_label_on_a_mark_of_emphasis_alone_is_learned(at):
    odd = Example("_Mara_ left at *ten*", [Span(at, at + 1, "mark")], True)
    assert ("Port Ellery", "place") in find(f"* * *\n\n*\u200b*\n\n{QUERY}", [*EXAMPLES, odd])


def test_nothing_is_cut_from_a_long_text_or_an_endless_sentence():
    assert find(f"{QUERY}\n\n" * 200) == FOUND * 200
    endless = "and the rain fell on the road and we walked on " * 60 + "until we met Tobias Wren"
    assert find(endless)[-1] == ("Tobias Wren", "character")
    assert find("x" * 400 + f"\n\n{QUERY}")[-3:] == FOUND


def test_spans_never_overlap_and_a_lower_threshold_only_adds():
    recognizer = Recognizer(EXAMPLES)
    [many], [few] = (recognizer.predict([QUERY], threshold=t) for t in (0, 0.5))
    assert all(a.end <= b.start for a, b in pairwise(many))
    assert few == [entity for entity in many if entity.score >= 0.5]


def test_labels_inside_a_word_or_across_windows_are_learned():
    text = f"Maraquinn said so. {'and so on ' * 50}\n\nThe end."
    odd = Example(text, [Span(0, 4, "character"), Span(5, 9, "clan"), Span(19, len(text), "rant")])
    assert ("Port Ellery", "place") in find(QUERY, [*EXAMPLES, odd])


def test_a_new_example_costs_no_second_pass(passes):
    text = "Agnes Thorne reached Dunmere before the snow."
    find(text)
    assert passes
    passes.clear()
    find(text, [*EXAMPLES, example(text, partial=True, place="Dunmere")])
    assert passes == []


def test_the_cache_forgets_the_oldest_window_first(passes, monkeypatch):
    checkpoint = load_checkpoint(SHIPPED)
    [encoding] = checkpoint.read(["one"])
    monkeypatch.setattr(checkpoint, "cache_bytes", 2 * encoding.size)
    for word in ("two", "one", "three"):
        checkpoint.read([word])
    passes.clear()
    checkpoint.read(["one", "three"])
    assert passes == []
    checkpoint.read(["two"])
    assert len(passes) == 1


def test_progress_is_reported_and_can_cancel():
    def cancel(step, done, total):
        raise KeyboardInterrupt

    recognizer, steps = Recognizer(EXAMPLES), []
    with pytest.raises(KeyboardInterrupt):
        recognizer.predict([QUERY], progress=cancel)
    [entities] = recognizer.predict([QUERY], progress=lambda *step: steps.append(step))
    assert len(entities) == 3
    assert steps[-1] == ("Finding entities", 1, 1)


def test_the_benchmark_checkpoint_loads_from_its_folder():
    folder = Path(__file__).parents[2] / "training/benchmark-weights/fewnerd-inter"
    assert ("Port Ellery", "place") in find(QUERY, model=folder)


def test_cut_off_weights_are_named(tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "model")
    (folder / "model.safetensors").write_bytes((SHIPPED / "model.safetensors").read_bytes()[:9999])
    with pytest.raises(ModelError, match=r"model\.safetensors is damaged or cut off"):
        find(QUERY, model=folder)


@pytest.mark.gpu
@pytest.mark.parametrize("gpu", GPUS)
def test_a_gpu_agrees_with_the_cpu(gpu, tmp_path):
    if not GPUS[gpu]:
        pytest.skip(f"PyTorch finds no {gpu} device on this machine")
    scores = []
    for device in ("cpu", gpu):
        use_device(device)
        # A copy has a cache of its own.
        folder = shutil.copytree(SHIPPED, tmp_path / device)
        assert find(QUERY, model=folder) == FOUND
        scores.append(score("Grey Heron", QUERY, EXAMPLES, model=folder))
    use_device("auto")
    assert scores[0] == pytest.approx(scores[1], abs=0.1)
