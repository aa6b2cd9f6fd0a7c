"""The `pov-assistant` command: its parser, and how each failure ends."""

import argparse
import atexit
import gc
import os
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from pov_assistant.commands import backup, chapters, doctor, download, ner, restore, rewrite, serve
from pov_assistant.commands.terminal import say
from pov_assistant.errors import AssistantError

SUBCOMMANDS = (rewrite, chapters, ner, download, backup, restore, doctor)
_FAILED, _MISUSED, _INTERRUPTED, _PIPE_CLOSED = 1, 2, 130, 141


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # A shortened flag would stop working on the day that a longer one shared its start.
        super().__init__(allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        say(f"pov-assistant: {message[:1].upper()}{message[1:]}; see {self.prog} --help.")
        raise SystemExit(_MISUSED)


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="pov-assistant",
        description="Change a story's point of view or tense, or rename a character. "
        "Without a command, start the app in your browser.",
    )
    serve.add_arguments(parser)
    parser.set_defaults(run=serve.run)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in SUBCOMMANDS:
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(name, help=module.SUMMARY, description=module.SUMMARY)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    # The libraries make millions of objects that never die. By default the collector goes through
    # them again and again as they load, and once more at exit, which takes seconds.
    gc.set_threshold(100_000, 20, 20)
    atexit.register(gc.freeze)
    try:
        arguments = build_parser().parse_args(argv)
        arguments.run(arguments)
    except AssistantError as error:
        say(f"pov-assistant: {error}")
        return _FAILED
    except KeyboardInterrupt:
        say("Stopped.")
        return _INTERRUPTED
    except BrokenPipeError:
        # Or Python would complain as it flushes at exit: "Note on SIGPIPE" in the `signal` docs.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except MemoryError:
        say("pov-assistant: The memory ran out: close other programs, or use a shorter text.")
        return _FAILED
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        say(
            f"pov-assistant: A fault in the program stopped it ({type(error).__name__}: {error}): "
            "run it again with PYTHONDEVMODE=1 set, and report what it prints."
        )
        return _FAILED
    return 0
