"""Arguments that several commands take."""

import argparse

from pov_assistant.runtime import DEVICES, use_device


def add_file(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        help="a Word, ODT, RTF, EPUB, HTML, Markdown or text file, or - for standard input",
    )


def add_device(parser: argparse.ArgumentParser) -> None:
    # With no default, a subcommand does not undo a --device given before its name.
    parser.add_argument(
        "--device",
        type=str.lower,
        choices=DEVICES,
        default=argparse.SUPPRESS,
        help="where the models run (default: auto, which prefers a GPU)",
    )


def apply_device(arguments: argparse.Namespace) -> None:
    if "device" in arguments:
        use_device(arguments.device)
