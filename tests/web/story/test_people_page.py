import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.models]

STORY = """\
Anna locked the shop and went home.

Ruth was in the kitchen. I sit down with my cup. She poured the tea. I watched her hands.

* * *

Edith phoned in the morning."""


def badges(page):
    return page.locator(".retold .whose").evaluate_all("all => all.map((n) => n.dataset.initial)")


def test_saying_who_is_meant(page, open_story):
    open_story(STORY, name="Mara", pronouns="she", selector="ranker")
    panel, scene = page.locator(".current"), page.locator(".is-prose .retold").nth(1)
    page.get_by_role("button", name="Who’s who").click()
    expect(page.locator(".whos-who .whose").first).to_have_text("Mara")
    start = STORY.index("She poured")
    page.locator(f'.retold [data-item="{start}-{start + 3}"]').click()
    expect(panel).to_contain_text("poured the tea")
    if not panel.get_by_text("Someone else…").count():
        page.keyboard.press("w")
    expect(page.locator(".in-run")).to_have_count(2)
    key = panel.get_by_role("button", name="Anna").locator("kbd").inner_text()
    page.keyboard.press(key)
    expect(scene).to_contain_text("Anna poured the tea")
    assert "R" not in badges(page)

    page.keyboard.press("s")
    page.get_by_role("dialog").get_by_role("button", name="Edith").click()
    expect(panel).to_contain_text("Not Edith?")
    page.keyboard.press("ControlOrMeta+z")
    page.keyboard.press("ControlOrMeta+z")
    expect(page.locator(".retold .chosen")).to_have_count(0)


def test_settings_for_the_book_and_a_question_of_number(page, open_story):
    story = "I called Mom.\n\nI sit down with my cup."
    open_story(story, name="Dan", pronouns="he")
    page.get_by_role("button", name="“Mom” 1 place").click()
    page.get_by_role("menuitem", name="his mother").click()
    expect(page.locator(".retold").first).to_contain_text("Dan called his mother.")

    start = story.index("I sit")
    page.locator(f'.retold [data-item="{start}-{start + 1}"]').click()
    page.keyboard.press("e")
    page.locator("dialog input:focus").fill("the crew")
    page.keyboard.press("Enter")
    expect(page.locator(".current h2")).to_have_text("One or several?")
    page.keyboard.press("2")
    expect(page.locator(".retold").nth(1)).to_contain_text("The crew sit down")

    page.get_by_role("group", name="How thorough").get_by_role("button", name="Quick").click()
    for _ in range(4):
        page.keyboard.press("j")
        page.keyboard.press("Enter")
    expect(page.locator(".totals")).to_contain_text("All checked at “Quick”")


def test_the_everyday_name_is_shown_and_can_be_changed(page):
    page.goto("/")
    page.locator(".start textarea").fill("I sat down.\n\n* * *\n\nI left.")
    page.get_by_role("textbox", name="Narrator’s name").fill("Dr. Van Helsing")
    everyday = page.locator(".start").get_by_label("Everyday name")
    expect(everyday).to_have_attribute("placeholder", "Dr. Van Helsing")
    everyday.fill("Bram")
    page.locator(".start .btn.main").click()
    expect(page.locator(".retold").last).to_have_text("Bram left.")
