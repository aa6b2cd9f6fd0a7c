"""Time a warm rewrite beside two references, in one process.

encoder  One plain fp32 pass of distilroberta-base, fastcoref's encoder, over the same text in
         512-token windows: the least that stock fastcoref can cost.
t5       The prompt-based design: one T5-base pass over a 200-token prompt per annotated
         mention, timed on a sample and scaled up. The paper itself uses T5-large.

Each round takes another story, so that no cache of results can help. Ratios are medians.
"""

import time
from collections.abc import Callable
from functools import partial
from statistics import median

import torch
from transformers import AutoModel, AutoTokenizer, T5ForConditionalGeneration

from training.benchmarks.running import Run, print_table

ENCODER = "distilbert/distilroberta-base"


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def measure(run: Run) -> None:
    stories = run.stories()
    tokenizer, encoder = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER)
    t5 = T5ForConditionalGeneration.from_pretrained("google-t5/t5-base")
    prompts = torch.randint(1000, 20000, (4, 200))

    @torch.inference_mode()
    def encode(text: str) -> None:
        for window in torch.tensor(tokenizer(text, verbose=False)["input_ids"]).split(512):
            encoder(window[None])

    @torch.inference_mode()
    def prompt() -> None:
        t5(prompts, labels=prompts[:, :4].contiguous())

    rounds = []
    for story in ("noman", *run.some(["dad", "mother", "recipe"])):  # The first round warms up.
        gold = stories[story]
        text, narrator = gold["text"], gold["narrator"]
        ours = seconds(
            partial(run.rewrite, text, name=narrator["name"], pronouns=narrator["pronouns"])
        )
        per_mention = seconds(prompt) / len(prompts)
        passes = ours / seconds(partial(encode, text))
        rounds.append(
            (len(text.split()) / ours, passes, per_mention * len(gold["mentions"]) / ours)
        )
    rate, passes, faster = map(median, zip(*rounds[1:], strict=True))
    figures = {
        "Words/s": round(rate),
        "Encoder passes": f"{passes:.2f}",
        "Times as fast as the T5 design": round(faster),
    }
    print_table("Selector", {run.selector: figures})
