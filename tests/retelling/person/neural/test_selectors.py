"""The shipped checkpoints, on their real backbones."""

import shutil
from dataclasses import replace

import pytest
import torch

from pov_assistant import Choice, InputError, ModelError, revise, rewrite
from pov_assistant.records.settings import NEURAL_SELECTORS
from pov_assistant.retelling.person import slots
from pov_assistant.retelling.person.neural.config import SHIPPED, WEIGHTS_FILE
from pov_assistant.retelling.person.neural.coref_bert import Modulation, relations
from pov_assistant.retelling.person.neural.question import FEATURES, Question, QuestionPart
from pov_assistant.retelling.person.neural.selector import build_network, load_neural
from pov_assistant.runtime import use_device

pytestmark = pytest.mark.models
each = pytest.mark.parametrize("selector", NEURAL_SELECTORS)

STORY = "I opened the door. I took off my coat.\n\nRuth came in. She sat down. I poured the tea."
QUESTION = Question(
    (
        QuestionPart("Mara", "focus", 1),
        QuestionPart("met"),
        QuestionPart("Ruth", "rival", 2),
        QuestionPart("."),
    ),
    (QuestionPart("smiled."),),
    ("She", "Mara"),
    ((0.0,) * FEATURES,) * 2,
)


def retold(selector, text=STORY, **options):
    return rewrite(text, **{"name": "Mara", "pronouns": "she", "selector": selector, **options})


def chances(slot):
    return {candidate.text: candidate.probability for candidate in slot.candidates}


@each
def test_a_story_is_retold_by_its_own_model_alone(selector, monkeypatch):
    monkeypatch.setattr(slots, "scores_from", None)
    result = retold(selector, name="Mara Quinn")
    assert result.text == (
        "Mara Quinn opened the door. She took off her coat.\n\n"
        "Ruth came in. She sat down. Mara poured the tea."
    )
    assert all(sum(chances(slot).values()) == pytest.approx(1, abs=1e-3) for slot in result.slots)
    assert [model.split("@")[0] for model in result.reading.models][-1] == selector


@each
def test_an_earlier_choice_changes_the_next_slots_scores_and_stays_pinned(selector):
    result = retold(selector)
    revised = revise(result, Choice(0, 1, "She"))
    assert revised.text.startswith("She opened")
    assert chances(revised.slots[1]) != chances(result.slots[1])


@each
def test_a_later_choice_changes_no_earlier_score(selector):
    result = retold(selector)
    later = result.slots[2]
    revised = revise(result, Choice(later.start, later.end, "Mara's"))
    assert revised.slots[:2] == result.slots[:2]


@each
@torch.no_grad()
def test_the_words_of_an_earlier_mention_count_without_the_features(selector):
    network = load_neural(selector).network
    other = replace(QUESTION, left=(QuestionPart("She", "focus", 1), *QUESTION.left[1:]))
    assert not torch.allclose(network([QUESTION]), network([other]), atol=1e-4)


@each
@torch.no_grad()
def test_padding_changes_no_score(selector):
    network = load_neural(selector).network
    longer = replace(QUESTION, left=QUESTION.left * 3, candidates=("She", "the old woman"))
    assert torch.allclose(network([QUESTION, longer])[:2], network([QUESTION]), atol=1e-4)


@each
def test_odd_names_and_text_give_only_candidates(selector):
    text = "[SEP] <extra_id_0> 🦊 I ran. I hid my " + "x," * 400 + " bag."
    result = retold(selector, text, name="." * 150 + " 李", aliases=["\u200b", "</s>"])
    assert len(result.slots) == 3
    assert all(slot.chosen in chances(slot) for slot in result.slots)


@torch.no_grad()
def test_a_coreference_link_changes_coref_berts_scores():
    network = load_neural("coref-bert").network
    linked = replace(
        QUESTION, left=tuple(replace(p, entity=min(p.entity, 1)) for p in QUESTION.left)
    )
    assert not torch.allclose(network([QUESTION]), network([linked]), atol=1e-4)


