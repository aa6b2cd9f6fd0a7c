from threading import Event

import pytest

from pov_assistant.errors import ModelError
from pov_assistant.web.jobs import Jobs


@pytest.fixture
def jobs():
    running = Jobs()
    yield running
    running.stop()


def outcome(jobs, key):
    while "progress" in (state := jobs.follow(key)):
        pass
    return state


def test_a_job_reports_and_can_be_cancelled_as_can_one_that_waits(jobs):
    begun, ran = Event(), []

    def endless(progress):
        while True:
            progress("Reading", 3, 7)
            begun.set()

    first, second = jobs.start(endless), jobs.start(ran.append)
    begun.wait()
    assert jobs.follow(first) == {"progress": {"step": "Reading", "done": 3, "total": 7}}
    assert jobs.follow(second)["progress"]["step"].startswith("Waiting")
    jobs.cancel(second)
    jobs.cancel(first)
    assert outcome(jobs, first) == outcome(jobs, second) == {"cancelled": True}
    assert outcome(jobs, jobs.start(lambda progress: 42)) == {"result": 42}
    assert ran == []


def test_a_jobs_error_reaches_whoever_follows_it(jobs):
    def failing(progress):
        raise ModelError("No network.")

    with pytest.raises(ModelError, match="No network"):
        outcome(jobs, jobs.start(failing))
