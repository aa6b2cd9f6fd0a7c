"""The ranker's retellings as questions, each after the author's own earlier choices."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pov_assistant.retelling.person.candidates import narrator_options
from pov_assistant.retelling.person.constraints import required_kind
from pov_assistant.retelling.person.neural.question import Question, ask
from training.ranker.stories import TrainingStory
from training.selectors.contexts import contexts_of
from training.selectors.presets import SelectorRecipe

_SETTLED_SHARE, _THIRD_CANDIDATE_SHARE = 0.2, 0.3


@dataclass(frozen=True)
class SelectorExample:
    question: Question
    """Its first candidate is the pronoun, and its second the usual name."""
    observed: int


def examples_of(stories: Sequence[TrainingStory], recipe: SelectorRecipe) -> list[SelectorExample]:
    return [example for story in stories for example in _examples(story, recipe)]


def _examples(story: TrainingStory, recipe: SelectorRecipe) -> Iterator[SelectorExample]:
    """A description counts as the usual name: which string is used is the writer's setting."""
    rng = random.Random(story.retelling.text)
    for context in contexts_of(story):
        options = narrator_options(context, "'")
        if recipe.thrifty:
            if required_kind(context) == "pronoun" and rng.random() > _SETTLED_SHARE:
                continue
            has_third = rng.random() < _THIRD_CANDIDATE_SHARE and len(options) > 2
            third = rng.sample(options[2:], has_third)
            # T5 reads the list of candidates, and must learn to pass over a long one.
            options = options if recipe.config.kind == "t5" and third else [*options[:2], *third]
        if len(options) > 1:
            question = ask(context, options, recipe.config.left, recipe.config.right)
            yield SelectorExample(question, int(story.retelling.named[context.mention.start]))
