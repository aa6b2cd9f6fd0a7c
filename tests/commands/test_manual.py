"""docs/command.md against the command itself."""

import io
import re
import shlex
import sys
from pathlib import Path

import pytest

from tests.manuscripts.samples import p, word_file

MANUAL = (Path(__file__).parents[2] / "docs/command.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```(?:console\n\$ |sh\n)(.*)\n([^`]*)```", MANUAL)


@pytest.mark.parametrize(
    "name", [[], ["rewrite"], ["chapters"], ["download"], ["doctor"], ["backup"], ["restore"]]
)
def test_every_option_is_in_the_manual(command, name):
    options = set(re.findall(r"--[a-z][a-z-]+", command(*name, "--help").out))
    assert {"--help"} <= options <= set(re.findall(r"--[a-z][a-z-]+", MANUAL))


@pytest.mark.models
@pytest.mark.parametrize(("line", "output"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_the_examples(command, monkeypatch, line, output):
    Path("novel.docx").write_bytes(word_file(p("I took my boat out.")))
    words = shlex.split(line)
    if words[0] == "echo":
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(f"{words[1]}\n".encode())))
    outcome = command(*words[words.index("pov-assistant") + 1 :])
    assert outcome.code == 0
    assert outcome.out == output or not output
