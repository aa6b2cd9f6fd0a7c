import pytest

from pov_assistant.reading.layout import lay_out, suggest_narrators

BODY = "I walked to the harbour with my dog."


@pytest.mark.parametrize("joint", ["\n\n", "\n"])
@pytest.mark.parametrize(
    ("heading", "title"),
    [
        ("# The Ferry", "The Ferry"),
        ("## *The* Ferry ##", "The Ferry"),
        ("The ferry\n=====", "The ferry"),
        ("The ferry\n-----", "The ferry"),
        ("<h2>The ferry</h2>", "The ferry"),
        ("Chapter Seven", "Chapter Seven"),
        ("chapter seven", "chapter seven"),
        ("CHAPTER TWENTY-ONE", "CHAPTER TWENTY-ONE"),
        ("**Chapter 7**", "Chapter 7"),
        ("Chapter 7: Where did it go?", "Chapter 7: Where did it go?"),
        ("Ch. 7 - The ferry", "Ch. 7 - The ferry"),
        ("Chapter the Last", "Chapter the Last"),
        ("VII", "VII"),
        ("I", "I"),
        ("7.", "7."),
        ("Seven", "Seven"),
        ("- 7 -", "- 7 -"),
        ("7. The Ferry", "7. The Ferry"),
        ("Epilogue", "Epilogue"),
        ("VII\n\nThe Ferry", "VII: The Ferry"),
        ("Chapter 7\nThe last ferry", "Chapter 7: The last ferry"),
        ("Part II\n\nNorth\n\nChapter 7\n\nMARA", "Part II: North · Chapter 7: MARA"),
    ],
)
def test_a_heading_begins_a_chapter(heading, title, joint):
    text = joint.join([BODY, heading, BODY])
    layout = lay_out(text)
    assert [(c.start, c.title) for c in layout.chapters] == [(0, ""), (len(BODY + joint), title)]
    assert [b.scene for b in layout.blocks if b.kind == "prose"] == [0, 1]
    assert layout.flags == ()


@pytest.mark.parametrize(
    "line",
    [
        "Chapter one was the hardest I ever wrote.",
        "Part of me wanted to go.",
        "Part one: I lied to her.",
        "Book two was on my desk.",
        "I—",
        "I did.",
        "One\n\nTwo\n\nThree",
        "Three.",
        "Me.",
        "Mine.",
        "I HATED MY LIFE.",
        "Rule one: I never lend money.",
        "Translation: I was broke.",
        "Note to self: buy my own milk.",
        "Monday: I overslept.",
        "Pros: I had a car.\nCons: I had no keys.",
        "Dear God, I was tired.",
        "Dear old Tom never forgave me.",
        "My dear mother had warned me.",
        "1. Find my keys\n2. Feed my cat",
        "#1 on my list was sleep.",
        "…",
    ],
)
def test_lines_that_only_look_set_apart_are_prose(check, line):
    assert len(check(f"{BODY}\n\n{line}\n\n{BODY}").chapters) == 1


@pytest.mark.parametrize(
    "line", ["* * *", "***", "---", "#", "~", "⁂", "• • •", "oOo", "XXX", r"\* \* \*", "<hr>"]
)
def test_a_scene_break_begins_a_scene_and_no_chapter(line):
    layout = lay_out(f"{BODY}\n{line}\n{BODY}")
    assert [(b.kind, b.scene) for b in layout.blocks] == [("prose", 0), ("break", 1), ("prose", 1)]
    assert len(layout.chapters) == 1


def test_xxx_is_a_chapter_after_xxix():
    assert [c.title for c in lay_out(f"XXIX\n\n{BODY}\n\nXXX\n\n{BODY}").chapters] == [
        "XXIX",
        "XXX",
    ]


@pytest.mark.parametrize(
    "title", ["# My Summer", "My Summer", "My summer at sea", "Chapter 1\n\nI Go North"]
)
def test_first_person_in_a_heading_is_left_and_flagged(check, title):
    [flag] = check(f"⟦{title}⟧\n\n{BODY}").flags
    assert flag.title == "First person in a heading"