def test_relations_are_the_papers():
    assert relations(torch.tensor([[1, 0, 2, 1]]))[0].tolist() == [
        [1, 0, 2, 1],
        [2, 0, 2, 2],
        [2, 0, 1, 2],
        [1, 0, 2, 1],
    ]


@torch.no_grad()
def test_the_modulation_is_the_papers_formula():
    torch.manual_seed(0)
    module, x = Modulation(8), torch.randn(1, 4, 8)
    related = relations(torch.tensor([[1, 0, 2, 1]]))
    apart = (torch.arange(4) - torch.arange(4)[:, None])[None]
    queries = module.query(x[:, :, None] + module.relation(related))
    keys = module.key(module.distance(apart + 64))
    expected = ((queries * keys).sum(3) / 8).softmax(2) @ module.value(x)
    found = module(x, x, related, apart, torch.ones(1, 1, 4, dtype=torch.bool))
    assert torch.allclose(found, expected, atol=1e-5)


@torch.no_grad()
def test_without_its_modulation_coref_bert_is_bert():
    network, seen = build_network(load_neural("coref-bert").network.config).eval(), []
    for modulation in network.modulations:
        modulation.value.weight.zero_()
    network.scorer.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0]))
    network([QUESTION])
    row = network.rows([QUESTION])[0]
    states = network.inputs([row])[0]
    for layer in network.frozen:
        states = layer(states)
    assert torch.allclose(seen[0][0], states[0, row.last], atol=1e-4)


@torch.no_grad()
def test_the_lstm_over_mentions_sees_who_is_who():
    network = load_neural("lstm").network
    harmless = replace(
        QUESTION, left=(*QUESTION.left[:2], QuestionPart("Ruth", "bystander", 2), QuestionPart("."))
    )
    assert not torch.allclose(network([QUESTION]), network([harmless]), atol=1e-5)


def test_t5s_prompt_has_the_tags_the_sentinel_and_the_candidates():
    network = load_neural("t5").network
    tags = {id: tag for tag, id in network._tag_ids.items()}
    words = [tags.get(id) or network.tokenizer.decode([id]) for id in network.prompt(QUESTION)]
    assert "".join(words).replace(" ", "") == (
        "<F>Mara</F>met<E>Ruth</E>.<F><extra_id_0></F>smiled.<sep>She<sep>Mara</s>"
    )


def test_an_unknown_selector_lists_the_known_ones():
    with pytest.raises(InputError, match="ranker, rules, lstm, coref-bert, t5"):
        retold("bert")


def test_a_checkpoint_of_another_kind_names_both():
    with pytest.raises(ModelError, match="checkpoint for t5, but the selector is lstm"):
        retold("lstm", selector_model=SHIPPED / "t5")


def test_the_ranker_takes_no_checkpoint():
    with pytest.raises(InputError, match="ranker takes no checkpoint"):
        retold("ranker", selector_model=SHIPPED / "t5")


def test_a_missing_or_cut_off_checkpoint_is_named(tmp_path):
    with pytest.raises(ModelError, match=r"selector\.json is missing"):
        retold("lstm", selector_model=tmp_path)
    folder = shutil.copytree(SHIPPED / "lstm", tmp_path / "mine")
    (folder / WEIGHTS_FILE).write_bytes((folder / WEIGHTS_FILE).read_bytes()[:999])
    with pytest.raises(ModelError, match="cut off"):
        retold("lstm", selector_model=folder)


def test_choosing_can_be_cancelled():
    def cancel(step, done, total):
        if step.startswith("Choosing"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        retold("lstm", progress=cancel)


@pytest.mark.gpu
@each
@pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no CUDA device")
def test_a_gpu_gives_the_scores_of_the_cpu(selector):
    loaded, gaps = load_neural(selector), []
    try:
        for device in ("cuda", "cpu"):
            use_device(device)
            pronoun, name = loaded._run(QUESTION)
            gaps.append((name - pronoun) * loaded.network.config.scale)
    finally:
        use_device("auto")
    assert gaps[0] == pytest.approx(gaps[1], abs=0.5)
