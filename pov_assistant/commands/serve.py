"""The command without a subcommand: start the app."""

import argparse

from pov_assistant.commands.options import add_device, apply_device

_PORTS = range(1, 65536)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=_port, metavar="N", help="the port on 127.0.0.1 (default: a free one)"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open the browser")
    add_device(parser)


def run(arguments: argparse.Namespace) -> None:
    apply_device(arguments)
    from pov_assistant.web import serve

    serve(port=arguments.port, open_browser=not arguments.no_browser)


def _port(text: str) -> int:
    if not text.isdecimal() or len(text) > 5 or int(text) not in _PORTS:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 1 to {_PORTS[-1]}")
    return int(text)
