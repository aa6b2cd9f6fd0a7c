"""`pov-assistant download`: fetch the models ahead of the first run."""

import argparse

from pov_assistant.commands.models import megabytes, needed_models
from pov_assistant.commands.terminal import progress_display, say

SUMMARY = "Fetch the models now, to work offline later."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(arguments: argparse.Namespace) -> None:
    for model in needed_models():
        with progress_display() as progress:
            folder = model.fetch(progress)
        state = "was already here" if model.folder else "is downloaded"
        say(f"{model.name} {state} ({megabytes(folder)}).")
    say("Rewriting and the NER lab now work without a network.")
