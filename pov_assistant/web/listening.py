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
            # Windows reserves whole ranges of ports, and refuses them as if for lack of permission.
            if port is not None and error.errno != errno.EADDRINUSE:
                raise InputError(
                    f"Port {number} cannot be opened (no permission, or it is reserved): "
                    "choose another with --port."
                ) from error
    if port is None:
        raise InputError(
            f"Ports {USUAL_PORTS[0]} to {USUAL_PORTS[-1]} are in use or reserved: "
            "choose another with --port."
        )
    raise InputError(
        f"Port {port} is in use: close the program there, or choose another with --port."
    )
