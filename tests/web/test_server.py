import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest

from pov_assistant.cli import main
from pov_assistant.web.bridge import LARGEST_REQUEST
from pov_assistant.web.listening import listen


def ask(app, method, path, body=None, **headers):
    with closing(HTTPConnection("127.0.0.1", app.port)) as connection:
        connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
        response = connection.getresponse()
        return response.status, response.read().decode(), response.headers


def test_a_port_in_use_is_one_sentence(capsys):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert main(["--port", str(port), "--no-browser"]) != 0
    (line,) = capsys.readouterr().err.splitlines()
    assert f"Port {port} is in use" in line


def test_without_a_port_the_next_free_one_is_taken(monkeypatch):
    with listen(0) as first:
        monkeypatch.setattr("pov_assistant.web.listening.USUAL_PORTS", [first.getsockname()[1], 0])
        with listen(None) as second:
            assert second.getsockname() != first.getsockname()
            assert second.getsockname()[0] == "127.0.0.1"


def test_a_damaged_history_is_one_sentence(capsys, history_home):
    history_home.mkdir()
    (history_home / "history.sqlite3").write_text("Not a database. " * 100)
    with listen(0) as probe:
        port = probe.getsockname()[1]
    assert main(["--port", str(port), "--no-browser"]) != 0
    (line,) = capsys.readouterr().err.splitlines()
    assert f"{history_home / 'history.sqlite3'} is damaged" in line


def test_the_pages_load_no_model():
    script = "import sys, pov_assistant.web.server; print({'torch', 'spacy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.invalid"},
        {"Origin": "http://other.invalid"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(app, headers):
    assert ask(app, "POST", "/actions/history/entries", "{}", Origin=app.url)[0] == 200
    assert ask(app, "POST", "/actions/history/entries", "{}", **headers)[0] == 403
    assert ask(app, "GET", "/", **headers)[0] == 403


def test_no_route_reads_the_history_or_takes_an_upload(app):
    history = app.home / "history.sqlite3"
    assert ask(app, "GET", f"/gradio_api/file={history.as_posix()}")[0] == 404
    assert ask(app, "GET", f"/page/{history.as_posix()}")[0] == 404
    assert ask(app, "POST", "/gradio_api/upload", "")[0] == 404


def test_the_browser_is_told_to_reach_nothing_else(app):
    _, page, headers = ask(app, "GET", "/")
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert '"analytics_enabled":false' in page


def test_a_request_past_the_limit_is_refused_unread(app):
    length = str(LARGEST_REQUEST + 1)
    assert ask(app, "POST", "/actions/story/inspect", Content_Length=length)[0] == 413


@pytest.mark.parametrize(
    ("action", "arguments", "message"),
    [
        ("story/inspect", {"source": " \n"}, "no text yet"),
        ("story/inspect", {"source": "a " * 2_000_001}, "more than 2,000,000 words"),
        ("story/inspect", {"source": {"name": "a.pdf", "data": "JVBERi0x"}}, "a PDF"),
        ("story/open", {"id": "seven"}, "id cannot be used"),
        ("story/open", {"id": 10**30}, "no longer in the history"),
        ("story/go", {"cursor": {"id": 1}, "to": {"start": 5, "end": 2}}, "no stretch of text"),
        ("jobs/follow", {"job": "old"}, "was restarted"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_is_explained(app, action, arguments, message):
    assert message in app.call(action, **arguments)["error"]["message"]
