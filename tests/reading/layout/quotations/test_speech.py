import pytest

from pov_assistant.reading.layout import lay_out

BALANCED = [
    '⟦"I know,"⟧ I said. ⟦"I saw my name."⟧',
    "⟦“I know,”⟧ I said. ⟦“I saw my name.”⟧",
    "⟦‘I don’t know,’⟧ I said. ⟦‘It isn’t mine.’⟧",
    "⟦'I don't know,'⟧ I said. ⟦'It isn't mine.'⟧",
    "⟦«I object,»⟧ I said.",
    "⟦« I object, »⟧ I said, and ⟦« I mean it. »⟧",
    "⟦»I object,«⟧ I said, and ⟦»I mean it.«⟧ I left.",
    "⟦„I object,“⟧ I said. ⟦„I mean it.“⟧",
    "⟦‚I object,‘⟧ I said.",
    "⟦”I object,”⟧ I said. ⟦”I mean it.”⟧",
    "⟦「I object,」⟧ I said.",
    "⟦<<I object,>>⟧ I said.",
    "⟦''I object,''⟧ I said.",
    "⟦<Follow me,>⟧ the hawk sent, and I did.",
    # Nested.
    "⟦“He said, ‘I quit,’ and I laughed,”⟧ I said.",
    "⟦‘He said “I quit” and I laughed,’⟧ I said.",
    "⟦‘He said ‘go home’ to me,’⟧ I said.",
    "⟦'He said, 'Leave me.' So I left,'⟧ I said.",
    "⟦“He said “leave me” and I left,”⟧ I said.",
    "⟦“ ‘Leave me,’ he told me,”⟧ I said.",
    "⟦“He told me, ‘Leave me.’ ”⟧ I shrugged.",
    "⟦\"He told me, 'Leave me.' \"⟧ I shrugged.",
    "⟦\"'Leave me,' he told me,\"⟧ I said.",
    "⟦'\"Leave me,\" he told me,'⟧ I said.",
    "⟦‘“Leave me” is what I heard,’⟧ I said.",
    # Apostrophes.
    "I kept 'em 'til the '80s, with my rock 'n' roll records.",
    "I kept ‘em ‘til the ‘80s, with my rock ‘n’ roll records.",
    "I left 'cause my parents' car was leavin', and I had no ride.",
    "'Twas my fault, and I took the girls' side.",
    "⟦‘My parents’ dog ate the twins’ lunch and mine,’⟧ I said.",
    "⟦‘I was only sayin’ what I saw,’⟧ I said.",
    "⟦‘I tol’ you I was comin’,’⟧ I said.",
    "⟦‘I gave ‘em my word,’⟧ I said.",
    "⟦‘I’ll make her a ‘lowance afore I go.’⟧ I nodded.",
    "⟦'Cause I said so,'⟧ my mother told me.",
    "⟦‘’Tis my own,’⟧ I said.",
    "⟦'Thanks,'⟧ I said, and took the boys' coats to my car.",
    "He called it ⟦'my problem'⟧ and I took the boys' side.",
    "He called us ⟦‘my girls’⟧ and I hated it.",
    "⟦‘Friends’⟧ was not my word for us.",
    "⟦‘I’m going’⟧, I said.",
    "⟦‘I saw the dogs’⟧, I said.",
    "⟦‘What I want is’⟧ – I coughed – ⟦‘my coat.’⟧",
    "⟦‘But I –’⟧ I stopped.",
    "⟦'But I - '⟧ I stopped.",
    "⟦‘But I—‘⟧ I stopped.",
    "⟦‘I wonder …’⟧ I stopped.",
    "⟦‘… and I left,’⟧ I finished.",
    "⟦'...and I left,'⟧ I finished.",
    "⟦‘20 pounds is all I have,’⟧ I said.",
    "I drove the 'Vette to my parents' house.",
    "⟦[I hate my hands,]⟧ I signed.",
    "I met Mr. O'Neill at six o'clock in my ma'am's shop.",
    # Feet and inches.
    "I am 5'4\" and my brother is 6'1\", so I lost.",
    "I am 5’4” and my brother is 6’1”, so I lost.",
    '⟦"I need a 12" blade for my saw,"⟧ I said.',
    '⟦"I am in room 12"⟧ was all I wrote on my 3" card.',
    "⟦'I need a 12\" blade,'⟧ I said to my boss.",
    # Dashes, and marks turned the wrong way.
    "⟦“But I—“⟧ I stopped. ⟦“I can’t.”⟧",
    '⟦"But I--"⟧ I stopped.',
    '⟦"What I want"⟧—I coughed—⟦"is my coat."⟧',
    "⟦“What I want”⟧—I coughed—⟦”is my coat.”⟧",
    "⟦“What I want—”⟧I coughed⟦“—is my coat.”⟧",
    '⟦"What I want—"⟧ I coughed ⟦"—is my coat."⟧',
    "I stared at my cake and said ⟦“?!”⟧ to it.",
    '⟦"...I suppose,"⟧ I said.',
    'I said,⟦"I know."⟧ I did.',
    '⟦"I know, "⟧ I said. ⟦" I saw."⟧',
    '⟦“I know,"⟧ I said. ⟦"I saw.”⟧',
    'I nodded (⟦"I know"⟧) and left my seat.',
    # Over several paragraphs or lines.
    "⟦“I went in.\n\n“I called.\n\n“I left.”⟧\n\nI believed her.",
    "⟦‘I took the boys’ coats and my own.\n\n‘I left,’⟧ she told me.",
    "⟦“I know a song:\n\nMy love is gone\n\nAnd I am here.”⟧\n\nI clapped.",
    '⟦"I went in.\nI called. I left,"⟧ she told me.',
    '⟦"I went in and\ncalled my son,"⟧ she told me.',
    '⟦\\"I know,\\"⟧ I said.',
]


