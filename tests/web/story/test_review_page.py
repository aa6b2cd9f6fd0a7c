import re

import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.models]

# Each block quote is a doubt whatever the selector thinks of the rest.
STORY = """\
Chapter 1

I walk to the gate. I often wait there.

> I am the first letter.

Chapter 2

I read it. I put my hat on.

> I am the second letter.
"""

SELECT = """([selector, from, to]) => {
  const nodes = [...document.querySelector(selector).childNodes];
  const node = nodes.find((each) => each.data?.includes(from));
  const [start, end] = [node.data.indexOf(from), node.data.indexOf(to) + to.length];
  getSelection().setBaseAndExtent(node, start, node, end);
}"""


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def type_in_dialog(page, key, text):
    press(page, key)
    page.locator("dialog :is(input, textarea):focus").fill(text)
    press(page, "Enter")
    expect(page.locator("dialog")).to_have_count(0)


def prose(page):
    return page.locator(".is-prose .retold").first


def test_a_review_by_keyboard_alone(page, open_story):
    open_story(STORY)
    expect(prose(page)).to_have_text("Rowan walks to the gate. They often wait there.")
    press(page, "ArrowRight", "2")
    expect(prose(page)).to_contain_text("They walk to the gate.")
    press(page, "ArrowRight")
    type_in_dialog(page, "e", "Our hero, jokes aside,")  # its letters are not taken for keys
    expect(prose(page)).to_contain_text("Our hero, jokes aside, often waits there.")
    press(page, "o")
    expect(prose(page)).to_contain_text("I often wait there.")
    type_in_dialog(page, "r", "The wait is long.")
    expect(prose(page)).to_have_text("They walk to the gate. The wait is long.")
    press(page, "ControlOrMeta+z", "ControlOrMeta+z")
    expect(prose(page)).to_contain_text("Our hero")
    press(page, "ControlOrMeta+Shift+z", "u")
    expect(page.locator(".retold .chosen")).to_have_text(["They"])

    press(page, "Enter")
    expect(page.locator(".mark.selected").first).to_contain_text("first letter")
    press(page, "k")
    expect(page.locator(".mark.selected").first).to_contain_text("second letter")
    press(page, *["Enter"] * 6)
    expect(page.locator(".totals")).to_contain_text("All checked")
    expect(page.locator(".chapter .done")).to_have_count(2)

    press(page, "/")
    page.keyboard.type("HAT on")
    press(page, "Enter")
    expect(page.locator(".find")).to_contain_text("1 match")
    page.wait_for_function("() => [...CSS.highlights.get('found') ?? []].join('') === 'hat on'")
    press(page, "Escape", "?")
    expect(page.locator("dialog")).to_contain_text("Reword the sentence")


def test_a_choice_keeps_the_scroll_and_a_reload_keeps_the_place(page, open_story):
    filler = "The road went on between the hedges for a long way.\n\n" * 60
    open_story(f"Chapter 1\n\nI go.\n\nChapter 2\n\n{filler}I stop. I often rest.\n\n{filler}")
    expect(page.locator(".manuscript")).not_to_contain_text("hedges")
    press(page, "]", "ArrowRight")
    expect(page.locator(".mark.selected")).to_be_in_viewport()
    paper = page.locator(".review .desk-paper")
    scrolled = paper.evaluate("node => node.scrollTop")
    press(page, "ArrowRight", "2")
    expect(page.locator(".altered")).to_have_text("rests")
    assert paper.evaluate("node => node.scrollTop") == scrolled > 0

    page.get_by_role("button", name="Side by side").click()
    page.wait_for_url("**&view=sides")
    page.reload()
    expect(page.locator(".retold .selected").first).to_be_in_viewport()
    expect(page.locator(".original", has_text="I stop. I often rest.")).to_be_in_viewport()
    page.get_by_role("button", name="Clean").click()
    expect(page.locator(".original")).to_have_count(0)
    expect(page.locator(".retold .mark").first).to_have_css("text-decoration-line", "none")


def test_markup_and_emoji_show_as_typed_and_shift_nothing(page, open_story):
    odd = "<script>alert(1)</script> ${x} {{x}} C:\\new 😀👩‍👩‍👧"
    open_story(
        f"I saw `{odd}` today. Then 😀😀 came the old song, and I sang.", title=odd, name="<b>😀"
    )
    expect(page.locator(".title-button")).to_have_text(odd)
    expect(page.locator(".retold")).to_contain_text(odd)
    expect(page.locator(".retold .mark").first).to_have_text("<b>😀")
    page.evaluate(SELECT, [".retold", "the old", "song"])
    press(page, "p")
    expect(page.locator("dialog .excerpt")).to_have_text("the old song")
    press(page, "Enter")
    expect(page.locator(".retold .chosen")).to_have_text("the old song")
    page.evaluate(SELECT, [".retold", "cam", "cam"])
    type_in_dialog(page, "e", "rose")
    expect(page.locator(".retold")).to_contain_text("Then 😀😀 rose the old song")