@pytest.mark.parametrize(
    "marked",
    [
        "⟦---\ntitle: My Summer\n---⟧\n\nI ran.",
        "⟦My Summer\nby Ann Lee⟧\n\nI ran.",
        "⟦Ann Lee\n12 Hill Road\nann@example.com\n\n"
        "about 80,000 words\n\nMY SUMMER\n\nby Ann Lee⟧\n\nI ran.",
        "⟦MY SUMMER\n\nCopyright © 2020. All rights reserved.\n\n"
        "For my mother, who taught me to swim."
        "\n\nI am the sea.\n\n—Old song\n\nChapter 1⟧\n\nI ran.",
        "⟦Contents\n\n1. My Boat\n2. My Oar\n3. My Sail\n\nChapter 1⟧\n\nI ran.",
        "For my birthday I got a boat.\n\n⟦Chapter 1⟧\n\nI ran.",
        "I ran.\n\n⟦A/N: sorry I took so long!⟧\n\nI hid.",
        "I ran.\n\n⟦Acknowledgments\n\nI thank my agent.\n\nI thank my cat.⟧",
        "⟦Author’s Note\n\nI made it up.\n\nChapter 1⟧\n\nI ran.",
        "⟦Prologue⟧\n\nI ran.\n\n⟦Chapter 1⟧\n\nI hid.",
        "i ran to my boat\n\ni rowed away",
        "I ran to my boat",
    ],
)
def test_front_matter_and_the_authors_notes(check, marked):
    check(marked)


def test_the_books_title_is_no_part_of_the_first_chapter():
    layout = lay_out(f"The Ferry\n\nChapter 1\n\n{BODY}")
    assert [c.title for c in layout.chapters] == ["", "Chapter 1"]


@pytest.mark.parametrize(
    ("headings", "narrators"),
    [
        (
            ["Chapter 1: Mara", "Chapter 2: Theo", "Chapter 3: Mara"],
            {0: "Mara", 1: "Theo", 2: "Mara"},
        ),
        (["MARA", "THEO", "MARA", "THEO"], {0: "Mara", 1: "Theo", 2: "Mara", 3: "Theo"}),
        (["# 1\n\n## Mara", "# 2\n\n## Theo"], {0: "Mara", 1: "Theo"}),
        (["Prologue", "One\n\nMara", "Two\n\nTheo"], {1: "Mara", 2: "Theo"}),
        (["# Ines’s POV", "# POV: Kit"], {0: "Ines", 1: "Kit"}),
        (["# The Ferry (Mara)", "# Low Tide (Theo)"], {0: "Mara", 1: "Theo"}),
        (["Chapter 1", "Chapter 2"], {}),
        (["Chapter 1: Storm", "Chapter 2: Harbour"], {}),
        (["**POV: Mara**", "**POV: Theo**"], {0: "Mara", 1: "Theo"}),
        (["~Mara~", "~Theo~"], {0: "Mara", 1: "Theo"}),
        (["# Paris", "# Oslo", "# Paris", "# Oslo"], {}),
        (["# Then", "# Now", "# Then", "# Now"], {}),
        (["# Mara", "# The Ferry", "# Low Tide", "# A Storm", "# Theo", "# The End"], {}),
    ],
)
def test_narrators_named_in_headings(headings, narrators):
    body = "I met Mara and Theo at the harbour in Oslo, as I had in Paris."
    text = "".join(f"{heading}\n\n{body}\n\n" for heading in headings)
    assert suggest_narrators(text, lay_out(text)) == narrators


def test_accents_saved_as_separate_characters():
    text = "Zoe\u0308\nI met Theo.\nTheo\nI met Zoe\u0308.\nZoe\u0308: I am late\nMe: so am I"
    layout = lay_out(text)
    assert suggest_narrators(text, layout) == {0: "Zoë", 1: "Theo"}
    assert [block.kind for block in layout.blocks[-2:]] == ["message", "message"]