@pytest.mark.parametrize("marked", BALANCED)
def test_speech_is_found_with_no_flag(check, marked):
    assert check(marked).flags == ()


@pytest.mark.parametrize(
    ("marked", "title"),
    [
        ("⟦“Leave my lamp.⟧\n\nI left it.\n\n⟦“Thanks.”⟧", "Quotation never closed"),
        ("⟦‘Leave my lamp.⟧\n\nI left it.\n\n⟦‘Thanks.’⟧", "Quotation never closed"),
        ("⟦'Leave my lamp.⟧\n\nI left it.", "Quotation never closed"),
        ('⟦"Leave my lamp.⟧\n\nI cut 12" off my wick.', "Quotation never closed"),
        ('⟦"Leave my lamp.⟧\nI left it.\n⟦"Thanks."⟧', "Quotation never closed"),
        ("⟦“Stop, he said. “Now.”⟧ I stopped.", "Quotation never closed"),
        ("⟦Leave my lamp,”⟧ I said.", "Quotation never opened"),
        ("⟦“Go,”⟧ I said, raising my hand. ⟦Leave me.”⟧", "Quotation never opened"),
        ("⟦‘Go,’⟧ I said, ⟦and leave me.’⟧", "Quotation never opened"),
        ("⟦“I went in.\n\nI left.”⟧\n\nI believed her.", "Does the quotation go on?"),
    ],
)
def test_marks_that_do_not_balance_are_flagged_once(check, marked, title):
    assert [flag.title for flag in check(marked).flags] == [title]


@pytest.mark.parametrize(
    "marked",
    [
        "⟦—I have no room,⟧ the porter said.\n\nI showed my ticket.",
        "⟦— Where is my bag?⟧ I asked, raising my voice.",
        "⟦―I lost my key.⟧\n\nI sighed.",
        "⟦--I lost my key,⟧ said Tom to me.",
        "⟦– I know,⟧ I said. ⟦– I saw my name.⟧",
        "⟦—I know —⟧I said⟦—. I saw my name.⟧",
        "⟦—No,⟧ I said. I put my ticket away.",
        "⟦—Thanks,⟧ he said. ⟦I can't wear my own.⟧",
        "⟦—Well, I told you my name.⟧",
        "⟦—Please, tell my mother.⟧",
        "⟦—I said no, and I meant it.⟧",
        "⟦- I know,⟧ I said.\n\n⟦- You took my key.⟧\n\nI had.",
        "I packed:\n\n- my boots\n- my map",
        "I reached for the rail—\n\n—and my hand closed on air.",
        pytest.param(f"I ran.\n\n{'―' * 130}\n\nI hid.", id="a long rule"),
        "⟦—I’m fine,⟧ I lie.",
        "⟦—I know.⟧ I looked at my shoes. ⟦—I’m sorry.⟧",
    ],
)
def test_dialogue_led_by_a_dash(check, marked):
    check(marked)


def test_a_long_tale_is_flagged_once_at_its_start():
    part = "“I walked to my farm and I fed my hens. " + "The road was long. " * 30
    text = "I sat down.\n\n" + "\n\n".join([part] * 8) + "”\n\nI stood up."
    [flag] = lay_out(text).flags
    assert flag.title == "A tale in quotation marks"
    assert text[flag.start : flag.end].startswith("“I walked")
    assert flag.end - flag.start <= 60
