import pytest

from pov_assistant import Choice, InputError, Passage, Rename, revise, rewrite

pytestmark = pytest.mark.models
HELEN = Rename("Helen Marsh", "Ellen Shaw")


def renamed(text, *renames, **options):
    return rewrite(text, renames=renames, **{"to_person": None} | options)


def flagged(result):
    return [(result.source[flag.start : flag.end], flag.title) for flag in result.flags]


@pytest.mark.parametrize(
    ("rename", "before", "after"),
    [
        (
            HELEN,
            "# Helen\n\nHelen Marsh came in. “HELEN!” Tom said. “Is it Helen’s hat, Miss Marsh?”",
            "# Ellen\n\nEllen Shaw came in. “ELLEN!” Tom said. “Is it Ellen’s hat, Miss Shaw?”",
        ),
        (
            Rename("Helen", "Ellen"),
            "Helen’d gone, and Helen’s been missed. “A Helen rang. Do you know a *Helen*?”",
            "Ellen’d gone, and Ellen’s been missed. “An Ellen rang. Do you know an *Ellen*?”",
        ),
        (
            Rename("James", "Tom"),
            "James left. She took James’ coat. ‘Come back, James’ was all she said.",
            "Tom left. She took Tom’s coat. ‘Come back, Tom’ was all she said.",
        ),
        (
            Rename("Will", "Sam"),
            "Will opened the door. “Will you come in?” he asked. She will not trust Will.",
            "Sam opened the door. “Will you come in?” he asked. She will not trust Sam.",
        ),
        (
            Rename("Rose", "Iris"),
            "Rose picked a rose, and then Rose rose to go.",
            "Iris picked a rose, and then Iris rose to go.",
        ),
        (
            Rename("Marsh", "Shaw"),
            "Helen Marsh and Tom Marsh crossed the marsh. The Marshes were late.",
            "Helen Shaw and Tom Shaw crossed the marsh. The Shaws were late.",
        ),
        (
            Rename("Helen", "Ellen"),
            "Helen wrote from helen@example.com about [her boat](https://example.com/Helen).",
            "Ellen wrote from helen@example.com about [her boat](https://example.com/Helen).",
        ),
        (
            Rename("Helen", "Alan", "he"),
            "Helen shook her head. She told herself that it was hers, and nobody stopped her.",
            "Alan shook his head. He told himself that it was his, and nobody stopped him.",
        ),
        (
            Rename("Helen", pronouns="they"),
            "Helen waits. She’s cold, and she stamps her feet.",
            "Helen waits. They’re cold, and they stamp their feet.",
        ),
    ],
)
def test_renaming_alone(rename, before, after):
    result = renamed(before, rename)
    assert result.text == after
    assert {slot.kind for slot in result.slots} == {"name"}


def test_a_namesake_keeps_the_name_and_is_flagged_once():
    result = renamed("Helen Marsh met Tom Marsh. Tom Marsh bowed, and Mr. Marsh left.", HELEN)
    assert result.text == "Ellen Shaw met Tom Marsh. Tom Marsh bowed, and Mr. Marsh left."
    assert flagged(result) == [("Marsh", "A namesake")] * 2


def test_a_shared_name_goes_by_who_is_in_the_scene():
    scenes = [
        "Helen Marsh rowed out. Helen was cold.",
        "Helen Cole baked bread. Helen was warm.",
        "Helen Cole waved to Helen Marsh. Helen smiled.",
    ]
    result = renamed("\n\n* * *\n\n".join(scenes), HELEN)
    assert result.text.split("\n\n* * *\n\n") == [
        "Ellen Shaw rowed out. Ellen was cold.",
        scenes[1],
        "Helen Cole waved to Ellen Shaw. Ellen smiled.",
    ]
    [doubt] = [flag for flag in result.flags if flag.title == "Which of them?"]
    assert result.source[doubt.start :] == "Helen smiled."
    assert revise(result, Choice(doubt.start, doubt.end, "Helen")).text.endswith("Helen smiled.")


def test_a_month_is_kept_and_flagged():
    result = renamed("May smiled at him. The wedding was in May.", Rename("May", "Ada"))
    assert result.text == "Ada smiled at him. The wedding was in May."
    assert flagged(result) == [("May", "Is this the character?")]


