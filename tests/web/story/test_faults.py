"""Two tabs, a full disk, a lost connection and a killed app."""

import random
import sqlite3
import time
from contextlib import closing
from http.client import HTTPException
from itertools import count
from threading import Event, Thread

import pytest
from playwright.sync_api import expect

from pov_assistant.history.database import Database
from pov_assistant.history.stories import Stories

pytestmark = pytest.mark.models


def choose_second(page):
    page.keyboard.press("ArrowRight")
    page.keyboard.press("2")


@pytest.mark.browser
def test_a_tab_that_is_behind_overwrites_nothing(page, open_story):
    open_story("I walk.")
    page.keyboard.press("ArrowRight")
    page.wait_for_url("**at=0-1*")
    other = page.context.new_page()
    other.goto(page.url)
    other.locator(".option", has_text="They").click()
    expect(other.locator(".retold")).to_have_text("They walk.")

    page.keyboard.press("o")
    expect(page.locator(".notice")).to_contain_text("changed in another tab")
    expect(page.locator(".retold")).to_have_text("They walk.")
    expect(page.locator(".status")).to_have_text("Not saved")
    page.keyboard.press("o")
    expect(page.locator(".retold")).to_have_text("I walk.")
    expect(page.locator(".status")).to_have_text("Saved")


@pytest.mark.browser
def test_a_rewording_is_not_put_into_a_draft_that_came_meanwhile(page, app, open_story):
    id = open_story("I walk.")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("r")
    page.get_by_label("It should read").fill("Off we go.")
    update = {"cursor": {"id": id, "version": 1}, "source": "Dawn came. I walk.", "device": "cpu"}
    job = app.call("story/update_draft", **update)["value"]
    while "progress" in app.call("jobs/follow", **job)["value"]:
        pass
    for message in ("changed in another tab", "updated the draft"):
        page.get_by_role("button", name="Use it").click()
        expect(page.locator("dialog .problem")).to_contain_text(message)
    expect(page.get_by_label("It should read")).to_have_value("Off we go.")
    expect(page.locator(".retold")).to_have_text("Dawn came. Rowan walks.")


@pytest.mark.browser
def test_a_failed_write_is_shown_and_the_page_stays_as_it_was(page, app, open_story):
    id = open_story("I walk.")
    with closing(sqlite3.connect(app.home / "history.sqlite3")) as connection:
        connection.execute(
            f"CREATE TRIGGER full_disk BEFORE INSERT ON choices WHEN new.story_id = {id} "
            "BEGIN SELECT RAISE(ABORT, 'database or disk is full'); END"
        )
    choose_second(page)
    expect(page.locator(".notice")).to_contain_text("disk is full")
    expect(page.locator(".status")).to_have_text("Not saved")
    expect(page.locator(".retold")).to_have_text("Rowan walks.")


@pytest.mark.browser
def test_a_lost_connection_is_shown_and_undo_survives_the_restart(page, app, open_story):
    page.expected_errors = "net::ERR_"
    open_story("I walk.")
    choose_second(page)
    expect(page.locator(".retold")).to_have_text("They walk.")
    app.kill()
    try:
        page.keyboard.press("o")
        expect(page.locator(".notice")).to_contain_text("not answering")
        expect(page.locator(".status")).to_have_text("Not saved")
    finally:
        app.start()
    page.reload()
    expect(page.locator(".retold")).to_have_text("They walk.")
    page.keyboard.press("ControlOrMeta+z")
    expect(page.locator(".retold")).to_have_text("Rowan walks.")


def test_every_confirmed_choice_outlives_a_kill_in_mid_write(own_app, saved):
    line = "I walk on.\n\n"
    id = saved(own_app, line * 400)
    dice, numbers, confirmed = random.Random(1), count(), {}

    def choose_until_killed(begun):
        version = own_app.call("story/open", id=id)["value"]["version"]
        for number in numbers:
            at = {"start": number * len(line), "end": number * len(line) + 1}
            cursor = {"id": id, "version": version, "selected": at}
            try:
                reply = own_app.call("story/choose", cursor=cursor, text=f"N{number}")
            except (OSError, HTTPException):
                return
            version, confirmed[at["start"]] = reply["value"]["version"], f"N{number}"
            begun.set()

    for _ in range(4):
        own_app.start()
        writer = Thread(target=choose_until_killed, args=[begun := Event()])
        writer.start()
        assert begun.wait(60)
        time.sleep(dice.uniform(0.05, 0.2))
        wait_for_a_write(own_app.home / "history.sqlite3")
        own_app.kill()
        writer.join()
        with Database() as database:
            result = Stories(database).open(id).review.result
        stored = {choice.start: choice.text for choice in result.choices}
        assert stored.items() >= confirmed.items()
        assert stored == {slot.start: slot.chosen for slot in result.slots if slot.pinned}


def wait_for_a_write(path):
    """Returns while another process is inside a transaction that writes."""
    deadline = time.monotonic() + 30
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as connection:
        while time.monotonic() < deadline:
            try:
                connection.executescript("BEGIN IMMEDIATE; ROLLBACK")
            except sqlite3.OperationalError:
                return
            time.sleep(0.001)
    pytest.fail("The app stopped writing.")
