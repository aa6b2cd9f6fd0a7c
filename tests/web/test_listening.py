import errno
import socket

import pytest

from pov_assistant.errors import InputError
from pov_assistant.web.listening import USUAL_PORTS, listen


@pytest.fixture
def reserved(monkeypatch):
    """The ports to refuse as Windows does. For any other, its address stands in for a socket."""
    ports = set()

    def create_server(address):
        if address[1] in ports:
            raise OSError(errno.EACCES, "Permission denied")
        return address

    monkeypatch.setattr(socket, "create_server", create_server)
    return ports


def test_a_reserved_port_is_passed_over_unless_it_was_asked_for(reserved):
    reserved.add(USUAL_PORTS[0])
    assert listen(None) == ("127.0.0.1", USUAL_PORTS[1])
    with pytest.raises(InputError, match="cannot be opened"):
        listen(USUAL_PORTS[0])


def test_when_every_usual_port_is_reserved(reserved):
    reserved.update(USUAL_PORTS)
    with pytest.raises(InputError, match="7860 to 7879 are in use or reserved"):
        listen(None)
