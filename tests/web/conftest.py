"""One app and one Chromium for the whole run. Each test gets a browser profile of its own."""

import json
import os
import re
import shutil
import subprocess
import sys
from threading import Thread
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE = 60_000  # the first rewrite loads the models


class App:
    """The real app in a process of its own, with its history in `home`."""

    def __init__(self, home):
        self.home, self.port, self.process = home, 0, None

    def start(self):
        """After a `kill`, it starts again on the same port."""
        self.process = subprocess.Popen(
            [sys.executable, "-c", f"import pov_assistant.web as w; w.serve({self.port}, False)"],
            env={**os.environ, "POV_ASSISTANT_HOME": str(self.home)},
            stderr=subprocess.PIPE,
            text=True,
        )
        said = ""
        while not (found := re.search(r"is at (http://127\.0\.0\.1:(\d+))", said)):
            line = self.process.stderr.readline()
            assert line, f"The app did not start:\n{said}"
            said += line
        self.url, self.port = found[1], int(found[2])
        Thread(target=sys.__stderr__.writelines, args=[self.process.stderr]).start()
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def call(self, action, **arguments):
        """An action's reply, which has either "value" or "error"."""
        request = Request(f"{self.url}/actions/{action}", json.dumps(arguments).encode())
        with build_opener(ProxyHandler({})).open(request) as response:
            return json.load(response)


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    """Shared, so its history holds what earlier tests left. A test may kill and start it."""
    running = App(tmp_path_factory.mktemp("history")).start()
    yield running
    running.kill()


@pytest.fixture
def own_app(history_home):
    """An app with an empty history, not yet started."""
    running = App(history_home)
    yield running
    if running.process:
        running.kill()


@pytest.fixture(scope="session")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("Chromium is not installed.")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser, app):
    """A blank page. The test fails on a console error or on a request to any other address.

    A test that cuts the connection sets `page.expected_errors` to a pattern for what that logs.
    """
    context = browser.new_context(
        base_url=app.url,
        viewport={"width": 1440, "height": 900},
        permissions=["clipboard-read", "clipboard-write"],
    )
    context.set_default_timeout(PATIENCE)
    faults = []

    def check(request):
        address = urlsplit(request.url)
        if address.scheme not in ("data", "blob") and address.netloc != f"127.0.0.1:{app.port}":
            faults.append(f"Outbound request: {request.url}")

    context.on("request", check)
    context.on("console", lambda message: message.type == "error" and faults.append(message.text))
    context.on("weberror", lambda event: faults.append(str(event.error)))
    page = context.new_page()
    page.expected_errors = "(?!)"
    yield page
    context.close()
    assert [fault for fault in faults if not re.search(page.expected_errors, fault)] == []
