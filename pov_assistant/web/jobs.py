"""Long work, which a page follows and can cancel."""

import secrets
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field

from pov_assistant.errors import InputError
from pov_assistant.runtime.progress import Progress

POLL_SECONDS = 0.25
KEPT_RESULTS = 20


class Cancelled(Exception):
    """Raised in a job's `progress` once the page has cancelled it."""


@dataclass
class _Job:
    future: Future[object] = field(init=False)
    progress: tuple[str, int, int] = ("Waiting for the models to load, or for other work", 0, 0)
    cancelled: bool = False

    def report(self, step: str, done: int, total: int) -> None:
        if self.cancelled:
            raise Cancelled
        self.progress = (step, done, total)


class Jobs:
    """Runs one job at a time, since each takes every core. A job outlives a page's reload."""

    def __init__(self) -> None:
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="job")
        self._jobs: dict[str, _Job] = {}

    def start(self, work: Callable[[Progress], object]) -> str:
        def begin() -> object:
            job.report("Starting", 0, 0)
            return work(job.report)

        finished = [key for key, job in list(self._jobs.items()) if job.future.done()]
        for key in finished[:-KEPT_RESULTS]:
            self._jobs.pop(key, None)
        job, key = _Job(), secrets.token_hex(8)
        job.future = self._worker.submit(begin)
        self._jobs[key] = job
        return key

    def follow(self, job: str) -> dict[str, object]:
        """The job's result or error, or after a moment's wait its progress."""
        found = self._find(job)
        if not found.future.cancelled() and not wait([found.future], POLL_SECONDS).done:
            step, done, total = found.progress
            return {"progress": {"step": step, "done": done, "total": total}}
        if found.future.cancelled() or isinstance(found.future.exception(), Cancelled):
            return {"cancelled": True}
        return {"result": found.future.result()}

    def cancel(self, job: str) -> None:
        found = self._find(job)
        found.cancelled = True
        found.future.cancel()

    def stop(self) -> None:
        for key in list(self._jobs):
            self.cancel(key)
        self._worker.shutdown()

    def _find(self, key: str) -> _Job:
        if key not in self._jobs:
            raise InputError("The app was restarted before this work ended: start it again.")
        return self._jobs[key]
