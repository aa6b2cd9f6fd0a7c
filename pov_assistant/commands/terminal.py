"""Messages and progress, all on standard error."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any

from pov_assistant.runtime import Progress

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_SECONDS_BETWEEN_LINES = 10


def say(line: str) -> None:
    # Nobody may be listening any more, which is no reason to lose the result.
    with suppress(OSError):
        if sys.stderr is not None:
            print(printable(line), file=sys.stderr, flush=True)


def printable(text: str) -> str:
    """The text on one line, without the codes that would steer a terminal."""
    return _CONTROLS.sub(" ", text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def progress_display() -> Iterator[Progress]:
    """A bar in a terminal, and a line now and then in a log."""
    display = _Bar() if sys.stderr is not None and sys.stderr.isatty() else _Lines()
    try:
        # Whatever a library prints must not end up in the result.
        with redirect_stdout(sys.stderr):
            yield display
    finally:
        if isinstance(display, _Bar):
            display.close()


def _kind(step: str) -> str:
    """Reading chapter 7 and reading chapter 8 are one step."""
    return re.sub(r"\d+", "", step)


class _Lines:
    def __init__(self) -> None:
        self._said: dict[str, float] = {}

    def __call__(self, step: str, done: int, total: int) -> None:
        now, kind = time.monotonic(), _kind(step)
        if kind not in self._said:
            say(step)
        elif total and now - self._said[kind] >= _SECONDS_BETWEEN_LINES:
            say(f"{step}: {done / total:.0%}")
        else:
            return
        self._said[kind] = now


class _Bar:
    def __init__(self) -> None:
        self._step = ""
        self._bar: Any = None

    def __call__(self, step: str, done: int, total: int) -> None:
        from tqdm import tqdm

        if _kind(step) != _kind(self._step):
            self.close()
            shape = "{l_bar}{bar}| {remaining} left" if total > 1 else "{desc}"
            self._step = step
            self._bar = tqdm(desc=step, total=total, initial=done, bar_format=shape, leave=False)
        self._bar.set_description_str(step, refresh=False)
        self._bar.total = total
        self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
