"""Runs the recognizer behind the page: first on what is in view, then on the rest of the book.

It works in short bursts and puts one down when something in view is wanted, so a new label never
waits for the book. It only ever writes findings, which lie under the labels and replace none.
"""

import atexit
import logging
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from threading import Condition, Thread

from ner_lab import Example, Recognizer, Span
from pov_assistant.errors import AssistantError
from pov_assistant.history.errors import MissingError
from pov_assistant.history.lab.project import Project
from pov_assistant.history.lab.projects import Projects
from pov_assistant.history.lab.records import Findings, Place
from pov_assistant.web.jobs import Cancelled
from pov_assistant.web.lab.lesson import Lesson, lesson_of

BURST_SECONDS = {False: 1.5, True: 0.2}
"""By whether the encoder has seen the text. Its reading can be put down; judging cannot."""
REST_SECONDS = 0.6
"""After a label the next one is often close behind, and should find the recognizer free."""
SAVE_SECONDS = 3.0
OPEN_PROJECTS = 3
FAULT = "The recognizer met a fault of its own: your labels are safe, and the terminal says more."

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Desk:
    """The work on one project. Only the worker replaces `lesson`, `findings` and `stale`."""

    project: Project
    findings: dict[Place, Findings]
    visible: Sequence[Place] = ()
    page: Sequence[Place] = ()
    lesson: Lesson | None = None
    learned: int = 0
    """The version of the project that `lesson` and `stale` are of."""
    stale: dict[Place, None] = field(default_factory=dict)
    """The paragraphs still to do, in order."""
    total: int = 0
    unread: int = 0
    """How many of the `total` have no findings at all."""
    read: set[Place] = field(default_factory=set)
    """Those that the encoder has seen in this process, which are many times quicker."""
    unsaved: dict[Place, Findings] = field(default_factory=dict)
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
    def __init__(self, projects: Projects) -> None:
        self._projects = projects
        self._desks: dict[int, Desk] = {}
        self._changed = Condition()
        self._ticks = 0
        self._thread: Thread | None = None
        self._is_stopping = self._has_model = False
        self._pace = {False: 2_000.0, True: 20_000.0}
        """Characters a second, by whether the encoder has seen them."""

    def desk(self, project: Project) -> Desk:
        with self._changed:
            desk = self._desks.get(project.id)
            if desk is None:
                desk = self._desks[project.id] = Desk(project, self._projects.findings(project.id))
                for id in list(self._desks)[:-OPEN_PROJECTS]:
                    del self._desks[id]
            return desk

    def attend(self, project: Project, visible: Sequence[Place], page: Sequence[Place]) -> Desk:
        """Work on this project next, beginning with the paragraphs in view."""
        with self._changed:
            desk = self.desk(project)
            self._desks[project.id] = self._desks.pop(project.id)
            if project.version > desk.project.version:
                desk.project, desk.error = project, ""
            desk.visible, desk.page = visible, page
            if self._thread is None:
                self._thread = Thread(target=self._work, name="suggester", daemon=True)
                self._thread.start()
                atexit.register(self.stop)  # torch aborts if Python ends in the middle of its work
            self._changed.notify_all()
            return desk

    def pause(self, project: Project, is_paused: bool) -> None:
        """Paused, only what is in view is kept up to date. Resuming also tries again."""
        with self._changed:
            desk = self.desk(project)
            desk.is_paused, desk.error = is_paused, ""
            self._tick()

    def wait(self, seen: int, seconds: float) -> int:
        """Until there has been news since the call that returned `seen`."""
        with self._changed:
            self._changed.wait_for(lambda: self._ticks != seen, seconds)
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

    def _work(self) -> None:
        while not self._is_stopping:
            with self._changed:
                desks = [desk for desk in reversed(self._desks.values()) if self._has_work(desk)]
                desk = min(desks, key=lambda desk: not desk.is_behind, default=None)
                rest = desk.rest_until - time.monotonic() if desk and not desk.is_behind else 0
                if not self._is_stopping and (desk is None or rest > 0):
                    self._changed.wait(rest or None)
                    continue
            if desk:
                self._attempt(desk)

    def _has_work(self, desk: Desk) -> bool:
        if desk.error or not desk.page:
            return False
        return desk.is_behind or (not desk.is_paused and (bool(desk.stale) or desk.is_cold))

    def _attempt(self, desk: Desk) -> None:
        try:
            if desk.learned != desk.project.version:
                self._learn(desk)
            elif desk.lesson:
                self._burst(desk, desk.lesson)
            else:
                self._warm_up(desk)
        except Cancelled:
            pass
        except MissingError:
            with self._changed:
                self._desks.pop(desk.project.id, None)
        except AssistantError as error:
            desk.error = str(error)
        except Exception:
            logger.exception("The recognizer failed.")
            desk.error = FAULT
        desk.step = None
        self._tick()

    def _learn(self, desk: Desk) -> None:
        project = desk.project
        lesson = lesson_of(project)
        if lesson and desk.lesson and lesson.digest == desk.lesson.digest:
            lesson = desk.lesson
        paragraphs, found = list(project.paragraphs()), desk.findings
        stale = [
            p for p in paragraphs if lesson and (p not in found or found[p].lesson != lesson.digest)
        ]
        # A paragraph with old suggestions can wait longer than one with none.
        desk.stale = dict.fromkeys(sorted(stale, key=found.__contains__))
        desk.unread = sum(paragraph not in found for paragraph in stale)
        desk.lesson, desk.total, desk.learned = lesson, len(paragraphs), project.version

    def _burst(self, desk: Desk, lesson: Lesson) -> None:
        project, urgent = desk.project, [p for p in desk.visible if p in desk.stale]
        batch = urgent or self._next_batch(desk)
        if project.version != desk.learned or not batch:
            return
        self._report(desk, "", 0, 0)
        began, was_read = time.monotonic(), batch[0] in desk.read
        found = lesson.find(
            project, batch, partial(self._report if urgent else self._give_way, desk)
        )
        now, self._has_model = time.monotonic(), True
        if urgent:
            desk.rest_until = now + REST_SECONDS
        else:
            pace = sum(p.end - p.start for p in batch) / max(now - began, 0.001)
            self._pace[was_read] = (self._pace[was_read] + pace) / 2
        desk.unread -= sum(paragraph not in desk.findings for paragraph in batch)
        desk.findings.update(found)
        desk.unsaved.update(found)
        desk.read.update(batch)
        if len(batch) == len(desk.stale) or desk.is_paused or now - desk.saved > SAVE_SECONDS:
            self._projects.note_findings(project.id, desk.unsaved)
            desk.unsaved, desk.saved = {}, now
        for paragraph in batch:
            del desk.stale[paragraph]

    def _give_way(self, desk: Desk, step: str, done: int, total: int) -> None:
        """What has been read so far is remembered, so nothing is lost by stopping here."""
        self._report(desk, step, done, total)
        with self._changed:
            if any(each.is_behind and self._has_work(each) for each in self._desks.values()):
                raise Cancelled

    def _next_batch(self, desk: Desk) -> list[Place]:
        """The rest of the page from where the writer is, then the rest of the book."""
        top = desk.visible[0] if desk.visible else None
        page = sorted(desk.page, key=lambda paragraph: bool(top and paragraph < top))
        batch: dict[Place, None] = {}
        seconds = 0.0
        for paragraph in chain(filter(desk.stale.__contains__, page), desk.stale):
            seconds += (paragraph.end - paragraph.start) / self._pace[paragraph in desk.read]
            is_unlike = batch and (paragraph in desk.read) != (next(iter(batch)) in desk.read)
            if batch and (seconds > BURST_SECONDS[paragraph in desk.read] or is_unlike):
                break
            batch[paragraph] = None
        return list(batch)

    def _warm_up(self, desk: Desk) -> None:
        texts = [desk.project.words(p) for p in desk.visible if p.text in desk.project.bodies]
        recognizer = Recognizer([Example("Ann", [Span(0, 3, "name")])])
        self._report(desk, "", 0, 0)
        recognizer.predict(["Ann", *texts], progress=partial(self._report, desk))
        desk.is_warm = self._has_model = True

    def _report(self, desk: Desk, step: str, done: int, total: int) -> None:
        is_download = step.startswith("Download")
        if self._is_stopping or (is_download and desk.is_paused):
            desk.error = "The download was cancelled, so there are no suggestions."
            raise Cancelled
        if not self._has_model:
            desk.step = (step, done, total) if is_download else ("Loading the model", 0, 0)
            self._tick()
