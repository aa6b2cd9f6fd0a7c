import pytest
from playwright.sync_api import expect

from pov_assistant.reading.layout import lay_out
from pov_assistant.web.story.glancing import glance


@pytest.mark.parametrize(
    ("text", "person", "tense"),
    [
        ("I walk home. She waves, and I’m glad.", 1, "present"),
        ("You walked home. He saw you.", 2, "past"),
        ("“I know I am late,” Mara said. She took her coat.", 3, "past"),
        ("I walk home. I sit.\n\nI walked out. I sat.", 1, "mixed"),
        ("Rain.", 1, None),
    ],
)
def test_person_and_tense_are_guessed_from_the_narration(text, person, tense):
    guess = glance(text, lay_out(text))
    assert (guess["person"], guess["tense"]) == (person, tense)


@pytest.mark.browser
@pytest.mark.models
def test_the_tense_alone_by_chapter_and_then_the_person_too(page):
    page.goto("/")
    page.get_by_label("Your story").fill(
        "# One\n\nI walk home. It is late.\n\n# Two\n\nI sleep badly."
    )
    expect(page.locator(".written-tense")).to_have_text("present")
    page.get_by_label("Retell it as").select_option(label="as it is")
    expect(page.get_by_role("textbox", name="Narrator’s name")).to_be_hidden()
    rewrite = page.locator(".start").get_by_role("button", name="Rewrite", exact=True)
    rewrite.click()
    expect(page.locator(".start .problem:visible")).to_contain_text("both stay as they are")
    page.get_by_label("Put it in the tense").select_option("past")
    expect(page.locator(".preview")).to_have_text("I walked home.")
    page.locator(".folder").click()
    page.get_by_label("Tense of Two").select_option("same")
    rewrite.click()
    expect(page.locator("p.retold")).to_have_text("I walked home. It was late.")

    page.get_by_role("button", name="Settings").click()
    settings = page.locator("dialog")
    settings.get_by_label("Retell it as").select_option("3")
    settings.get_by_role("textbox", name="Narrator’s name").fill("Mara")
    settings.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("p.retold")).to_have_text("Mara walked home. It was late.")
    page.locator(".toolbar").get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("menuitem", name="Plain text").click()
    assert download.value.suggested_filename == "One (third person, past tense).txt"
    assert download.value.path().read_text().endswith("Mara sleeps badly.")


@pytest.mark.browser
@pytest.mark.models
def test_looking_back_is_settled_a_hedge_dropped_and_a_passage_given_its_tense(page, open_story):
    past = "I was ten. We lived by the weir and kept hens. It rained, I think."
    open_story(f"{past}\n\nThe mill stands empty.")
    first, second = page.locator(".retold").first, page.locator(".retold").last
    page.get_by_role("button", name="Put these in the past").click()
    expect(second).to_have_text("The mill stood empty.")
    expect(page.locator(".hindsight")).to_be_hidden()

    first.locator(".check", has_text="thought").click()
    page.get_by_role("button", name="Drop “I think”").click()
    expect(first).to_contain_text("It rained.")

    second.locator(".sure").click()
    expect(page.locator(".current h2")).to_have_text("The tense of “stand”")
    page.keyboard.press("p")
    page.get_by_label("What to do with it").select_option("same")
    page.get_by_role("button", name="Mark it").click()
    expect(second).to_have_text("The mill stands empty.")
    page.get_by_role("button", name="Undo").click()
    expect(second).to_have_text("The mill stood empty.")
