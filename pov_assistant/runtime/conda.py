"""Fetches what PyPI does not have from conda-forge, once, into the user's cache."""

import asyncio
import hashlib
import io
import tempfile
import threading
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_cache_path

from pov_assistant.errors import ModelError
from pov_assistant.runtime.progress import Progress

LONGEST_SILENCE = 60.0
"""Seconds in which nothing arrives, after which a download is given up."""
_POLL = 0.1
_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class CondaPackage:
    title: str
    """What a writer is told that it is: "the English grammar model"."""
    url: str
    sha256: str
    size: int


def cache_folder(name: str) -> Path:
    return user_cache_path("pov-assistant", appauthor=False) / name


def address_of(archive: str) -> str:
    from rattler import Channel

    return f"{Channel('conda-forge').base_url}{archive}"


def look_up(title: str, requirement: str, progress: Progress) -> CondaPackage:
    """The newest build for this computer that meets a requirement such as "pandoc 3.*"."""
    import rattler

    async def query(cache: Path) -> list[Any]:
        platforms = [rattler.Subdir.current()]
        gateway = rattler.Gateway(cache)
        found = await gateway.query(["conda-forge"], platforms, [requirement], recursive=False)
        return [record for records in found for record in records]

    # The index reports no progress, so all of it has to come within the time.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
        records = _watched(
            title, query(Path(cache)), lambda: 0, lambda: progress(f"Looking for {title}", 0, 0)
        )
    if not records:
        raise ModelError(f"conda-forge has no build of {title} for this kind of computer.")
    newest = max(records, key=lambda record: (record.version, record.build_number))
    return CondaPackage(title, newest.url, newest.sha256.hex(), newest.size)


def install(package: CondaPackage, inner: str, folder: Path, progress: Progress) -> None:
    """Make the package's folder `inner` into `folder`, which appears whole or not at all."""
    from rattler.package_streaming import extract

    data = _download(package, progress)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as name:
            archive, unpacked = Path(name, "package.conda"), Path(name, "unpacked")
            archive.write_bytes(data)
            extract(archive, unpacked)
            (unpacked / inner).rename(folder)
    except Exception as error:  # rattler's error for a full disk is no OSError.
        if not folder.is_dir():  # Otherwise another process was quicker.
            raise ModelError(
                f"There is no way to save {package.title} in {folder.parent} "
                f"({getattr(error, 'strerror', None) or error}): "
                "make room there, or allow writing to it."
            ) from error


def _download(package: CondaPackage, progress: Progress) -> bytes:
    from rattler import Client
    from rattler.package_streaming import download_to_writer

    title, file = package.title, io.BytesIO()
    step = f"Downloading {title} ({round(package.size / 10**6)} MB)"
    work = download_to_writer(Client(), package.url, file)
    _watched(title, work, file.tell, lambda: progress(step, file.tell(), package.size))
    if hashlib.sha256(file.getvalue()).hexdigest() != package.sha256:
        raise ModelError(f"The download of {title} was damaged on its way here: try again.")
    return file.getvalue()


def _watched(
    title: str,
    work: Coroutine[Any, Any, _T],
    received: Callable[[], int],
    report: Callable[[], None],
) -> _T:
    """The result of network work, which ends if it stalls, `report` raises or Ctrl+C is pressed."""
    stop = threading.Event()

    async def until_stopped() -> _T:
        task = asyncio.ensure_future(work)
        while not (task.done() or stop.is_set()):
            await asyncio.wait([task], timeout=_POLL)
        task.cancel()
        return await task

    # In a thread of its own, since a notebook's thread already runs an event loop.
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(asyncio.run, until_stopped())
        try:
            seen, since = 0, time.monotonic()
            while not future.done():
                wait([future], _POLL)
                report()
                if received() != seen:
                    seen, since = received(), time.monotonic()
                elif time.monotonic() - since > LONGEST_SILENCE:
                    raise ModelError(
                        f"The download of {title} stood still for {LONGEST_SILENCE:.0f} seconds: "
                        "check the internet connection and try again."
                    )
        finally:
            stop.set()
    report()
    try:
        return future.result()
    except Exception as error:
        raise ModelError(
            f"The download of {title} failed: "
            "connect to the internet for this first run and try again."
        ) from error
