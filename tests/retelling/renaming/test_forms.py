import pytest

from pov_assistant import InputError, Rename
from pov_assistant.records import Settings
from pov_assistant.retelling.renaming.forms import Forms


@pytest.mark.parametrize(
    ("old", "new", "before", "after"),
    [
        ("Helen", "Ellen", "Helen’s, HELEN, _Helen_, helen", "Ellen’s, ELLEN, _Ellen_, ellen"),
        ("Helen", "Ellen", "H-h-Helen, half-Helen, Helena", "E-e-Ellen, half-Ellen, Helena"),
        ("Helen Marsh", "Ellen Shaw", "Helen\nMarsh, Ms Marsh", "Ellen\nShaw, Ms Shaw"),
        ("Helen Marsh", "Ellen Shaw", "Helen\n\nMarsh, Marshes", "Ellen\n\nShaw, Shaws"),
        ("Helen Marsh", "Ellen", "Helen Marsh, Helen, Marsh", "Ellen, Ellen, Marsh"),
        ("Helen Marsh", "Ana de la Cruz", "Helen, Dr. Marsh", "Ana, Dr. de la Cruz"),
        ("Ana de la Cruz", "Ana Shaw", "De la Cruz, Ana de la Cruz", "Shaw, Ana Shaw"),
        ("Helen Ruth Marsh", "Ellen Joy Shaw", "Helen Marsh, Ruth", "Ellen Shaw, Joy"),
        ("Mr. Reed", "Ms. Cole", "Mr. Reed, Mr Reed, Reed", "Ms. Cole, Ms. Cole, Cole"),
        ("Neil", "Don", "O'Neil, Neil's", "O'Neil, Don's"),
        ("Don", "Neil", "Don't, Don'll", "Don't, Neil'll"),
        ("O'Neil", "O'Hara", "O’Neil", "O’Hara"),
        ("Zoë", "İpek", "ZOË, Zoë", "İPEK, İpek"),
        ("Zoë", "Ada", "Zoe\u0308, Zo\u00adë, Zoe", "Ada, Ada, Zoe"),
        ("İpek O’Neil", "Ada O’Hara", "İpek O&rsquo;Neil", "Ada O&rsquo;Hara"),
        ("the stranger", "the pedlar", "The stranger, a stranger", "The pedlar, a stranger"),
        ("C3 (beta)", r"R\1", "C3 (beta) hummed", r"R\1 hummed"),
    ],
)
def test_each_form_follows(old, new, before, after):
    assert Forms(Rename(old, new)).apply(before) == after


def test_a_given_name_may_become_a_whole_one():
    forms = Forms(Rename("Helen", "Ellen Shaw", nicknames={"Nell": "Elly"}), "Helen Marsh")
    assert forms.apply("Helen, Helen Marsh, Nell") == "Ellen, Ellen Shaw, Elly"


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Rename(" ", "Ellen"), "lacks a name"),
        (lambda: Rename("Helen", 3), "lacks a name"),
        (lambda: Rename("Helen", "Helen"), "Nothing is to change"),
        (lambda: Rename("Helen", pronouns="it"), "Unknown pronouns"),
        (lambda: Rename("Helen", "Ellen", nicknames=["Nell"]), "nicknames"),
        (lambda: Rename("Helen", "Ellen", nicknames={"Nell": ""}), "lacks a name"),
        (lambda: Settings(to_person=None, renames=(Rename("Al", "Ed"),) * 2), "renamed twice"),
        (
            lambda: Settings(to_person=None, selector="rules", renames=(Rename("Al", "", "she"),)),
            "finds no cast",
        ),
    ],
)
def test_a_faulty_rename_is_refused(make, cause):
    with pytest.raises(InputError, match=cause):
        make()
