import sqlite3
import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.models]


def test_history_saves_a_backup_and_finishes_erasing(app, page, saved):
    saved(app, "I rowed home.", title="Backed up")
    with closing(sqlite3.connect(app.home / "history.sqlite3")) as db:
        db.execute("PRAGMA user_version=1")  # as a deletion on a full disk leaves it
    page.goto("/#history")
    page.get_by_role("button", name="Finish erasing").click()
    expect(page.get_by_text("may still be in the history")).to_be_hidden()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save a backup").click()
    with closing(sqlite3.connect(download.value.path())) as db:
        assert ("Backed up",) in db.execute("SELECT title FROM stories").fetchall()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal")
def test_an_app_that_is_told_to_stop_leaves_no_log_but_a_dated_copy(own_app, saved):
    own_app.start()
    saved(own_app, "I rowed home.")
    assert own_app.call("story/welcome")["value"]["recent"]
    assert (own_app.home / "history.sqlite3-wal").exists()
    own_app.process.terminate()
    assert own_app.process.wait() == 0
    assert sorted(file.name for file in own_app.home.iterdir()) == ["backups", "history.sqlite3"]
    assert len(list(own_app.home.glob("backups/automatic-*.sqlite3"))) == 1
