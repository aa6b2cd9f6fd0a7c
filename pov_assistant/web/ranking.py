"""Ranking a whole story again is quick, unless its selector runs a model at every slot."""

from collections.abc import Callable

from pov_assistant.records import Settings
from pov_assistant.records.settings import NEURAL_SELECTORS
from pov_assistant.runtime import Progress, silent
from pov_assistant.web.bridge import Later


def ranking(settings: Settings, work: Callable[[Progress], object]) -> object:
    return Later(work) if settings.selector in NEURAL_SELECTORS else work(silent)
