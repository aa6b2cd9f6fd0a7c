"""Update draft and Export in the browser, across reloads and tabs."""

import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.models, pytest.mark.browser]


def choose_first(page, words):
    page.locator(".retold .mark").first.click()
    page.get_by_role("button", name="Type your own wording").click()
    page.locator("dialog input").fill(words)
    page.get_by_role("button", name="Use it").click()
    expect(page.locator(".retold").first).to_contain_text(words)


def give_draft(page, text):
    page.get_by_role("button", name="Update draft").click()
    page.locator("dialog").get_by_label("Your story").fill(text)
    page.get_by_role("button", name="Update", exact=True).click()


def test_a_reload_during_an_update_hides_neither_it_nor_what_it_lost(page, open_story):
    open_story("I walk.\n\nI wait.")
    choose_first(page, "The guest")
    page.expected_errors = "ERR_FAILED|ERR_ABORTED"
    page.route("**/jobs/follow", lambda route: None, times=1)  # It never answers.
    with page.expect_request("**/jobs/follow"):
        give_draft(page, "I stroll.\n\nI wait.")
    page.reload()
    expect(page.locator(".lost")).to_contain_text("You chose “The guest”")
    page.reload()
    expect(page.locator(".retold").first).to_have_text("Rowan strolls.")
    page.get_by_role("button", name="1 decision not kept").click()
    page.get_by_role("button", name="Clear this list").click()
    expect(page.locator(".not-kept")).to_be_hidden()


def test_an_export_is_taken_as_a_draft_only_after_a_warning(page, open_story):
    open_story("I walk.")
    give_draft(page, "Rowan walks.\n\nI wait.")
    expect(page.locator(".draft-warnings")).to_contain_text("looks like an export")
    expect(page.locator(".retold")).to_have_count(1)
    page.get_by_role("button", name="Update anyway").click()
    expect(page.locator(".retold")).to_have_count(2)


def test_a_tab_that_is_behind_exports_nothing_until_it_has_caught_up(app, page, open_story):
    id = open_story("I walk.")
    cursor = {"id": id, "version": 1, "selected": {"start": 0, "end": 1}}
    app.call("story/choose", cursor=cursor, text="The guest")
    page.locator(".toolbar").get_by_role("button", name="Export").click()
    page.get_by_role("menuitem", name="Plain text").click()
    expect(page.locator(".notice")).to_contain_text("nothing was exported")
    expect(page.locator(".retold")).to_have_text("The guest walks.")