def test_passages_cast_and_rate_keep_the_choices(page, open_story):
    open_story("I walk. I wait.\n\nI ring the bell.\n\nI am a thought.")
    press(page, "ArrowRight", "ArrowRight")
    type_in_dialog(page, "e", "The guest")
    press(page, "ArrowRight", "p")
    page.get_by_label("What to do with it").select_option("new")
    page.locator("dialog").get_by_role("textbox", name="Narrator’s name").fill("Tom")
    page.locator("dialog").get_by_role("button", name="he", exact=True).click()
    page.get_by_role("button", name="Mark it").click()
    expect(page.locator(".apart")).to_have_text("Told by TomTom rings the bell.")
    page.locator(".retold .mark").last.click()
    press(page, "p")
    page.get_by_role("button", name="Mark it").click()
    page.get_by_role("button", name="More", exact=True).click()

    page.get_by_text("Edit cast").click()
    page.locator("dialog").get_by_role("textbox", name="Narrator’s name").fill("Ash")
    page.get_by_role("button", name="Save", exact=True).click()
    told = ["Ash walks. The guest waits.", "Tom rings the bell.", "I am a thought."]
    expect(page.locator(".retold")).to_have_text(told)
    expect(page.get_by_role("button", name="More", exact=True)).to_have_attribute(
        "aria-pressed", "true"
    )


def test_rewording_inside_a_passage_left_alone_leaves_the_rest_alone(page, open_story):
    open_story("I write to you. The rain falls. I am well.")
    press(page, "ArrowRight", "p")
    page.get_by_label("Mark", exact=True).select_option(label="The whole paragraph")
    page.get_by_role("button", name="Mark it").click()
    expect(prose(page)).to_have_text("I write to you. The rain falls. I am well.")
    page.evaluate(SELECT, [".retold .chosen", "rain", "rain"])
    type_in_dialog(page, "r", "It pours.")
    expect(prose(page)).to_have_text("I write to you. It pours. I am well.")


def test_update_draft_keeps_what_it_can_and_lists_the_rest(page, open_story):
    open_story("I walk.\n\nI wait.")
    for wording in ("One", "Two"):
        press(page, "ArrowRight")
        type_in_dialog(page, "e", wording)
    page.get_by_role("button", name="Update draft").click()
    page.locator("dialog").get_by_label("Your story").fill("Dawn.\n\nI walk.\n\nI linger.")
    page.get_by_role("button", name="Update", exact=True).click()
    expect(page.locator(".lost")).to_have_text(re.compile("^You chose “Two”.*I wait.$"))
    page.get_by_role("button", name="Close").click()
    expect(page.locator(".retold").nth(1)).to_have_text("One walks.")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".retold")).to_have_text(["One walks.", "Two wait."])


def test_settings_read_the_story_again(page, open_story):
    open_story("I see you.")
    page.get_by_role("button", name="Settings").click()
    page.locator("dialog").get_by_role("button", name="“you”").click()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(prose(page)).to_have_text("I see Rowan.")


def test_history_searches_opens_renames_and_deletes(page, app, saved):
    saved(app, "I keep a zeppelin.", title="Airships")
    page.goto("/#history")
    expect(page.locator(".history")).to_contain_text(str(app.home))
    page.get_by_label("Search titles").fill("ZEPPELIN")
    expect(page.locator(".history .work-title")).to_have_text(["Airships"])
    page.get_by_role("button", name="Rename").click()
    page.get_by_label("Title", exact=True).fill("Balloons")
    press(page, "Enter")
    page.locator(".history").get_by_text("Balloons").click()
    expect(prose(page)).to_have_text("Rowan keeps a zeppelin.")

    page.get_by_role("tab", name="History").click()
    page.get_by_role("button", name="Delete").click()
    page.locator("dialog").get_by_role("button", name="Delete").click()
    expect(page.locator(".history")).to_contain_text("Nothing in your history")
    page.get_by_role("tab", name="Rewrite").click()
    expect(page.get_by_label("Your story")).to_be_visible()


def test_a_slow_selector_is_chosen_in_settings_and_ranks_again_as_a_job(page, open_story):
    open_story(STORY)
    page.get_by_role("button", name="Settings").click()
    field = page.locator("dialog").get_by_label("Names are chosen by")
    expect(field.locator("option[value=lstm]")).to_contain_text("minutes a novel")
    field.select_option("lstm")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("dialog")).to_have_count(0)
    with page.expect_response("**/story/set_rate") as reply:
        page.get_by_text("More", exact=True).click()
    assert "later" in reply.value.json()["value"]
    expect(page.get_by_role("button", name="Undo")).to_have_attribute(
        "title", re.compile("how often")
    )
    expect(page.locator("dialog")).to_have_count(0)


def test_an_authors_note_is_given_to_the_narrator(page, open_story):
    open_story("# Preface\n\nI was born.\n\nMy aunt wept.\n\n# One\n\nI ran.", pronouns="she")
    text = page.locator(".retold")
    press(page, "j")
    page.get_by_role("button", name="The narrator says this").click()
    expect(text).to_contain_text(["Rowan was born.", "Her aunt wept."])
    page.reload()
    expect(text).to_contain_text(["Rowan was born."])
    press(page, "ControlOrMeta+z")
    expect(text).to_contain_text(["I was born.", "My aunt wept."])
