"""Read what the command is given, and write its result whole or not at all."""

import errno
import os
import secrets
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from pov_assistant.commands.terminal import progress_display, say
from pov_assistant.errors import InputError, StorageError
from pov_assistant.limits import LARGEST_FILE

if TYPE_CHECKING:
    from pov_assistant.manuscripts import Manuscript

STANDARD = "-"
"""As a file name: standard input, or standard output."""
_ON_WINDOWS = os.name == "nt"
_WAYS_OUT: dict[int | None, str] = {
    errno.ENOSPC: "make room on that disk",
    errno.EDQUOT: "make room on that disk",
    errno.EACCES: "close it if it is open elsewhere, check that you may write there",
    errno.ENAMETOOLONG: "shorten its name",
}


def read_input(file: str) -> tuple[bytes, str]:
    """The bytes, and a name for messages. It stops one byte past the limit on size."""
    name = "standard input" if file == STANDARD else file
    try:
        if file == STANDARD:
            if _opened(sys.stdin).isatty():
                say(
                    f"Paste the text, then press {'Ctrl+Z and Enter' if _ON_WINDOWS else 'Ctrl+D'}."
                )
            return sys.stdin.buffer.read(LARGEST_FILE + 1), name
        if Path(file).is_dir():
            from pov_assistant.manuscripts.formats import check_name

            # Pages and Scrivener save a document as a folder.
            check_name(file)
            raise InputError(f"{Path(file)} is a folder: give the path of a file.")
        with Path(file).open("rb") as stream:
            return stream.read(LARGEST_FILE + 1), name
    except FileNotFoundError:
        raise InputError(f"There is no file {name}: check its name and folder.") from None
    except OSError as error:
        raise InputError(
            f"Cannot read {name} ({error.strerror}): check that you may open it."
        ) from error


def open_manuscript(file: str) -> "Manuscript":
    from pov_assistant.manuscripts import read_manuscript

    data, name = read_input(file)
    with progress_display() as progress:
        return read_manuscript(data, name, progress)


def check_output(output: str, *inputs: str) -> None:
    """Raise now, before any long work, if the result could not or must not go there."""
    with _writing(output):
        target = _status(output, sys.stdout)
        for file in inputs:
            source = _status(file, sys.stdin)
            if target and source and _is_file(target) and os.path.samestat(target, source):
                raise InputError(
                    "The output is the same file as the input, which is never changed: "
                    "give the output another name."
                )
        if output == STANDARD:
            return
        if output.endswith(("/", os.sep)) or Path(output).is_dir():
            raise InputError(f"{Path(output)} is a folder: give a file name for the output.")
        if target is not None and not _is_file(target):
            return
        path = Path(output).resolve()
        if not path.parent.is_dir():
            raise InputError(f"There is no folder {path.parent}: make it, or choose another.")
        tempfile.TemporaryFile(dir=path.parent).close()
        if target is not None:
            # This fails for a file that is read-only, or that Word has open on Windows.
            path.open("ab").close()


def write_output(output: str, data: bytes) -> None:
    with _writing(output):
        if output == STANDARD:
            rest = memoryview(data)
            while rest:
                rest = rest[sys.stdout.buffer.write(rest) :]
            sys.stdout.buffer.flush()
        elif Path(output).exists() and not Path(output).is_file():
            Path(output).write_bytes(data)
        else:
            _replace(Path(output).resolve(), data)


def write_lines(lines: Iterable[str]) -> None:
    """To standard output. A path's bytes that are not UTF-8 go out as they came."""
    write_output(STANDARD, "".join(f"{line}\n" for line in lines).encode(errors="surrogateescape"))


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".pov-assistant-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as stream:
            if path.exists():
                shutil.copymode(path, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _status(file: str, standard: IO[Any] | None) -> os.stat_result | None:
    """Links are followed, and a redirected stream counts as the file behind it."""
    try:
        return os.fstat(_opened(standard).fileno()) if file == STANDARD else Path(file).stat()
    except (FileNotFoundError, ValueError):  # A stream in memory has no descriptor.
        return None


def _is_file(status: os.stat_result) -> bool:
    return stat.S_ISREG(status.st_mode)


def _opened(stream: IO[Any] | None) -> IO[Any]:
    if stream is None:
        raise OSError(errno.EBADF, "it is closed")
    return stream


@contextmanager
def _writing(output: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument.
        if _ON_WINDOWS and output == STANDARD and error.errno == errno.EINVAL:
            raise BrokenPipeError from error
        name = "standard output" if output == STANDARD else output
        way_out = _WAYS_OUT.get(error.errno, "check that the disk is there and can be written to")
        raise StorageError(
            f"Cannot write to {name} ({error.strerror}): {way_out}, "
            "or choose another place with -o."
        ) from error
