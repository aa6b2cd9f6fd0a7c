"""The lab in Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.models]

TEXT = (
    "Ysolde Marrow rode to Kessary with a marsh drake. The drake slept.\n\n"
    "In Kessary she met Brandt. Brandt’s ship left Kessary at dawn."
)
POINTS = """([words, nth]) => {
  const walker = document.createTreeWalker(document.querySelector(".lab-page .lab-text"), 4);
  const letters = [];
  while (walker.nextNode()) {
    for (let at = 0; at < walker.currentNode.length; at++) letters.push([walker.currentNode, at]);
  }
  const all = letters.map(([node, at]) => node.data[at]).join("");
  let start = -1;
  for (let n = 0; n <= nth; n++) start = all.indexOf(words, start + 1);
  return [start, start + words.length].map((index) => {
    const range = new Range();
    range.setStart(...letters[index]);
    const box = range.getClientRects()[0];
    return [box.left, box.top + box.height / 2];
  });
}"""


class Lab:
    def __init__(self, page):
        self.page = page
        self.focus = page.locator(".in-focus h2")
        self.labels = page.locator(".lab-page .entity.given")
        self.suggestions = page.locator(".lab-page .entity.suggested")

    def drag(self, words, nth=0):
        self.page.mouse.move(*self.hold(words, nth))
        self.page.mouse.up()

    def hold(self, words, nth=0):
        """Press the button where the words start, and give where they end."""
        for _ in range(10):
            points = self.page.evaluate(POINTS, [words, nth])
            self.page.mouse.move(*points[0])
            self.page.mouse.down()
            if points == self.page.evaluate(POINTS, [words, nth]):
                return points[1]
            self.page.mouse.up()  # Suggestions came and moved the words, so aim again.
        raise AssertionError(f"{words} does not keep still")

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def click(self, name):
        self.page.get_by_role("button", name=name).or_(
            self.page.get_by_role("menuitem", name=name)
        ).last.click()

    def settle(self):
        expect(self.page.locator(".progress-note")).to_have_attribute(
            "data-state", re.compile("done|untaught")
        )

    def expect(self, *labels):
        """What is drawn, and then what is saved."""
        expect(self.labels).to_have_text([words for words, _ in labels])
        expect(self.page.locator(".lab .status")).to_have_text("Saved")
        drawn = self.labels.evaluate_all("all => all.map(n => [n.textContent, n.dataset.tag])")
        assert [tuple(pair) for pair in drawn] == list(labels)

    def export(self, item):
        self.click("Export")
        with self.page.expect_download() as download:
            self.page.get_by_role("menuitem", name=item).first.click()
        return download.value.path()

    def import_(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.click("Import labels")
        chooser.value.set_files(path)


@pytest.fixture
def open_lab(app, page):
    def show(text=TEXT, types=("person", "place", "beast")):
        id = app.call("lab/create", title="Voyage", types=types, source=text)["value"]
        page.goto(f"/#lab?id={id}")
        page.locator(".lab-page p").first.wait_for()
        return Lab(page)

    return show


def test_from_the_empty_page_to_corrected_suggestions(page):
    lab = Lab(page)
    page.goto("/#lab")
    page.get_by_label("Types", exact=True).fill("place, person")
    page.locator(".lab-start textarea").fill(TEXT)
    lab.click("Start labelling")
    page.locator(".lab-page p").first.wait_for()
    lab.drag("essar")
    lab.press("1")
    lab.expect(("Kessary", "place"))
    lab.settle()

    lab.suggestions.filter(has_text="Kessary").first.click()
    expect(page.locator(".in-focus .excerpt")).to_contain_text(
        "Most like your example…Kessary with"
    )
    expect(page.locator(".in-focus")).to_contain_text("(2 in the text)")
    lab.press("Enter")
    lab.suggestions.filter(has_text="Kessary").click()
    lab.press("2")
    lab.expect(("Kessary", "place"), ("Kessary", "place"), ("Kessary", "person"))
    expect(page.locator(".lab .side.left")).to_contain_text("You kept 1 of the last 2")

    lab.press("x x")
    expect(page.locator(".lab-page .rejected")).to_have_text("Kessary")
    lab.press("Control+z Control+z Control+z Control+Shift+z")
    lab.expect(("Kessary", "place"), ("Kessary", "place"), ("Kessary", "person"))


def test_labelling_by_keyboard_alone(open_lab):
    lab = open_lab()
    lab.press("ArrowRight Shift+ArrowRight 1 ArrowRight ArrowRight ArrowRight 2 a")
    kessary = ("Kessary", "place")
    lab.expect(("Ysolde Marrow", "person"), kessary, kessary, kessary)
    lab.press("Control+z / d r a k Enter")
    expect(lab.focus).to_have_text("drake")
    lab.press("3 , Alt+ArrowLeft c")
    lab.expect(("Ysolde Marrow", "person"), kessary, ("marsh drak", "beast"))
    expect(lab.page.locator(".lab-page .tick")).to_have_count(1)
    lab.settle()
    lab.press("u")
    expect(lab.page.locator(".in-focus h3")).to_have_text("Suggestion")


def test_a_label_is_drawn_before_it_is_saved_and_a_late_result_does_not_cover_it(open_lab, page):
    lab, held = open_lab(), []
    lab.drag("Kessary")
    lab.press("2")
    lab.settle()
    page.route("**/lab/{watch,label}", lambda route: held.append((route, route.fetch())))
    with page.expect_request("**/lab/watch"):
        lab.press("+")
    while not held:
        page.wait_for_timeout(20)
    lab.drag("In Kessary")
    lab.press("1")
    expect(lab.labels).to_have_text(["Kessary", "In Kessary"])
    while len(held) < 2:
        page.wait_for_timeout(20)
    assert any(
        row["start"] == TEXT.index("Kessary she")
        for row in held[0][1].json()["value"]["suggestions"]
    )
    page.route("**/lab/watch", lambda route: route.continue_())
    for route, response in reversed(held):
        route.fulfill(response=response)
    lab.settle()
    lab.expect(("Kessary", "place"), ("In Kessary", "person"))
    assert page.locator(".lab-page p").nth(1).text_content() == TEXT.split("\n\n")[1]


def test_markup_and_emoji_show_as_typed_and_shift_no_offset(open_lab, page):
    text, name = "👩‍👩‍👧 <img src=x> ${a} \\ *so* 🦊 met Zoë and 𝒜nn here.", "<b>🦊${x}"
    lab = open_lab(text, [name])
    for words in ("Zoë", "🦊"):
        lab.drag(words)
        lab.press("1")
    page.keyboard.down("Alt")
    lab.drag("her")
    page.keyboard.up("Alt")
    lab.press("1")
    lab.expect(("🦊", name), ("Zoë", name), ("her", name))
    assert page.locator(".lab-page p").first.text_content() == text
    expect(page.locator(".type-row")).to_contain_text(name)
    record = json.loads(lab.export("JSON Lines").read_text("utf-8"))
    assert [text[span["start"] : span["end"]] for span in record["spans"]] == ["🦊", "Zoë", "her"]


def test_suggestions_that_come_during_a_drag_wait_for_its_end(open_lab, page):
    lab = open_lab()
    lab.drag("Ysolde Marrow")
    end = lab.hold("marsh drake")
    before = page.locator(".lab-page .lab-text").inner_html()
    lab.press("1")
    expect(page.locator(".progress-note")).to_have_attribute("data-state", "done")
    assert page.locator(".lab-page .lab-text").inner_html() == before
    page.mouse.move(*end)
    page.mouse.up()
    expect(lab.focus).to_have_text("marsh drake")
    expect(lab.labels).to_have_text(["Ysolde Marrow"])
    expect(lab.suggestions).not_to_have_count(0)


def test_deleting_a_type_says_what_goes_with_it_and_can_be_undone(open_lab, page):
    lab = open_lab()
    lab.drag("Brandt")
    lab.press("a 1")
    lab.expect(("Brandt", "person"), ("Brandt", "person"))
    page.locator(".type-row").first.click()
    lab.click("Delete…")
    expect(page.get_by_role("dialog")).to_contain_text("2 labels will go with it")
    lab.click("Delete")
    lab.expect()
    lab.click("Undo")
    lab.expect(("Brandt", "person"), ("Brandt", "person"))


def test_import_the_glossary_and_export(open_lab, page, tmp_path):
    lab, file = open_lab(), tmp_path / "labels.jsonl"
    second = TEXT.split("\n\n")[1]
    file.write_text(json.dumps({"text": second, "label": [[3, 10, "place"], [19, 25, "sailor"]]}))
    (tmp_path / "broken.conll").write_text("Ann B-person\nran\n")
    lab.import_(tmp_path / "broken.conll")
    expect(page.locator(".notice")).to_contain_text("Line 2 of broken.conll has only “ran”")
    lab.import_(file)
    lab.expect(("Kessary", "place"), ("Brandt", "sailor"))
    assert "Brandt\tB-sailor\n" in lab.export("CoNLL columns, BIO").read_text("utf-8")

    lab.settle()
    page.locator(".lab .segmented").get_by_text("Names found").click()
    for name in ("Brandt", "Kessary"):
        page.get_by_label(f"Tick {name}", exact=True).check()
    lab.press("m")
    page.get_by_role("menuitem", name="Brandt").click()
    expect(page.locator(".names tbody tr", has_text="Separate")).to_contain_text("Brandt Kessary")
    assert '"Brandt","Kessary"' in lab.export("Names found").read_text("utf-8")
    page.locator(".names .name").get_by_text("Brandt", exact=True).click()
    page.locator("dialog .hit").last.click()
    expect(lab.focus).to_have_text("Brandt")


def test_a_step_in_a_second_tab_is_not_overwritten(open_lab, app, page):
    lab = open_lab()
    cursor = {"id": re.search(r"id=(\d+)", page.url)[1], "version": 1}
    app.call("lab/label", cursor=cursor, at=[4, 0, 6], type=1)
    lab.drag("Ysolde Marrow")
    lab.press("2")
    expect(page.locator(".notice")).to_contain_text("changed in another tab")
    expect(lab.labels).to_have_text(["Ysolde"])


def test_the_sample_survives_a_restart_with_its_place_suggestions_and_undo(app, page):
    page.expected_errors = "ERR_CONNECTION|ERR_EMPTY|ERR_SOCKET"
    lab = Lab(page)
    page.goto("/#lab")
    lab.click("Try a sample project")
    lab.settle()
    lab.press("j Enter")
    expect(lab.labels).to_have_count(6)
    lab.settle()
    lab.drag("Osric")
    before = lab.suggestions.all_text_contents()

    app.kill()
    lab.press("1")
    expect(page.locator(".lab .status")).to_have_text("Not saved")
    expect(lab.labels).to_have_count(6)
    app.start()
    page.reload()
    expect(lab.focus).to_have_text("Osric")
    expect(lab.suggestions).to_have_text(before)
    page.get_by_role("tab", name="History").click()
    page.locator(".history .saved-work", has_text="6 labels of 5 types").get_by_text("Open").click()
    expect(lab.labels).to_have_count(6)
    lab.click("Undo")
    expect(lab.labels).to_have_count(5)


def test_a_reload_returns_to_the_same_place_on_a_later_page(open_lab, page):
    chapter = "\n\n".join(f"It rained on day {number}." for number in range(60))
    lab = open_lab(f"# One\n\nIt was dry.\n\n# Two\n\n{chapter}")
    lab.press("n / 4 5 Enter")
    expect(lab.focus).to_have_text("45")
    page.reload()
    expect(lab.focus).to_have_text("45")
    expect(page.get_by_text("It rained on day 45.")).to_be_in_viewport()


def test_a_story_gives_its_text_and_gets_its_characters(app, page):
    story = "I met Wenlock at noon. He gave me a hat, and I thanked him."
    settings = {"narrator": {"name": "Mara", "pronouns": "she"}, "selector": "rules"}
    job = app.call("story/create", source=story, settings=settings, device="cpu")["value"]["job"]
    while "result" not in (state := app.call("jobs/follow", job=job)["value"]):
        pass
    lab = Lab(page)
    page.goto("/#lab")
    page.get_by_label("Types", exact=True).fill("character")
    page.get_by_label("From a story in History").select_option(str(state["result"]))
    lab.click("Start labelling")
    page.locator(".lab-page p").wait_for()
    lab.drag("Wenlock")
    lab.press("1")
    lab.drag("noon")
    lab.press("1")
    expect(page.locator(".top-names")).to_contain_text("noon")
    lab.click("Use characters as a story’s cast")
    lab.click("Send")
    expect(page.locator(".notice")).to_contain_text("Sent 2 characters")
    page.goto(f"/#rewrite?id={state['result']}")
    page.locator(".review .side.left").get_by_role("button", name="Edit").click()
    expect(page.locator("dialog input").last).to_have_value("noon")


def test_names_found_by_mouse_and_keys(app, open_lab, page):
    names = ["Zoë", "Bo", "Cy", "Ann", "Dunmere"]
    text = ", ".join(names) + " and Zoë, Bo, Cy, Ann, Dunmere."
    lab = open_lab(text)
    cursor = {"id": re.search(r"id=(\d+)", page.url)[1]}
    for version, name in enumerate(names, 1):
        at = [4, text.index(name), text.index(name) + len(name)]
        app.call("lab/label", cursor=cursor | {"version": version}, at=at, type=1)
    page.reload()
    lab.settle()
    page.locator(".lab .segmented").get_by_text("Names found").click()
    listed = page.locator(".names .name")
    expect(listed).to_have_text(names)

    for name in ("Zoë", "Cy"):
        page.get_by_label(f"Tick {name}", exact=True).check()
    lab.press("Enter")
    expect(page.get_by_label("Label every")).to_have_count(3)
    expect(page.get_by_label("Label every Zoë")).to_have_count(0)

    # The page's clock is what counts, so a busy machine cannot make the two clicks too slow.
    page.evaluate("Object.defineProperty(MouseEvent.prototype, 'timeStamp', {get: () => now})")
    page.evaluate("window.now = 0")
    page.get_by_label("Bo is not an entity").click()
    expect(listed).to_have_count(4)
    page.evaluate("window.now = 800")
    page.mouse.down()
    page.mouse.up()
    page.get_by_label("Order").select_option("name")
    page.get_by_label("Search the names").fill("É")
    expect(listed).to_have_text(["Dunmere", "Zoë"])
    rows = lab.export("Names found").read_text("utf-8").splitlines()[1:]
    assert [row.split('"')[1] for row in rows] == ["Dunmere", "Zoë"]
    page.get_by_label("Search the names").fill("c")
    expect(listed).to_have_text(["Cy"])

    lab.click("Find")
    page.get_by_label("Find in the whole project").fill("zoe")
    expect(page.get_by_role("dialog")).to_contain_text("2 matches")
    lab.press("Escape")
    open_lab()
    page.locator(".lab .segmented").get_by_text("Names found").click()
    expect(page.get_by_label("Search the names")).to_have_value("")
    lab.click("Find")
    expect(page.get_by_label("Find in the whole project")).to_have_value("")


TAGS = """marks => marks.map((mark) => {
  const [style, box] = [getComputedStyle(mark, "::before"), mark.getClientRects()[0]];
  const left = box.left + parseFloat(style.left);
  return [left, left + parseFloat(style.width)];
})"""


def test_long_tags_are_whole_and_labels_show_through_a_complete_sentence(open_lab, page, tmp_path):
    types = ["member of the Lamplighters’ Guild of Kessary", "unlicensed marsh drake handler"]
    text = "Al left at dawn with the cart and with Bo."
    lab = open_lab(text, types)
    (tmp_path / "a.txt").write_text(text)
    spans = zip(("0 2\tAl", "39 41\tBo"), (type.replace(" ", "_") for type in types), strict=True)
    rows = (f"T{n}\t{type} {span}\n" for n, (span, type) in enumerate(spans))
    (tmp_path / "a.ann").write_text("".join(rows), "utf-8")
    lab.import_([tmp_path / "a.ann", tmp_path / "a.txt"])
    lab.expect(("Al", types[0]), ("Bo", types[1]))
    (left, right), (second, _) = lab.labels.evaluate_all(TAGS)
    assert left + 200 < right <= second
    band = lab.labels.first.evaluate(
        "mark => getComputedStyle(mark, '::highlight(lab-complete)').backgroundColor"
    )
    assert re.fullmatch(r"rgba\(.*, 0\.[01]\d*\)", band)

    # In a crowded line each tag stays over its word, and is whole under the pointer.
    lab.drag("left")
    lab.press("1 Escape")
    lab.expect(("Al", types[0]), ("left", types[0]), ("Bo", types[1]))
    (_, right), (second, _), _ = lab.labels.evaluate_all(TAGS)
    box = lab.labels.nth(1).bounding_box()
    assert right <= second < box["x"] + box["width"]
    lab.labels.first.hover()
    left, right = lab.labels.evaluate_all(TAGS)[0]
    assert left + 200 < right
