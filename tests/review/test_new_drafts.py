"""Who tells each part of a new draft, and the warnings that come before one."""

import re

import pytest

from pov_assistant.manuscripts import export, read_manuscript
from pov_assistant.records import Choice, Narrator, Passage
from pov_assistant.review.choices import with_choice
from pov_assistant.review.draft_warnings import draft_warnings
from pov_assistant.review.redrafting import redraft
from pov_assistant.runtime import silent
from tests.manuscripts.samples import p, word_file
from tests.manuscripts.word.review import find, reviewed

pytestmark = pytest.mark.models

THEO = Narrator("Theo Hart", "he")
BOOK = (
    "# Chapter 1: Mara|I rowed.|I fished.|# Chapter 2: Theo|I drove.|I parked.|"
    "# Chapter 3: Mara|I slept.|# Chapter 4: Letters|I wrote.|I signed."
)


def lines(book):
    return book.replace("|", "\n\n")


def updated(review, text):
    return redraft(review, read_manuscript(text.encode(), "new.md"), silent)


@pytest.fixture
def book(review_of):
    text = lines(BOOK)
    two, three, four = (text.index(f"# Chapter {number}") for number in "234")
    return review_of(text, passages=(Passage(two, three, THEO), Passage(four, len(text), None)))


def initials(review):
    """A letter for each paragraph: M for Mara, T for Theo, and I where it is left alone."""
    letters = {"She": "M", "He": "T"}
    return "".join(letters.get(w, w[0]) for w in re.findall(r"^\w+", review.result.text, re.M))


@pytest.mark.parametrize(
    ("old", "new", "expected", "asked"),
    [
        ("I parked.", "# Chapter 2b|I parked.", "MMTTMII", []),
        ("I signed.", "# Chapter 5|I signed.", "MMTTMII", []),
        ("I parked.", "## Later that night|I parked.", "MMTTMII", []),
        ("I parked.", "## The lorry|I braked.|## The yard|I parked.", "MMTTTMII", []),
        ("I parked.", "I parked.|## The yard|I braked.", "MMTTTMII", ["## The yard"]),
        ("I signed.", "I signed.|# Chapter 5: Theo|I left.", "MMTTMIIT", []),
        ("I signed.", "I signed.|# Chapter 5: Mara|I left.", "MMTTMIIM", []),
        ("I signed.", "I signed.|# Chapter 5|I left.", "MMTTMIIM", ["# Chapter 5"]),
        ("I drove.|I parked.", "I cycled.", "MMTMII", []),
        ("# Chapter 2: Theo|", "", "MMTTMII", ["I drove."]),
        ("# Chapter 3: Mara|", "", "MMTTMII", ["I slept."]),
        ("# Chapter 4: Letters|", "", "MMTTMII", ["I wrote."]),
        ("3: Mara", "3: Theo", "MMTTTII", ["# Chapter 3: Theo"]),
    ],
)
def test_each_paragraph_keeps_its_narrator_or_the_writer_is_asked(book, old, new, expected, asked):
    text = lines(BOOK.replace(old, new))
    review = updated(book, text)
    assert (initials(review), review.lost) == (expected, ())
    assert [text[flag.start : flag.end] for flag in review.open_questions] == asked
    again = updated(review, text.replace("I rowed.", "I rowed far."))
    assert (initials(again), len(again.open_questions)) == (expected, len(asked))


def test_a_chapter_that_is_cut_is_listed(book):
    review = updated(book, lines(BOOK.replace("# Chapter 2: Theo|I drove.|I parked.|", "")))
    assert [each.what for each in review.lost] == ["Told by Theo Hart"]


def test_a_marked_passage_whose_end_is_revised_is_kept_with_a_question(review_of):
    text = lines("I rowed.|I drove.|I parked.|I slept.")
    old = review_of(text, passages=(Passage(10, text.index("\n\nI slept"), THEO),))
    review = updated(old, text.replace("parked", "stopped"))
    assert (initials(review), len(review.open_questions)) == ("MTMM", 1)


