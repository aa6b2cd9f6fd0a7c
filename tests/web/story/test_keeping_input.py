"""What the start page keeps and forgets, and moving about with the browser's own buttons."""

import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.models]

BODIES = [
    "I row out past the harbour wall before the sun is up.",
    "I mend the nets on the quay while the gulls quarrel overhead.",
    "I carry the catch up the hill to the smokehouse at dusk.",
]


def book(*bodies):
    return "\n\n".join(f"Chapter {n}\n\n{body}" for n, body in enumerate(bodies, 1))


def rewrite(page):
    page.locator(".start").get_by_role("button", name="Rewrite", exact=True).click()


def expect_tellers(page, *names):
    expect(page.locator(".tellers label option:checked")).to_have_text(list(names))


def test_a_chapter_keeps_its_narrator_by_its_words_and_not_its_number(page):
    page.goto("/")
    box = page.get_by_label("Your story")
    box.fill(book(*BODIES))
    page.get_by_role("textbox", name="Narrator’s name").fill("Mara")
    page.locator(".folder").click()
    page.get_by_text("+ Add a narrator").click()
    page.get_by_label("Another narrator", exact=True).fill("Theo")
    page.locator(".tellers label select").nth(1).select_option(label="Theo")

    box.fill("")
    expect_tellers(page)
    box.fill(book("I am born in a storm, or so they tell it.", *BODIES))
    expect_tellers(page, "Mara", "Mara", "Theo", "Mara")
    page.reload()
    expect_tellers(page, "Mara", "Mara", "Theo", "Mara")

    box.fill(book("I sold the farm.", "I took a train east.", "I found work in a bakery."))
    expect_tellers(page, "Mara", "Mara", "Mara")
    expect(page.locator(".offer")).to_contain_text("That is dropped")


def test_the_form_outlives_a_reload_but_not_its_story_and_back_stays_in_the_app(page):
    page.goto("/")
    name, problem = page.get_by_role("textbox", name="Narrator’s name"), ".start .problem:visible"
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a file").click()
    chooser.value.set_files({"name": "Way.txt", "mimeType": "text/plain", "buffer": b"You go."})
    expect(page.locator(".source-hint")).to_have_text("2 words")
    rewrite(page)
    expect(page.locator(problem)).to_contain_text("has no name")
    name.fill("Mara")
    expect(page.locator(problem)).to_have_count(0)
    page.locator(".folder").click()
    you = page.get_by_role("button", name="“you”", include_hidden=True).first
    you.click()

    page.reload()
    expect(page.locator(".held")).to_contain_text("Way.txt")
    rewrite(page)
    expect(page.locator(".retold")).to_have_text("Mara goes.")
    page.get_by_role("tab", name="History").click()
    expect(page.locator(".history")).to_contain_text("Way")

    page.go_back()
    expect(page.locator(".retold")).to_be_visible()
    page.go_back()
    expect(name).to_have_value("")
    expect(you).to_have_attribute("aria-pressed", "false")
    assert page.evaluate("sessionStorage.getItem('pov-assistant.start')") is None
    page.go_forward()
    expect(page.locator(".retold")).to_be_visible()


def test_back_passes_over_a_story_that_is_gone_and_its_message_goes(page):
    page.goto("/#history")
    page.locator(".history").wait_for()
    page.evaluate("location.hash = 'rewrite?id=999999'")
    expect(page.locator(".notice")).to_contain_text("no longer")
    page.go_back()
    expect(page.locator(".history")).to_be_visible()
    expect(page.locator(".notice")).to_be_hidden()


def test_narrow_windows_show_everything_within_their_width(page, open_story):
    def expect_within(selector, least):
        for width in (760, 375):
            page.set_viewport_size({"width": width, "height": 740})
            for part in page.locator(f":is({selector}):visible").all():
                box = part.bounding_box()
                assert box["x"] >= 0 and box["x"] + box["width"] <= width, part.inner_text()
            assert page.locator(f"{least}:visible").first.bounding_box()["width"] > 280

    open_story(book(*BODIES), title="A long title for a short book about the harbour and the sea")
    expect_within(".side, .side button, .toolbar button, [role=tab]", ".retold")
    page.get_by_role("tab", name="History").click()
    page.locator(".history .saved-work").first.wait_for()
    expect_within(".history button", ".history .saved-work > div")
    page.goto("/#rewrite")
    page.locator(".folder").click()
    expect_within(".start button, .start .entry", ".start textarea")


def test_opening_the_page_does_not_undo_the_apps_device(app, page):
    def finish(job):
        while "progress" in app.call("jobs/follow", job=job)["value"]:
            pass

    settings = {"narrator": {"name": "Mara", "pronouns": "she"}, "selector": "rules"}
    finish(
        app.call("story/create", source="I go.", settings=settings, device="cpu")["value"]["job"]
    )
    with page.expect_response("**/story/warm_up") as warming:
        page.goto("/")
    finish(warming.value.json()["value"]["job"])
    expect(page.get_by_label("Run on")).to_have_value("cpu")
    assert app.call("story/welcome")["value"]["options"]["device"] == "cpu"
