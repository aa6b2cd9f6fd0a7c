"""After any run of the page's actions, each decision is in force or is listed as lost.

The test keeps its own account of what the writer decided, and checks it against the exported text.
Each paragraph names a place of its own, by which it is found in any draft.
"""

import random
import re
from contextlib import ExitStack
from dataclasses import dataclass, field, replace

import pytest

from pov_assistant import pipeline
from pov_assistant.history.database import Database
from pov_assistant.history.stories import Stories
from pov_assistant.manuscripts import read_manuscript
from pov_assistant.records import Narrator, Passage, Settings, Span
from pov_assistant.review.state import Review
from pov_assistant.runtime import silent
from pov_assistant.web.bridge import Later
from pov_assistant.web.story.adjusting import Adjusting, Change
from pov_assistant.web.story.browsing import Browsing
from pov_assistant.web.story.choosing import Choosing
from pov_assistant.web.story.exporting import Exporting
from pov_assistant.web.story.lost import LostList
from pov_assistant.web.story.navigation import Cursor

pytestmark = pytest.mark.models

PLACES = "mill barn pond quay church forge school market".split()
NARRATORS = [
    Narrator("Mara Quinn", "she", ("Doc",)),
    Narrator("Mara Quinn", "they"),
    Narrator("Nora Blake", "she", ("Red",)),
    Narrator("Sam Okafor", "he"),
]
THEO = Narrator("Theo Hart", "he")
NAMES = {name for each in (*NARRATORS, THEO) for name in (*each.name.split(), *each.aliases)}
POSSESSIVES = {"she": "her", "he": "his", "they": "their"}


@dataclass(frozen=True)
class Account:
    """What the writer has done so far."""

    order: tuple = ("# One", *PLACES[:4], "# Two", *PLACES[4:])
    revised: frozenset = frozenset()
    narrator: Narrator = NARRATORS[0]
    person: int = 1
    narrators: dict = field(default_factory=dict)
    """By place: Theo, or None where it is left alone."""
    decisions: dict = field(default_factory=dict)
    """By place: the kind of decision, and the words chosen."""

    @property
    def text(self):
        def paragraph(place):
            ending = " It rains." * (place in self.revised)
            return f"I walk to the {place} quickly and shake my coat. Tom sees you.{ending}"

        return "\n\n".join(each if each[0] == "#" else paragraph(each) for each in self.order)


