"""`pov-assistant backup`: copy the history into one file."""

import argparse
from pathlib import Path

from pov_assistant.commands.terminal import say
from pov_assistant.errors import InputError

SUMMARY = "Copy the history, with every story and lab project, into one file."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        nargs="?",
        default=".",
        help="a new file, or a folder for one named by the date (default: this folder)",
    )


def run(arguments: argparse.Namespace) -> None:
    from pov_assistant.history.backups import back_up, backup_name
    from pov_assistant.history.database import default_path

    history, target = default_path(), Path(arguments.file)
    if not history.is_file():
        raise InputError(f"There is no history at {history} yet, so there is nothing to copy.")
    if target.is_dir() or arguments.file.endswith(("/", "\\")):
        target /= backup_name()
    if not target.parent.is_dir():
        raise InputError(f"There is no folder {target.parent}: make it, or choose another.")
    if target.exists():
        raise InputError(f"{target} is already there, and is never replaced: give another name.")
    back_up(history, target)
    say(f"The history is copied to {target}. pov-assistant restore puts it back.")
