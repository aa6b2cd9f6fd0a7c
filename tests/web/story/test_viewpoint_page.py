import pytest
from playwright.sync_api import expect

STORY = (
    "# One\n\nNora locked the shop. Nora was tired, and Nora’s feet ached.\n\n"
    "# Two\n\nBen drove north. He was late, and Ben’s phone was dead."
)


@pytest.mark.browser
@pytest.mark.models
def test_the_viewpoint_is_picked_from_the_cast_for_the_book_and_by_chapter(page):
    page.goto("/")
    page.get_by_label("Your story").fill(STORY)
    name = page.get_by_role("textbox", name="Narrator’s name")
    page.get_by_role("button", name="pick from the characters in the text").click()
    nora = page.get_by_role("group", name="Characters found").get_by_role("button", name="Nora")
    nora.click()
    expect(name).to_have_value("Nora")
    page.reload()
    expect(nora).to_have_attribute("aria-pressed", "true")
    page.locator(".folder").click()
    page.get_by_label("Who tells Two").select_option(label="Ben")
    expect(page.get_by_role("textbox", name="Another narrator")).to_have_value("Ben")
    page.get_by_label("Who tells Two").select_option(label="Nora")
    page.get_by_role("button", name="Give each their own chapters").click()
    expect(page.get_by_label("Who tells Two").locator(":checked")).to_have_text("Ben")
    page.locator(".start").get_by_role("button", name="Rewrite", exact=True).click()
    expect(page.locator(".retold").filter(has_text="shop")).to_contain_text("I locked the shop.")
