import pytest

from pov_assistant.reading.layout import lay_out
from pov_assistant.records import Narrator, Passage

MARA = Narrator("Mara", "she")


@pytest.mark.parametrize(
    "text",
    [
        "⟦# Preface\n\nI wrote this.\n\n* * *\n\nI thank you.\n\n# Chapter 1⟧\n\nI left.",
        "⟦PREFACE TO THE SECOND EDITION\n\nI erred.\n\nMARA⟧\n\nI left.",
        "⟦# One⟧\n\nI left.\n\n⟦Afterword\n\nI wrote it in a week.\n\nI am sorry.⟧",
        "⟦Summary:\n\nMine.\n\nNotes:\n\nI am late.\n\nMy cat died.\n\nChapter Text⟧\n\nI woke.",
        "⟦Chapter Notes\n\nI am late.\n\nI love comments.⟧\n\nI woke.\n\nI rose.",
        "⟦Summary: I wrote this on a bus.⟧\n\nI woke.",
        "I woke.\n\n⟦Notes:\n\nThanks for reading!\n\nI will be back.\n\nChapter 2⟧\n\nI rose.",
        "I woke.\n\n⟦Chapter End Notes\n\nI am tired.⟧",
        "I drew it. ⟦(A/N: I love (really love) this!)⟧ I ran.",
        "⟦[Author's note: I am back]⟧ I ran.",
        "I ran. ⟦A/N: I hate him.⟧",
    ],
)
def test_the_authors_words_are_left_with_one_flag(check, text):
    assert [flag.title for flag in check(text).flags] == ["An author’s note"]


@pytest.mark.parametrize(
    "text",
    [
        "I counted it.\n\nSummary: I was broke.",
        "I opened the file.\n\nNotes:\n\nI had made none.\n\nI shut it.",
        "I met AN OLD friend (an: odd one), and I sat.",
    ],
)
def test_the_narrators_own_notes_are_narration(check, text):
    assert not check(text).flags


def test_a_passage_with_a_narrator_overrules():
    text = "# Preface\n\nI was born.\n\n# One\n\nI ran. (A/N: I lied.) I sat."
    one, aside = text.index("# One"), text.index("(A/N")

    def flagged(*passages):
        return [text[flag.start : flag.end][:5] for flag in lay_out(text, None, passages).flags]

    assert flagged() == flagged(Passage(0, one, None)) == ["I was", "(A/N:"]
    assert flagged(Passage(0, one, MARA), Passage(one, len(text), MARA)) == ["(A/N:"]
    assert flagged(Passage(aside, aside + 14, MARA)) == ["I was"]
