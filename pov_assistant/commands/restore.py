"""`pov-assistant restore`: put a backup in the history's place."""

import argparse
from pathlib import Path

from pov_assistant.commands.files import write_lines
from pov_assistant.commands.terminal import say

SUMMARY = "Put a backup in the place of the history, which is kept aside."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", nargs="?", help="the backup (without it, the copies are listed)"
    )


def run(arguments: argparse.Namespace) -> None:
    from pov_assistant.history.backups import backups_folder, restore
    from pov_assistant.history.database import default_path

    history = default_path()
    if arguments.file is None:
        copies = sorted(backups_folder(history).glob("*.sqlite3"))
        write_lines(map(str, copies))
        offer = "one of these, or a" if copies else "a"
        say(f"Nothing was changed: give pov-assistant restore {offer} backup of your own.")
        return
    replaced = restore(Path(arguments.file), history)
    say(f"The history is now that of {arguments.file}.")
    if replaced:
        say(f"The one that it replaces is kept as {replaced}.")
