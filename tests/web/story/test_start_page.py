import io
import zipfile
from pathlib import Path

import docx
import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.models]


def name_field(page):
    return page.get_by_role("textbox", name="Narrator’s name")


def start(page):
    page.goto("/")
    page.get_by_text("Chapters, several narrators and more").click()
    page.get_by_label("Names are chosen by").select_option("rules")


def rewrite(page):
    page.locator(".start").get_by_role("button", name="Rewrite", exact=True).click()


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.get_by_label("Your story").press("ControlOrMeta+v")


def open_file(page, name, data):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a file").click()
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def export(page, label):
    page.locator(".toolbar").get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("menuitem", name=label).click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_paste_rewrite_overrule_and_export(page):
    start(page)
    paste(page, "“I know,” I say. I walk home.")
    expect(page.locator(".source-hint")).to_have_text("7 words")
    name_field(page).fill("Rowan")
    page.get_by_role("button", name="they", exact=True).click()
    rewrite(page)
    expect(page.locator(".retold")).to_have_text("“I know,” Rowan says. They walk home.")

    page.locator(".retold .mark", has_text="They").click()
    page.locator(".option", has_text="Rowan").click()
    chosen = "“I know,” Rowan says. Rowan walks home."
    expect(page.locator(".retold")).to_have_text(chosen)
    expect(page.locator(".retold .chosen")).to_have_text("Rowan walks")

    assert export(page, "Plain text")[1].decode() == chosen
    page.locator(".toolbar").get_by_role("button", name="Export").click()
    page.get_by_role("menuitem", name="Copy to the clipboard").click()
    expect(page.locator(".notice")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == chosen


def test_each_mistake_is_explained_and_nothing_typed_is_lost(page):
    start(page)
    problem = page.locator(".start .problem:visible")
    rewrite(page)
    expect(problem).to_contain_text("no text yet")
    page.get_by_label("Your story").fill("You walk home.")
    open_file(page, "novel.pdf", b"%PDF-1.7")
    expect(page.locator(".source-hint")).to_have_text("3 words")  # Counted after a pause.
    expect(problem).to_contain_text("novel.pdf is a PDF")
    rewrite(page)
    expect(problem).to_contain_text("has no name")
    name_field(page).fill("Mara")
    page.get_by_role("button", name="“I”").click()
    rewrite(page)
    expect(problem).to_contain_text("nothing to change")
    page.get_by_role("button", name="“you”").click()
    rewrite(page)
    expect(page.locator(".retold")).to_have_text("Mara walks home.")


def test_rewrite_can_be_pressed_before_the_options_have_come(page):
    held = []
    page.route("**/story/welcome", lambda route: held.append(route), times=1)
    page.goto("/")
    page.get_by_label("Your story").fill("I walk home.")
    name_field(page).fill("Mara")
    while not held:
        page.wait_for_timeout(20)
    rewrite(page)
    expect(page.locator(".retold")).to_have_text("Mara walks home.")
    held[0].continue_()


def test_the_sample_story_needs_nothing_else(page):
    page.goto("/")
    page.get_by_text("Try a sample story").click()
    expect(page.locator(".source-hint")).to_contain_text("2 chapters")
    rewrite(page)
    expect(page.locator(".manuscript")).to_contain_text("reaches the causeway")
    expect(page.locator(".present")).to_contain_text("Tom")

    page.get_by_text("Edit cast").click()
    page.get_by_label("Names of Tom").fill("Thomas, Tom")
    page.get_by_label("Pronouns of Tom").select_option("they")
    page.get_by_role("button", name="Save", exact=True).click()
    question = page.get_by_role("dialog", name="Correct or rename?")
    question.get_by_role("button", name="Correct the cast").click()
    question.get_by_role("button", name="Save").click()
    expect(page.locator(".present li", has_text="Thomas")).to_have_text("Thomasthey")

    page.get_by_text("Edit cast").click()
    page.get_by_label("Thomas is the same as").select_option(label="Nessa")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".present")).to_contain_text("Nessa")
    expect(page.locator(".present")).not_to_contain_text("Thomas")


def test_a_word_file_with_narrators_in_its_headings(page):
    document = docx.Document()
    for number, name in enumerate(["Mara", "Tom", "Mara", "Tom"], 1):
        document.add_heading(f"Chapter {number}: {name}", 1)
        document.add_paragraph(f"I climb stair {number}. ").add_run("Nearly there.").italic = True
    document.add_paragraph("I am a letter.", style="Quote")
    document.save(file := io.BytesIO())

    start(page)
    open_file(page, "Stairs.docx", file.getvalue())
    page.get_by_text("Give each their own chapters").click()
    page.get_by_role("button", name="she", exact=True).first.click()
    rewrite(page)
    expect(page.locator(".start .problem:visible")).to_contain_text("Tom has no pronouns")
    page.get_by_role("button", name="he", exact=True).last.click()
    page.locator(".tellers label select").nth(2).select_option(label="Leave as written")
    rewrite(page)
    expect(page.locator(".retold em")).to_have_text("Nearly there.")

    name, data = export(page, "Word, clean")
    told = [p.text.split(" stair")[0] for p in docx.Document(io.BytesIO(data)).paragraphs[1:8:2]]
    assert name == "Stairs (third person).docx"
    assert told == ["Mara climbs", "Tom climbs", "I climb", "Tom climbs"]

    page.locator(".toolbar").get_by_role("button", name="Export").click()
    page.get_by_label("as Word comments").check()
    with page.expect_download() as download:
        page.get_by_role("menuitem", name="tracked changes").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        assert b"<w:ins " in archive.read("word/document.xml")
        assert b"<w:comment " in archive.read("word/comments.xml")


def test_long_work_shows_progress_and_cancel_keeps_the_input(page, app):
    before = app.call("history/entries")["value"]["entries"]
    start(page)
    paste(page, "".join(f"On day {day} I walked to the sea and back.\n\n" for day in range(9000)))
    expect(page.locator(".source-hint")).to_have_text("90,000 words")
    name_field(page).fill("Mara")
    rewrite(page)
    expect(page.locator(".working")).to_contain_text("%")
    page.locator(".working").get_by_role("button", name="Cancel").click()
    expect(name_field(page)).to_be_enabled()
    expect(name_field(page)).to_have_value("Mara")
    expect(page.locator(".held")).to_contain_text("Pasted text")
    assert app.call("history/entries")["value"]["entries"] == before


def test_an_e_book_says_what_it_will_lose_and_comes_back_as_markdown(page):
    start(page)
    book = Path(__file__).parents[2] / "manuscripts/conversion/marsh.epub"
    open_file(page, "marsh.epub", book.read_bytes())
    expect(page.locator(".start .held")).to_contain_text("but not its fonts")
    name_field(page).fill("Mara")
    page.get_by_role("button", name="she", exact=True).click()
    rewrite(page)
    assert (
        "Mara opened the café door. *I should not be here.*" in export(page, "Markdown")[1].decode()
    )
