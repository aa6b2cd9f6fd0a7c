import pytest
from starlette.responses import PlainTextResponse
from starlette.testclient import TestClient

from pov_assistant.web.guard import Guard


@pytest.mark.parametrize(
    ("path", "status", "media_type"),
    [
        ("/page/lab/main.js", 200, "text/javascript"),
        ("/page/lab/lab.css", 200, "text/css"),
        ("/assets/logo.svg", 200, "image/svg+xml"),
        ("/page/missing.js", 404, "text/plain"),
    ],
)
def test_a_file_has_its_type_whatever_the_system_calls_it(path, status, media_type):
    client = TestClient(Guard(PlainTextResponse("", status), 7860), "http://127.0.0.1:7860")
    assert client.get(path).headers["content-type"].split(";")[0] == media_type
