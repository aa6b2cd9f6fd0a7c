import errno
import os
import stat
import sys
from types import SimpleNamespace

import pytest

from pov_assistant.commands import files
from pov_assistant.commands.files import check_output, write_output
from pov_assistant.errors import InputError, StorageError

posix = pytest.mark.skipif(os.name != "posix", reason="needs links and file modes")


@pytest.fixture
def story(tmp_path):
    path = tmp_path / "story.txt"
    path.write_text("I ran.")
    return path


@posix
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_link_to_the_input_is_no_output(story, link):
    other = story.with_name("other.txt")
    link(story, other)
    for output, source in [(other, story), (story, other)]:
        with pytest.raises(InputError, match="same file"):
            check_output(str(output), str(source))


def test_nor_is_the_input_behind_a_redirection(story, monkeypatch):
    with story.open() as source, story.open("a") as target:
        monkeypatch.setattr(sys, "stdin", source)
        monkeypatch.setattr(sys, "stdout", target)
        for output, file in [(str(story), "-"), ("-", str(story))]:
            with pytest.raises(InputError, match="same file"):
                check_output(output, file)


@pytest.mark.parametrize(
    ("fault", "raised"),
    [
        (OSError(errno.ENOSPC, "No space left"), StorageError),
        (KeyboardInterrupt, KeyboardInterrupt),
    ],
)
def test_a_failed_write_leaves_the_old_file_and_nothing_else(story, monkeypatch, fault, raised):
    def fail(descriptor):
        raise fault

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        write_output(str(story), b"Mara ran.")
    assert [path.read_text() for path in story.parent.iterdir()] == ["I ran."]


def test_a_closed_pipe_on_windows_is_no_failure_to_write(monkeypatch):
    def fail(data):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(files, "_ON_WINDOWS", True)
    monkeypatch.setattr(sys, "stdout", SimpleNamespace(buffer=SimpleNamespace(write=fail)))
    with pytest.raises(BrokenPipeError):
        write_output("-", b"Mara ran.")


@posix
def test_an_old_output_keeps_its_link_and_its_privacy(story):
    story.chmod(0o600)
    link = story.with_name("link.txt")
    link.symlink_to(story)
    write_output(str(link), b"Mara ran.")
    assert link.is_symlink()
    assert (story.read_text(), stat.S_IMODE(story.stat().st_mode)) == ("Mara ran.", 0o600)


@posix
def test_a_named_pipe_is_written_to_and_not_replaced(tmp_path, story):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        check_output(str(pipe), str(story))
        write_output(str(pipe), b"Mara ran.")
        assert reader.read() == "Mara ran."


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="there is no /dev/full")
def test_a_full_disk_is_told_to_make_room():
    with pytest.raises(StorageError, match=r"\): make room on that disk, or choose"):
        write_output("/dev/full", b"Mara ran.")
