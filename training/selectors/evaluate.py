"""The paper's first evaluation: mention selection on held-out third-person chains.

    python -m training.selectors.evaluate DATA --selector lstm

Each selector goes left to right after its own choices, under the hard constraints. A choice is
right if it is a pronoun where the author has one, and a fuller mention where the author has that.
"""

import argparse

from pov_assistant.errors import AssistantError, InputError
from pov_assistant.pipeline import load_selector
from pov_assistant.records.settings import DEFAULT_SELECTOR, SELECTORS
from training.ranker.fitting import report
from training.ranker.stories import add_story_options, stories_from


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add_story_options(parser)
    parser.add_argument("--selector", choices=SELECTORS, default=DEFAULT_SELECTOR)
    parser.add_argument("--selector-model", metavar="FOLDER")
    parser.add_argument("--split", choices=["test", "dev"], default="test")
    args = parser.parse_args(arguments)
    try:
        selector = load_selector(args.selector, args.selector_model)
        if not (stories := stories_from(args, args.split)):
            raise InputError(f"The {args.split} split has no third-person chain: check DATA.")
        print(report(selector, stories))
    except AssistantError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
