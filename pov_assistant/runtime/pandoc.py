"""Fetches and runs pandoc, the program that converts other kinds of file to Word."""

import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from pov_assistant.errors import InputError, ModelError
from pov_assistant.runtime import conda
from pov_assistant.runtime.progress import Progress, silent

NAME = "pandoc"
_REQUIREMENT = "pandoc >=3.9,<4"
LONGEST_RUN = 300
"""In seconds."""
MOST_MEMORY = 4000
"""In megabytes."""
_OUT_OF_MEMORY = 251
_FILTER = Path(__file__).with_suffix(".lua")


def pandoc_folder() -> Path:
    """Where the program is, or will be once it is fetched."""
    return conda.cache_folder("pandoc-3")


def fetch_pandoc(progress: Progress = silent) -> Path:
    folder = pandoc_folder()
    if not folder.is_dir():
        package = conda.look_up("the file converter pandoc", _REQUIREMENT, progress)
        conda.install(package, ".", folder, progress)
    return folder


def to_word(data: bytes, format: str, name: str, progress: Progress) -> bytes:
    """A file in one of pandoc's formats as a Word file. It can reach no other file or address."""
    memory = ["+RTS", f"-M{MOST_MEMORY}m", "-RTS"]
    options = ["--sandbox", "--quiet", f"--from={format}", "--to=docx", "--output=-"]
    with _started([*memory, *options, f"--lua-filter={_FILTER}"], progress) as process:
        converted, complaint = _finished(process, data, name, progress)
    if process.returncode == _OUT_OF_MEMORY:
        raise _too_much(name, f"{MOST_MEMORY:,} MB of memory")
    if process.returncode:
        cause = " ".join(complaint.decode(errors="replace").split())[:150]
        raise InputError(
            f"{name} is damaged or cannot be converted ({cause}): open it and save it as .docx."
        )
    return converted


def _started(arguments: list[str], progress: Progress) -> subprocess.Popen[bytes]:
    folder, pipe = fetch_pandoc(progress), subprocess.PIPE
    try:
        program = next(folder.rglob("pandoc.exe" if os.name == "nt" else "bin/pandoc"))
        return subprocess.Popen([program, *arguments], stdin=pipe, stdout=pipe, stderr=pipe)
    except (OSError, StopIteration) as error:
        raise ModelError(
            f"The file converter in {folder} does not start: "
            "delete that folder and it will be fetched again."
        ) from error


def _finished(
    process: subprocess.Popen[bytes], data: bytes, name: str, progress: Progress
) -> tuple[bytes, bytes]:
    deadline = time.monotonic() + LONGEST_RUN
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(process.communicate, data)
        try:
            while not wait([future], 0.2).done:
                progress("Converting the file", 0, 0)
                if time.monotonic() > deadline:
                    raise _too_much(name, f"{LONGEST_RUN // 60} minutes")
        finally:
            process.kill()
    return future.result()


def _too_much(name: str, limit: str) -> InputError:
    return InputError(f"{name} takes more than {limit} to convert: split it, or save it as .docx.")
