import pytest

from pov_assistant import rewrite

pytestmark = pytest.mark.models


@pytest.mark.parametrize(
    "text",
    [
        "World War I ended in November.",
        "King James I was a Scot.",
        "Napoleon I is on the coin.",
        "The play drags in Act I and never recovers.",
        "Part I ends here.",
        "She has stage I cancer.",
        "She has type I diabetes.",
        "The word begins with an I and ends badly.",
        "The A.I. wanted an I.D. for the I/O port, i.e. a number.",
        "The judge was Anna I. Marsh.",
        "I. M. Pei built it.",
        "It was the tower that I. M. Pei had drawn.",
        "They drove down I-40 in a hurry.",
        "The old salt mine had flooded.",
        "The mine shaft was dark.",
        "They came to mine copper.",
        "It was an abandoned mine.",
        "He stepped on a land mine.",
        "The US Army came, and the ME signed the form.",
        "She picked a forget-me-not and a pick-me-up.",
        "Oh my God, the smell.",
        "Oh my freaking god he saw.",
        "My God he was tall.",
        "It was a day for some me time.",
        "They played Never Have I Ever.",
        "My, my, how it rained.",
        "Dear me, it was cold.",
        "He dotted every i and crossed every t.",
        "The church of Our Lady was shut.",
        "They played Stand by Me twice.",
        "They showed the film I, Robot.",
        "You never know with horses.",
    ],
)
def test_is_no_mention(text):
    result = rewrite(text, name="Mara", pronouns="she")
    assert (result.text, result.slots) == (text, ())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I know J. I. R. Cole.", "Mara knows J. I. R. Cole."),
        ("In Paris I was poor.", "In Paris Mara was poor."),
        ("After World War I I went home.", "After World War I Mara went home."),
        ("I told James I was late.", "Mara told James she was late."),
        ("He is the type I like.", "He is the type Mara likes."),
        ("The letter I wrote was lost.", "The letter Mara wrote was lost."),
        ("On Monday I, too, was ill.", "On Monday Mara, too, was ill."),
        ("Tom left, and so did I. Stone stayed.", "Tom left, and so did Mara. Stone stayed."),
        ("He gave my word no weight.", "He gave Mara's word no weight."),
        ("I gave my word.", "Mara gave her word."),
        ("I prayed to my God.", "Mara prayed to her God."),
        ("I held still as his hand closed on mine.", "Mara held still as his hand closed on hers."),
        ("I felt him press his lips to mine.", "Mara felt him press his lips to hers."),
        ("I knew it was all mine.", "Mara knew it was all hers."),
        ("I made the house mine.", "Mara made the house hers."),
        ("His was red. Mine was blue.", "His was red. Mara's was blue."),
        ("I mine the seam.", "Mara mines the seam."),
        ("He picked ME.", "He picked MARA."),
        ("I—I can't breathe.", "Mara—she can't breathe."),
        ("I miss the old me.", "Mara misses the old her."),
        ("Me and Tom went home.", "Mara and Tom went home."),
        ("It was us against them.", "It was them against them."),
    ],
)
def test_is_a_mention(reread, text, expected):
    assert reread(text) == expected


def test_a_pronoun_that_may_be_in_a_title_is_flagged():
    result = rewrite("I lit a candle to Our Lady.", name="Mara", pronouns="she")
    assert result.text == "Mara lit a candle to Our Lady."
    assert [result.source[flag.start : flag.end] for flag in result.flags] == ["Our"]


def test_a_mine_that_may_be_either_is_flagged():
    result = rewrite("I knew that mine well.", name="Mara", pronouns="she")
    assert "mine" not in result.text or "mine" in [
        result.source[f.start : f.end] for f in result.flags
    ]
