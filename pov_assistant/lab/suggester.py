"""Runs the recognizer behind the page: first on what is in view, then on the rest of the book.

It works in short bursts and puts one down when something in view is wanted, so a new label never
waits for the book. It only ever writes findings, which lie under the labels and replace none.
"""

import atexit
import logging
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from threading import Condition, Thread
from typing import Protocol

from ner_lab import Example, Recognizer, Span
from pov_assistant.errors import AssistantError
from pov_assistant.lab.learning import TaughtRecognizer, teach
from pov_assistant.lab.project import Project
from pov_assistant.lab.records import ParagraphFindings, Place

BURST_SECONDS = {False: 1.5, True: 0.2}
"""By whether the encoder has seen the text. Its reading can be put down; classifying cannot."""
REST_SECONDS = 0.6
"""After a label the next one is often close behind, and should find the recognizer free."""
SAVE_SECONDS = 3.0
OPEN_PROJECTS = 3
FAULT = "The recognizer met a fault of its own: your labels are safe, and the terminal says more."

logger = logging.getLogger(__name__)


class FindingsStore(Protocol):
    """Keeps each project's findings, by paragraph, from one run of the app to the next."""

    def findings(self, id: int) -> dict[Place, ParagraphFindings]: ...

    def note_findings(self, id: int, findings: Mapping[Place, ParagraphFindings]) -> bool:
        """False if the project has been deleted."""


class _InterruptedError(Exception):
    """Stops the recognizer in the middle of a burst."""


@dataclass(eq=False)
class ProjectWork:
    """The work on one project. Only the worker replaces `lesson`, `findings` and `stale`."""

    project: Project
    findings: dict[Place, ParagraphFindings]
    visible: Sequence[Place] = ()
    page: Sequence[Place] = ()
    lesson: TaughtRecognizer | None = None
    learned: int = 0
    """The version of the project that `lesson` and `stale` are of."""
    stale: dict[Place, None] = field(default_factory=dict)
    """The paragraphs still to do, in order."""
    total: int = 0
    unread: int = 0
    """How many of the `total` have no findings at all."""
    read: set[Place] = field(default_factory=set)
    """Those that the encoder has seen in this process, which are many times quicker."""
    unsaved: dict[Place, ParagraphFindings] = field(default_factory=dict)
    saved: float = 0.0
    rest_until: float = 0.0
    is_paused: bool = False
    is_warm: bool = False
    error: str = ""
    step: tuple[str, int, int] | None = None
    """A download, or the loading of the model."""

    @property
    def is_cold(self) -> bool:
        """With nothing labelled yet, the time is used to load the model and read the first page."""
        return not (self.is_warm or self.lesson or self.findings)

    @property
    def is_behind(self) -> bool:
        """Whether what is in view is still to be done."""
        return self.learned != self.project.version or any(p in self.stale for p in self.visible)