def test_a_reworded_sentence_follows_its_chapter_to_another_narrator(book):
    at = book.result.source.index("I slept.")
    old = with_choice(book, Choice(at, at + 8, "Mara slept late."))
    text = lines(BOOK.replace("3: Mara", "3: Theo").replace("I slept", "I  slept"))
    assert "Theo slept late." in updated(old, text).result.text


def test_a_deleted_sentence_leaves_no_extra_space_in_a_new_draft(review_of):
    old = with_choice(review_of("I ran. It rained. Night fell."), Choice(7, 17, ""))
    assert updated(old, f"Dawn.\n\n{old.result.source}").result.text.endswith("ran. Night fell.")


DIARY = lines("|".join(f"On day {n} I *rowed*.|The tide turned at {n}." for n in range(8)))


@pytest.mark.parametrize(
    ("format", "tracked"), [("docx", True), ("docx", False), ("markdown", False)]
)
@pytest.mark.parametrize("name", ["Mara Quinn", "Nora Blake"])
def test_an_export_gets_a_warning(review_of, format, tracked, name):
    earlier = review_of(DIARY, narrator=Narrator(name, "she" if "Mara" in name else "he"))
    data = export(earlier.draft.manuscript, earlier.result, format, tracked=tracked)
    file = read_manuscript(data, "out.docx" if format == "docx" else "out.md")
    (warning,) = draft_warnings(review_of(DIARY), file)
    assert "looks like an export" in warning


@pytest.mark.parametrize("text", [DIARY, DIARY.replace("day 3", "Monday"), "I began anew."])
def test_a_revised_original_gets_none(review_of, text):
    assert draft_warnings(review_of(DIARY), read_manuscript(text.encode(), "new.md")) == []


def note(id):
    return f'<w:r><w:footnoteReference w:id="{id}"/></w:r>'


NOTED = word_file(
    p("I ran.", note(1), " It rained", note(2), " hard.", note(3), " I hid well", note(4), "."),
    footnotes="".join(f'<w:footnote w:id="{id}">{p("A note.")}</w:footnote>' for id in range(1, 5)),
)


def test_a_text_file_for_a_word_story_gets_a_warning(review_of):
    review = review_of(NOTED)
    (warning,) = draft_warnings(review, read_manuscript(b"I ran far.", "new.txt"))
    assert "4 footnotes" in warning
    assert draft_warnings(review, review.draft.manuscript) == []


@pytest.mark.parametrize("tracked", [True, False])
def test_a_deleted_sentence_takes_its_footnotes_along(review_of, tracked):
    review = review_of(NOTED)
    for words in ("It rained hard.", "well"):
        at = review.result.source.index(words)
        review = with_choice(review, Choice(at, at + len(words), ""))
    data = export(review.draft.manuscript, review.result, "docx", tracked=tracked)
    accepted = reviewed(data, accept=True)
    assert read_manuscript(accepted, "a.docx").text == "Mara Quinn ran. She hid."
    assert find(accepted, "//w:footnoteReference/@w:id") == ["1", "4"]
    if tracked:
        assert find(reviewed(data, accept=False), "//w:footnoteReference/@w:id") == [*"1234"]
    else:
        assert find(data, "//w:footnote/@w:id", "word/footnotes.xml") == ["1", "4"]


def test_a_word_subheading_leaves_a_chapter_to_its_narrator(review_of):
    def word(book):
        def paragraph(line):
            level, words = line.count("#"), line.lstrip("# ")
            return p(words, format=f'<w:pStyle w:val="Heading{level}"/>' if level else "")

        return word_file(*map(paragraph, book.split("|")))

    old = review_of(word(BOOK))
    two = old.result.reading.layout.chapters[1]
    old = review_of(word(BOOK), passages=(Passage(two.start, two.end, THEO),))
    data = word(BOOK.replace("I parked.", "## Later|I parked.") + "|# Chapter 5: Theo|I left.")
    text = redraft(old, read_manuscript(data, "new.docx"), silent).result.text
    assert re.findall(r"^(?:Theo|He)\b.*?(\w+)\.", text, re.M) == ["drove", "parked", "left"]
