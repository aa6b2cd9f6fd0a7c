"""The command as a process of its own."""

import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from pov_assistant import pipeline
from pov_assistant.cli import main

COMMAND = [sys.executable, "-c", "from pov_assistant.cli import main; raise SystemExit(main())"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
MARA = ["--name", "Mara", "--pronouns", "she"]


def test_help_loads_nothing_slow():
    done = subprocess.run(
        [*COMMAND, "--help"], capture_output=True, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    )
    loaded = {line.split()[-1] for line in done.stderr.decode().splitlines()}
    assert b"rewrite" in done.stdout and "argparse" in loaded
    assert not loaded & {"torch", "spacy", "gradio", "numpy", "sqlalchemy", "docx", "bs4"}


def test_the_result_is_utf_8_whatever_the_console_uses():
    done = subprocess.run(
        [*COMMAND, "chapters", "-"],
        input="# Żona’s \x1b[2J\n\nI ran.".encode(),
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert "Żona’s".encode() in done.stdout and b"\x1b" not in done.stdout


@pytest.mark.skipif(os.name != "posix", reason="needs SIGPIPE's conventions")
def test_a_closed_pipe_ends_it_quietly():
    with subprocess.Popen([*COMMAND, "chapters", "-"], **PIPES) as process:
        process.stdout.close()
        _, errors = process.communicate(b"I ran.")
    assert (process.returncode, errors) == (141, b"")


@pytest.mark.models
@pytest.mark.skipif(os.name != "posix", reason="needs SIGINT")
def test_ctrl_c_leaves_no_output_and_no_traceback(tmp_path):
    story, output = tmp_path / "story.txt", tmp_path / "out.txt"
    story.write_text("I took my boat out.\n\n" * 2_000)
    with subprocess.Popen(
        [*COMMAND, "rewrite", story, *MARA, "-o", output],
        # A background job inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **PIPES,
    ) as process:
        process.stderr.readline()
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate()
    assert process.returncode == 130
    assert errors.endswith(b"Stopped.\n") and b"Traceback" not in errors
    assert list(tmp_path.iterdir()) == [story]


def test_a_port_in_use(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["--port", str(port), "--no-browser"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert f"Port {port} is in use" in line


@pytest.mark.skipif(sys.flags.dev_mode, reason="development mode shows the traceback")
def test_a_fault_in_the_program_is_one_line(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("story.txt").write_text("I ran.")
    monkeypatch.setattr(pipeline, "run", lambda *_, **__: 1 / 0)
    assert main(["rewrite", "story.txt", *MARA]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert "ZeroDivisionError" in line
