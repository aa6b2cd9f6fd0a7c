"""The paper's first evaluation: the narrator's mentions in the dev split.

    python -m training.selectors.evaluate DATA --selector lstm

A choice is right if it is a pronoun where the labels have one, and a fuller mention where they
have that. The labelled passages' are an editor's, and the novels' are the author's.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from pov_assistant.errors import AssistantError, InputError
from pov_assistant.pipeline import passes_for
from pov_assistant.records import Settings
from pov_assistant.records.settings import DEFAULT_SELECTOR, SELECTORS
from pov_assistant.retelling.passes import retell
from pov_assistant.retelling.pinning import Pins
from training.ranker.stories import TrainingStory, add_story_options, stories_from
from training.selectors.contexts import stand_in


def outcomes(story: TrainingStory, selector: str, model: str | None) -> Iterator[tuple[bool, bool]]:
    """For each mention of the narrator, whether the selector names it and whether the labels do."""
    reading, named = story.reading, story.retelling.named
    settings = Settings(narrator=stand_in(story), selector=selector, selector_model=model)
    pins = Pins(reading, settings, ())
    own = {mention.start for mention in reading.mentions if mention.referent == "narrator"}
    for slot in retell(reading, settings, pins, passes_for(reading, settings, pins)):
        if slot.start in own and slot.start in named:
            yield slot.candidates[0].kind in ("name", "description"), named[slot.start]


def report(stories: Sequence[TrainingStory], selector: str, model: str | None = None) -> str:
    rows: dict[str, list[tuple[bool, bool]]] = defaultdict(list)
    for story in stories:
        rows[story.source] += outcomes(story, selector, model)
    rows["all"] = [row for own in rows.values() for row in own]
    lines = []
    for source, own in rows.items():
        ours, theirs = np.array(own).T
        lines.append(
            f"{source}: {len(own)} mentions, accuracy {(ours == theirs).mean():.1%} "
            f"(always the pronoun {1 - theirs.mean():.1%}), named {ours.mean():.1%}"
        )
    return "\n".join(lines)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add_story_options(parser)
    parser.add_argument("--selector", choices=SELECTORS, default=DEFAULT_SELECTOR)
    parser.add_argument("--selector-model", metavar="FOLDER")
    args = parser.parse_args(arguments)
    try:
        if not (stories := stories_from(args, "dev")):
            raise InputError("The dev split has no story: check DATA.")
        print(report(stories, args.selector, args.selector_model))
    except AssistantError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