class Writer:
    def __init__(self, dice, stack):
        self.dice, self.stack = dice, stack
        self.account, self.past, self.future = Account(), [], []
        self.stories = Stories(stack.enter_context(Database()))
        text = self.account.text
        result = pipeline.run(text, Settings(narrator=self.account.narrator, selector="rules"))
        review = Review.of(read_manuscript(text.encode(), "a.md"), result)
        self.id = self.stories.create("A story", review).id

    @property
    def story(self):
        return self.stories.open(self.id)

    def cursor(self, selected=None):
        return Cursor(self.id, self.story.version, selected=selected)

    def step(self, action):
        version, account = self.story.version, action()
        if account and self.story.version != version:
            self.past, self.future, self.account = [*self.past, self.account], [], account

    def opening(self, place):
        """The "I" that a paragraph starts with."""
        at = self.account.text.index(f"I walk to the {place}")
        return Span(at, at + 1)

    def any_place(self):
        return self.dice.choice([each for each in self.account.order if each[0] != "#"])

    def decided(self, place, *decision):
        return replace(self.account, decisions=self.account.decisions | {place: decision})

    def choose(self):
        place = self.any_place()
        at, narrator = self.opening(place), self.account.narrators.get(place, self.account.narrator)
        if not any(slot.start == at.start for slot in self.story.review.result.slots):
            return None
        given, surname = narrator.name.split()
        words = {"given": given, "surname": surname, "pronoun": narrator.pronouns.title()}
        words |= {"typed": "The guest", "typed name": f"Poor {given}", "kept": None}
        words |= dict(zip(["alias"], narrator.aliases, strict=False))
        kind = self.dice.choice(list(words))
        Choosing(self.stories).choose(self.cursor(at), words[kind])
        return self.decided(place, kind, words[kind])

    def reword(self):
        place = self.any_place()
        shown = Browsing(self.stories).wording(self.id, self.opening(place), False)
        text = shown["text"].replace("quickly", "slowly")
        Choosing(self.stories).replace_stretch(self.cursor(), Span(*shown["at"]), text)
        was = self.account.decisions.get(place, [None])[0]
        return self.decided(place, "own words" if was in OWN_WORDS else "reworded", "slowly")

    def recast(self, narrator, passages):
        done = Adjusting(self.stories).recast(self.cursor(), narrator, passages, (), {})
        return done.work(silent) if isinstance(done, Later) else done

    def rename(self):
        narrator = self.dice.choice(NARRATORS)
        self.recast(narrator, self.story.review.result.settings.passages)
        return replace(self.account, narrator=narrator)

    def assign(self):
        result = self.story.review.result
        chapter = self.dice.choice(result.reading.layout.chapters)
        given = self.dice.choice([THEO, None, "main"])
        passages = [
            replace(each, start=start, end=end)
            for each in result.settings.passages
            for start, end in (
                (each.start, min(each.end, chapter.start)),
                (max(each.start, chapter.end), each.end),
            )
            if start < end
        ]
        narrators = dict(self.account.narrators)
        for place in re.findall(r"the (\w+) quickly", result.source[chapter.start : chapter.end]):
            narrators[place] = given
        if given != "main":
            passages.append(Passage(chapter.start, chapter.end, given))
        if sum(narrators.get(place, "main") is not None for place in PLACES) < 4:
            return None  # Something must be left to rewrite.
        self.recast(self.account.narrator, tuple(passages))
        return replace(self.account, narrators={p: t for p, t in narrators.items() if t != "main"})

    def configure(self):
        person = 3 - self.account.person
        Adjusting(self.stories).configure(self.cursor(), Change(person), "rules", "cpu", silent)
        return replace(self.account, person=person)

    def rate(self):
        Adjusting(self.stories).set_rate(self.cursor(), self.dice.choice(["less", "more"]))
        return self.account

    def update(self):
        order, revised = list(self.account.order), self.account.revised
        at = self.dice.randrange(2, len(order))
        if order[at][0] == "#":
            del order[at]
        elif self.dice.random() < 0.5 and order[at - 1][0] != "#":
            order.insert(at, f"# Part {len(self.past)}")
        elif not self.account.narrators:
            revised ^= {order[at]}
        account = replace(self.account, order=tuple(order), revised=revised)
        done = Adjusting(self.stories).update_draft(self.cursor(), account.text, "cpu", silent)
        assert "warnings" not in done
        return account

    def undo(self):
        if self.past:
            Choosing(self.stories).undo(self.cursor())
            self.future.append(self.account)
            self.account = self.past.pop()

    def redo(self):
        if self.future:
            Choosing(self.stories).redo(self.cursor())
            self.past.append(self.account)
            self.account = self.future.pop()

    def restart(self):
        before = self.story.review
        self.stack.close()
        self.stories = Stories(self.stack.enter_context(Database()))
        after = self.story.review
        assert (after.result, after.doubts, after.lost) == (
            before.result,
            before.doubts,
            before.lost,
        )

    def check(self):
        story, account = self.story, self.account
        text = Exporting(self.stories).text(self.id, story.version)
        lost = [" ".join(each["wrote"]) for each in LostList(self.stories).lost(self.id)]
        for place in PLACES:
            (paragraph,) = (line for line in text.splitlines() if f" {place} " in line)
            narrator = account.narrators.get(place, account.narrator)
            kind, words = account.decisions.get(place, (None, None))
            is_listed = any(f" {place} " in each for each in lost)
            assert is_listed or in_force(paragraph, kind, words, narrator), (paragraph, kind)
            if not any(flag.overlaps(self.opening(place)) for flag in story.review.open_questions):
                check_words(paragraph, narrator, account, kind)


OWN_WORDS = ("typed", "typed name", "kept", "own words")


def in_force(paragraph, kind, words, narrator):
    if kind in (None, "reworded", "own words"):
        return kind is None or words in paragraph
    if kind in ("given", "surname", "pronoun", "alias"):
        if narrator is None:
            return False
        given, surname = narrator.name.split()
        forms = {"given": given, "surname": surname, "pronoun": narrator.pronouns.title()}
        words = forms.get(kind, "".join(narrator.aliases))
    return paragraph.startswith(f"{words or 'I'} walk") and (kind == "kept" or bool(words))


def check_words(paragraph, narrator, account, kind):
    """With no question on it, a paragraph has its own narrator's names, pronouns and verbs."""
    own = {*narrator.name.split(), *narrator.aliases} if narrator else set()
    assert NAMES & set(re.findall(r"\w+", paragraph)) <= own, paragraph
    subject, verb, owner = re.match(r"(.+) (walk\w*) to .* (\S+) coat", paragraph).groups()
    assert verb == ("walk" if subject in ("I", "They") else "walks"), paragraph
    if narrator is None or account.person == 2:
        assert owner == "my", paragraph
    else:
        assert owner == POSSESSIVES[narrator.pronouns] or owner[:-2] in own, paragraph
        assert subject != "I" or kind in OWN_WORDS, paragraph


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 17, 20])
def test_each_decision_is_in_force_or_listed(seed):
    with ExitStack() as stack:
        writer = Writer(random.Random(seed), stack)
        actions = [writer.choose] * 4 + [writer.reword, writer.rename, writer.update] * 2
        actions += [writer.assign, writer.configure, writer.rate]
        actions += [writer.undo, writer.undo, writer.redo, writer.restart]
        for _ in range(40):
            writer.step(writer.dice.choice(actions))
            writer.check()