class Suggester:
    def __init__(self, store: FindingsStore) -> None:
        self._store = store
        self._works: dict[int, ProjectWork] = {}
        self._changed = Condition()
        self._ticks = 0
        self._thread: Thread | None = None
        self._is_stopping = self._has_model = False
        self._pace = {False: 2_000.0, True: 20_000.0}
        """Characters a second, by whether the encoder has seen them."""

    def work_on(self, project: Project) -> ProjectWork:
        with self._changed:
            work = self._works.get(project.id)
            if work is None:
                work = self._works[project.id] = ProjectWork(
                    project, self._store.findings(project.id)
                )
                for id in list(self._works)[:-OPEN_PROJECTS]:
                    del self._works[id]
            return work

    def attend(
        self, project: Project, visible: Sequence[Place], page: Sequence[Place]
    ) -> ProjectWork:
        """Work on this project next, beginning with the paragraphs in view."""
        with self._changed:
            work = self.work_on(project)
            self._works[project.id] = self._works.pop(project.id)
            if project.version > work.project.version:
                work.project, work.error = project, ""
            work.visible, work.page = visible, page
            if self._thread is None:
                self._thread = Thread(target=self._run, name="suggester", daemon=True)
                self._thread.start()
                atexit.register(self.stop)  # torch aborts if Python ends in the middle of its work
            self._changed.notify_all()
            return work

    def make_way(self) -> None:
        """A label is being saved. Work on the rest of the book is put down now, and not after."""
        with self._changed:
            for work in self._works.values():
                work.rest_until = time.monotonic() + REST_SECONDS

    def pause(self, project: Project, is_paused: bool) -> None:
        """Paused, only what is in view is kept up to date. Resuming also tries again."""
        with self._changed:
            work = self.work_on(project)
            work.is_paused, work.error = is_paused, ""
            self._tick()

    def wait(self, work: ProjectWork, seen: int, seconds: float) -> int:
        """Until there has been news since the call that returned `seen`.

        A refresh of what is in view is waited out: each answer on the way would only slow it.
        """

        def has_news() -> bool:
            return self._ticks != seen and bool(work.step or work.error or not work.is_behind)

        with self._changed:
            self._changed.wait_for(has_news, seconds)
            return self._ticks

    def stop(self) -> None:
        with self._changed:
            self._is_stopping = True
            self._tick()
        if self._thread:
            self._thread.join()

    def _tick(self) -> None:
        with self._changed:
            self._ticks += 1
            self._changed.notify_all()

    def _run(self) -> None:
        while not self._is_stopping:
            with self._changed:
                works = [work for work in reversed(self._works.values()) if self._has_work(work)]
                work = min(works, key=lambda work: not work.is_behind, default=None)
                rest = work.rest_until - time.monotonic() if work and not work.is_behind else 0
                if not self._is_stopping and (work is None or rest > 0):
                    self._changed.wait(rest or None)
                    continue
            if work:
                self._attempt(work)

    def _has_work(self, work: ProjectWork) -> bool:
        if work.error or not work.page:
            return False
        return work.is_behind or (not work.is_paused and (bool(work.stale) or work.is_cold))

    def _attempt(self, work: ProjectWork) -> None:
        try:
            if work.learned != work.project.version:
                self._learn(work)
            elif work.lesson:
                self._burst(work, work.lesson)
            else:
                self._warm_up(work)
        except _InterruptedError:
            pass
        except AssistantError as error:
            work.error = str(error)
        except Exception:
            logger.exception("The recognizer failed.")
            work.error = FAULT
        work.step = None
        self._tick()

    def _learn(self, work: ProjectWork) -> None:
        project = work.project
        lesson = teach(project)
        if lesson and work.lesson and lesson.digest == work.lesson.digest:
            lesson = work.lesson
        paragraphs, found = list(project.paragraphs()), work.findings
        stale = [
            p for p in paragraphs if lesson and (p not in found or found[p].lesson != lesson.digest)
        ]
        # A paragraph with old suggestions can wait longer than one with none.
        work.stale = dict.fromkeys(sorted(stale, key=found.__contains__))
        work.unread = sum(paragraph not in found for paragraph in stale)
        work.lesson, work.total, work.learned = lesson, len(paragraphs), project.version

    def _burst(self, work: ProjectWork, lesson: TaughtRecognizer) -> None:
        project, urgent = work.project, [p for p in work.visible if p in work.stale]
        batch = urgent or self._next_batch(work)
        if project.version != work.learned or not batch:
            return
        self._report(work, "", 0, 0)
        began, was_read = time.monotonic(), batch[0] in work.read
        found = lesson.find(
            project, batch, partial(self._report if urgent else self._give_way, work)
        )
        now, self._has_model = time.monotonic(), True
        if urgent:
            work.rest_until = now + REST_SECONDS
        else:
            pace = sum(p.end - p.start for p in batch) / max(now - began, 0.001)
            self._pace[was_read] = (self._pace[was_read] + pace) / 2
        work.unread -= sum(paragraph not in work.findings for paragraph in batch)
        work.findings.update(found)
        work.unsaved.update(found)
        work.read.update(batch)
        if len(batch) == len(work.stale) or work.is_paused or now - work.saved > SAVE_SECONDS:
            if not self._store.note_findings(project.id, work.unsaved):
                with self._changed:
                    self._works.pop(project.id, None)
            work.unsaved, work.saved = {}, now
        for paragraph in batch:
            del work.stale[paragraph]

    def _give_way(self, work: ProjectWork, step: str, done: int, total: int) -> None:
        """What has been read so far is remembered, so nothing is lost by stopping here."""
        self._report(work, step, done, total)
        with self._changed:
            is_wanted = any(w.is_behind and self._has_work(w) for w in self._works.values())
            if is_wanted or work.rest_until > time.monotonic():
                raise _InterruptedError

    def _next_batch(self, work: ProjectWork) -> list[Place]:
        """The rest of the page from where the writer is, then the rest of the book."""
        top = work.visible[0] if work.visible else None
        page = sorted(work.page, key=lambda paragraph: bool(top and paragraph < top))
        batch: dict[Place, None] = {}
        seconds = 0.0
        for paragraph in chain(filter(work.stale.__contains__, page), work.stale):
            seconds += (paragraph.end - paragraph.start) / self._pace[paragraph in work.read]
            is_unlike = batch and (paragraph in work.read) != (next(iter(batch)) in work.read)
            if batch and (seconds > BURST_SECONDS[paragraph in work.read] or is_unlike):
                break
            batch[paragraph] = None
        return list(batch)

    def _warm_up(self, work: ProjectWork) -> None:
        texts = [work.project.words(p) for p in work.visible if p.text in work.project.bodies]
        recognizer = Recognizer([Example("Ann", [Span(0, 3, "name")])])
        self._report(work, "", 0, 0)
        recognizer.predict(["Ann", *texts], progress=partial(self._report, work))
        work.is_warm = self._has_model = True

    def _report(self, work: ProjectWork, step: str, done: int, total: int) -> None:
        is_download = step.startswith("Download")
        if self._is_stopping or (is_download and work.is_paused):
            work.error = "The download was cancelled, so there are no suggestions."
            raise _InterruptedError
        if not self._has_model:
            work.step = (step, done, total) if is_download else ("Loading the model", 0, 0)
            self._tick()
