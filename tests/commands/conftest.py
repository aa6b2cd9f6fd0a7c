from dataclasses import dataclass
from pathlib import Path

import pytest

from pov_assistant.cli import main

NOVEL = """\
A draft, not to be passed on.

Chapter 1: Mara

I took my boat out.

Chapter 2: Tom

I lost my hat.

Chapter 3: Tomorrow

I ate my bread.

Epilogue

I shut my door.
"""


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    def refused(self, cause):
        """Whether it failed with one line that names the cause, and with no result."""
        return self.code != 0 and not self.out and self.err.count("\n") == 1 and cause in self.err


@pytest.fixture
def command(capfd, tmp_path, monkeypatch):
    """Run the command in this process, in a folder that holds novel.txt."""
    (tmp_path / "desk").mkdir()
    monkeypatch.chdir(tmp_path / "desk")
    Path("novel.txt").write_bytes(NOVEL.encode())

    def run(*arguments):
        try:
            code = main(arguments)
        except SystemExit as exit:
            code = exit.code
        return Outcome(code, *capfd.readouterr())

    return run
