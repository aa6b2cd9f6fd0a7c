import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.models]
STORY = "I met Elizabeth at the gate. “Come in, Lizzie,” I said. Elizabeth shook her head."


def test_edit_cast_asks_and_a_rename_is_one_step(page):
    page.goto("/")
    page.get_by_placeholder("Paste a scene").fill(STORY)
    page.get_by_role("textbox", name="Narrator’s name").fill("Mara")
    page.get_by_role("button", name="Rewrite", exact=True).click()
    prose = page.locator(".retold").first
    expect(prose).to_contain_text("met Elizabeth")
    page.get_by_role("button", name="Edit cast").click()
    names = page.get_by_label("Names of Elizabeth")
    names.fill(names.input_value().replace("Elizabeth", "Margaret"))
    page.get_by_role("button", name="Save").click()
    question = page.get_by_role("dialog", name="Correct or rename?")
    question.get_by_role("button", name="Save").click()
    expect(question.get_by_role("alert")).to_contain_text("a correction or a rename")
    question.get_by_role("button", name="Rename through the book").click()
    question.get_by_label("“Lizzie” becomes").fill("Meg")
    question.get_by_role("button", name="Save").click()
    expect(prose).to_contain_text("met Margaret at the gate. “Come in, Meg,”")
    expect(prose).not_to_contain_text("Elizabeth")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.get_by_role("button", name="Edit cast").click()
    expect(page.get_by_label("New name", exact=True)).to_have_value("Margaret")
    page.get_by_role("button", name="Cancel").click()
    page.keyboard.press("Control+z")
    expect(prose).to_contain_text("met Elizabeth at the gate. “Come in, Lizzie,”")


def test_the_start_page_renames_alone(page):
    page.goto("/")
    page.get_by_placeholder("Paste a scene").fill(STORY)
    page.get_by_label("Retell it as").select_option(label="as it is")
    page.get_by_role("button", name="+ Rename a character").click()
    page.get_by_label("Name in the text").fill("Ruth")
    page.get_by_label("New name", exact=True).fill("Margaret")
    page.get_by_role("button", name="Rewrite", exact=True).click()
    expect(page.locator(".start .problem:not(:empty)")).to_contain_text("found are Elizabeth")
    page.get_by_label("Name in the text").fill("Elizabeth")
    page.get_by_role("button", name="Rewrite", exact=True).click()
    expect(page.locator(".retold").first).to_contain_text("I met Margaret")