def test_a_nickname_is_listed_until_it_is_filled_in():
    text = "Elizabeth came in. “Sit down, Lizzie,” said Tom. “Please, Lizzie.”"
    assert flagged(renamed(text, Rename("Elizabeth", "Margaret"))) == [("Lizzie", "A nickname?")]
    result = renamed(text, Rename("Elizabeth", "Margaret", nicknames={"Lizzie": "Meg"}))
    assert result.text == "Margaret came in. “Sit down, Meg,” said Tom. “Please, Meg.”"
    assert not result.flags


def test_two_characters_swap_names_but_a_taken_name_is_flagged():
    text = "Helen waved to Ruth."
    result = renamed(text, Rename("Helen", "Ruth"), Rename("Ruth", "Helen"))
    assert (result.text, result.flags) == ("Ruth waved to Helen.", ())
    assert flagged(renamed(text, Rename("Helen", "Ruth"))) == [("Helen", "Two are called Ruth")]


def test_pronouns_in_speech_change_with_their_verbs_and_are_doubts():
    text = "“Helen is late,” Tom said. “Where is she? She never calls, and she’s been ill.”"
    result = renamed(text, Rename("Helen", pronouns="they"))
    assert result.text.endswith("“Where are they? They never call, and they’ve been ill.”")
    assert [title for _, title in flagged(result)] == ["Who is meant?"] * 3


def test_a_title_that_no_longer_fits_is_flagged():
    result = renamed("Mrs. Marsh took her coat.", Rename("Marsh", pronouns="he"))
    assert result.text == "Mrs. Marsh took his coat."
    assert flagged(result) == [("Mrs.", "Still fitting?")]


def test_other_passes_offer_only_the_new_name():
    text = "Helen and I walk home. “Mara,” she says. Helen’s tired, and she takes my arm."
    renames = Rename("Helen", "Ellen"), Rename("Mara", "Nora")
    result = renamed(text, *renames, name="Mara", pronouns="she", to_person=3, to_tense="past")
    offered = " ".join(
        c.text for slot in result.slots if slot.kind == "mention" for c in slot.candidates
    )
    assert "Ellen" in offered
    assert not any(name in result.text + offered for name in ("Helen", "Mara"))
    assert "“Nora,”" in result.text and "Ellen was tired" in result.text


def test_the_viewpoint_character_is_renamed_in_speech():
    text = "Mara opened the door. “Mara, wait,” said Tom. Tom was out of breath."
    renames = Rename("Tom", "Ned"), Rename("Mara", "Nora", "they")
    result = renamed(text, *renames, name="Mara", pronouns="she", person=3, to_person=1)
    assert result.text.startswith("I opened the door. “Nora, wait,” said Ned.")
    assert "Tom" not in result.text


def test_new_pronouns_make_a_rival_of_the_narrator():
    text = "I waited for Helen. She was late, and I took her coat."
    options = {"name": "Tom", "pronouns": "he", "to_person": 3}
    result = renamed(text, Rename("Helen", "Alan", "he"), **options)
    slot = next(slot for slot in result.slots if slot.start == text.index("She"))
    assert {"He", "Alan"} <= {candidate.text for candidate in slot.candidates}
    assert not {"She", "her"} & set(result.text.split())


def test_a_chapter_that_is_left_alone_gets_the_new_name():
    text = "I saw Helen.\n\nI missed Helen."
    options = {"name": "Tom", "pronouns": "he", "passages": [Passage(14, len(text))]}
    result = renamed(text, Rename("Helen", "Ellen"), to_person=3, **options)
    assert result.text == "Tom saw Ellen.\n\nI missed Ellen."


@pytest.mark.parametrize(
    ("old", "cause"),
    [("Ruth", "found are Helen Marsh, Helen Cole"), ("Helen", "give the whole name")],
)
def test_a_name_must_mean_one_character(old, cause):
    with pytest.raises(InputError, match=cause):
        renamed("Helen Marsh met Helen Cole. Helen smiled.", Rename(old, "Ellen"))
