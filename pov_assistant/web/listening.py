"""The socket that the pages are served on."""

import errno
import socket

from pov_assistant.errors import InputError

HOST = "127.0.0.1"
USUAL_PORTS = range(7860, 7880)


def listen(port: int | None) -> socket.socket:
    """Listen on `port`, or on the first usual port that is free."""
    if port is not None and not 0 <= port <= 65535:
        raise InputError(f"There is no port {port}: give --port a number from 1024 to 65535.")
    for number in USUAL_PORTS if port is None else [port]:
        try:
            return socket.create_server((HOST, number))
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise InputError(
                    f"Port {number} cannot be opened (no permission, or it is reserved): "
                    "choose another with --port."
                ) from error
    taken = f"Ports {USUAL_PORTS[0]} to {number} are" if port is None else f"Port {port} is"
    raise InputError(f"{taken} in use: close the program there, or choose another with --port.")
