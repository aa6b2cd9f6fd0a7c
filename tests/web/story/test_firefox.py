"""Copy and the keys in Firefox. Set FIREFOX to its program to run this.

It needs the `firefox` extra: Playwright cannot drive the Firefox that Debian ships.
"""

import os
import shutil

import pytest

if not os.environ.get("FIREFOX"):
    pytest.skip("set FIREFOX=firefox-esr", allow_module_level=True)

from marionette_driver import By, Wait
from marionette_driver.errors import TimeoutException
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

pytestmark = [pytest.mark.browser, pytest.mark.models]

STORY = """\
Chapter 1

I walk to the gate. I often wait there.

> I am the first letter.

Chapter 2

I read “it” 🌙. I put my hat on.

> I am the second letter.
"""
PROSE = ".is-prose .retold"


class Window:
    def __init__(self, driver):
        self.driver = driver

    def open(self, address, ready):
        self.driver.navigate("about:blank")
        self.driver.navigate(address)
        self.find(ready)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def click(self, words):
        path = f"//button[contains(., '{words}')][not(ancestor::*[@hidden])]"
        self.driver.find_element(By.XPATH, path).click()

    def press(self, *chords):
        """Each is a key, with any keys that are held for it in front."""
        keyboard = self.driver.actions.sequence("key", "keyboard")
        for chord in chords:
            for key in chord:
                keyboard.key_down(key)
            for key in reversed(chord):
                keyboard.key_up(key)
        keyboard.perform()

    def type_in_dialog(self, key, text):
        self.press(key)
        self.find("dialog :is(input, textarea):focus")
        self.press(Keys.CONTROL + "a", *text, Keys.ENTER)
        self.expect("dialog")

    def expect(self, selector, *texts):
        """Waits until there is one element for each of the texts, and each contains its own."""

        def found():
            script = "return [...document.querySelectorAll(arguments[0])].map(n => n.textContent)"
            return self.driver.execute_script(script, [selector])

        def is_there(_):
            now = found()
            return len(now) == len(texts) and all(map(str.__contains__, now, texts))

        try:
            Wait(self.driver, timeout=60).until(is_there)
        except TimeoutException:
            pytest.fail(f"{selector} has {found()}, not {texts}")


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = shutil.which(os.environ["FIREFOX"])
    assert program, f"There is no program called {os.environ['FIREFOX']}."
    driver = Marionette(
        bin=program,
        port=0,
        headless=True,
        gecko_log=str(tmp_path_factory.mktemp("firefox") / "log"),
        prefs={"network.proxy.type": 0, "network.dns.disabled": True},  # Only the app is reached.
    )
    try:
        driver.start_session()
        driver.timeout.implicit = 60
        driver.set_window_rect(width=1440, height=900)
        yield Window(driver)
    finally:
        driver.cleanup()


@pytest.fixture
def window(firefox, app, saved):
    firefox.open(f"{app.url}/#rewrite?id={saved(app, STORY)}", PROSE)
    return firefox


def test_a_review_by_keyboard_alone(window):
    window.press(Keys.ARROW_RIGHT, "2")
    window.expect(PROSE, "They walk to the gate.")
    window.press(Keys.ARROW_RIGHT)
    window.type_in_dialog("e", "Our hero, jokes aside,")
    window.expect(PROSE, "Our hero, jokes aside, often waits there.")
    window.press("o")
    window.expect(PROSE, "I often wait there.")
    window.type_in_dialog("r", "The wait is long.")
    window.expect(PROSE, "They walk to the gate. The wait is long.")
    window.press(Keys.CONTROL + "z", Keys.CONTROL + "z")
    window.expect(PROSE, "Our hero")
    window.press(Keys.CONTROL + Keys.SHIFT + "z", "u")
    window.expect(".retold .chosen", "They")

    window.press("]")
    window.expect(PROSE, "hat on")
    window.press("[", "j")
    window.expect(".mark.selected", "first letter")
    window.press("k")
    window.expect(".mark.selected", "second letter")
    window.press(*[Keys.ENTER] * 6)
    window.expect(".review .totals", "All checked")

    window.press("/", *"HAT on", Keys.ENTER)  # Firefox has a search of its own on this key.
    window.expect(".review .find", "1 match")
    window.press(Keys.ESCAPE, "?")
    window.expect("dialog", "Reword the sentence")


def test_what_is_copied_can_be_pasted(window, review_of):
    window.click("Export")
    window.click("Copy to the clipboard")
    window.expect(".notice", "Copied.")
    window.click("A story")
    window.click("Start a new story")
    box = window.find(".start textarea")
    box.click()
    window.press(Keys.CONTROL + "v")
    assert box.get_property("value") == review_of(STORY).result.text


def test_labelling_by_keyboard_alone(firefox, app):
    text = "Ysolde Marrow rode to Kessary.\n\nShe left Kessary at dawn."
    id = app.call("lab/create", title="Voyage", types=["person", "place"], source=text)["value"]
    firefox.open(f"{app.url}/#lab?id={id}", ".lab-page p")
    right = Keys.ARROW_RIGHT
    firefox.press(right, Keys.SHIFT + right, "1", right, right, right, "2", "a")
    firefox.expect(".lab-page .entity.given", "Ysolde Marrow", "Kessary", "Kessary")
    firefox.press(Keys.CONTROL + "z")
    firefox.expect(".lab-page .entity.given", "Ysolde Marrow", "Kessary")
