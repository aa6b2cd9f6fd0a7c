import pytest

from pov_assistant.reading.layout import lay_out


@pytest.mark.parametrize("joint", ["\n\n", "\n"])
@pytest.mark.parametrize(
    "letter",
    [
        "Dear Owen,|I sold my boat.|I am sorry.|Yours,|Frances",
        "Dear Mr. Hale:|I sold my boat.|Yours sincerely,|F. J. Orr",
        "My dearest Owen,|I sold my boat.|All my love,|Mum xx|P.S. I kept my oars.",
        "Dear Owen|I sold my boat.|Love, Frances",
        "Owen,|I sold my boat.|—F",
        "Owen—|I sold my boat.|Frances",
        "Sweetheart,|I sold my boat for you.|Dad",
        "To my son,|I sold my boat.|With all I have,|Dad",
        "Dear Sir,|We regret it.|Sincerely,|Dr. Alan Reed|Dean of Admissions",
        "I sold my boat.|I am sorry.|Love,|Dad",
        "I sold my boat.|—Ann",
        "Hi Owen,|I sold my boat.|Best,|Fran",
        "Dear Owen, I sold my boat.|I am sorry.|Your loving sister,|Frances",
        "Dear Owen, I sold my boat. Love, Frances.",
        "*Dear Owen,*|*I sold my boat.*|*Frances*",
        "To whom it may concern:|I sold my boat.|Regards,|F. Orr",
        "From: Frances|To: Owen|Subject: my boat|I sold it.|Cheers,|Fran",
        "Dear Owen,|I sold my boat.|I put the paper in the drawer.|Yours,|Frances",
    ],
)
def test_a_signed_letter_is_left_and_flagged_once(check, letter, joint):
    marked = f"I opened the envelope.|⟦{letter}⟧|I sat down.|I wept.".replace("|", joint)
    assert [flag.title for flag in check(marked).flags] == ["A letter"]


@pytest.mark.parametrize(
    "marked",
    [
        "I opened it.|⟦Dear Owen,|I sold my boat.⟧|I sat down.|I wept.",
        "I opened it.|⟦Dear Owen,|I sold my boat.|I hope you understand.⟧|I sat down.",
        "I opened it.|⟦Dear Owen,|I sold my boat.|I needed to.⟧|I folded the letter.|I wept.",
        "I opened it.|⟦Dear Owen,|I sold my boat.⟧|I sat down.|⟦“Are you ill?”⟧ Bea asked me.",
        "You open it.|⟦Dear Owen,|I sold my boat.|I needed to.⟧|You sit down.|You weep.",
        "⟦Dear Owen,|I sold my boat.⟧|I put down my pen.",
        "I opened her diary.|⟦March 3|I hate my life.|I do.|March 4|I love it.⟧|I shut the diary.",
        "I opened her journal.|⟦3 May 1941.—I saw my first plane.⟧|I sat down.",
        "The note read:|⟦I took my boat.⟧|I sat down.",
        "I found a pen.|⟦Dear Diary,|I hate my life.⟧|I could think of no more.",
    ],
)
def test_an_unsigned_letter_or_entry_does_not_swallow_the_story(check, marked):
    [flag] = check(marked.replace("|", "\n\n")).flags
    assert "Nothing marks its end" in flag.reason


@pytest.mark.parametrize(
    "marked",
    [
        "⟦March 3⟧|I began my diary.|⟦March 4⟧|I kept my diary.|⟦March 5⟧|I lost my pen.",
        "Dear Diary,|I hate my life.|I do.|Dear Diary,|I love my life.",
        "⟦Chapter 1⟧|Dear Diary,|I hate my life.|⟦Chapter 2⟧|Dear Diary,|I love my life.",
        "⟦Chapter 1|March 3⟧|I began my diary.|⟦March 4⟧|I slept.|⟦March 5⟧|I lost my pen.",
        "I found a pen.|⟦—Write,⟧ she said.|⟦—Never.⟧|I put it down.",
        "I found a pen.|⟦—Write,⟧ I said. ⟦—Now.⟧|I put it down.",
        "I left home.|⟦June 5, 1999⟧|I reached the coast.",
        "Dear Owen,|" + "I will tell you how I lost my boat.|" * 40 + "I am done.",
        "Dear Owen,|I will tell you how I lost my boat.|Yours,|Frances",
    ],
)
def test_a_story_told_as_a_diary_or_a_letter_is_narration(check, marked):
    check(marked.replace("|", "\n\n"))


@pytest.mark.parametrize("joint", ["\n\n", "\n"])
@pytest.mark.parametrize(
    "marked",
    [
        "I sat down.|⟦Jess: where are you|Me: in my room⟧|I lay back.",
        "I sat down.|⟦**Jess:** I’m here.|**Me:** I’m not.⟧|I lay back.",
        "I sat down.|⟦[9:14 PM] Jess: I’m here|[9:15 PM] Aunt Bea: so am I⟧|I lay back.",
        "I sat down.|⟦Jess (9:14): I’m here|Unknown number: so am I⟧|I lay back.",
        "I sat down.|⟦xx_wolf: i won|moth99: my turn⟧|I lay back.",
        "I sat down.|⟦Jess 💜: I’m here.⟧|I groaned.|⟦Me: I’m not.⟧|I lay back.",
        "My phone buzzed.|⟦Jess:|I’m outside.⟧|I got up.",
        "I sat down.|⟦**Jess**|I’m outside.|**Me**|I’m not.|**Jess**|Let me in.⟧|I got up.",
        "My phone buzzed.|⟦Jess: I’m outside.⟧|I got up.",
        "I sat down.|⟦Mom: I need my car.⟧|I got up.",
        "I sat down.|⟦DETECTIVE: I ask again.|MR. ORR: I was in my bed.⟧|I stopped the tape.",
    ],
)
def test_messages_stay_with_their_labels(check, marked, joint):
    layout = check(marked.replace("|", joint))
    assert {block.kind for block in layout.blocks} == {"prose", "message"}


def test_a_note_can_be_signed_at_the_end_of_its_line(check):
    layout = check("I unfold the note.\n\n⟦Meet me at nine. I can explain. —J⟧\n\nI sit down.")
    assert [flag.title for flag in layout.flags] == ["A letter"]


def test_a_run_of_block_quotes_is_flagged_once():
    layout = lay_out("It said:\n\n> I went.\n\n> I saw.\n\nI sat down.")
    assert [flag.title for flag in layout.flags] == ["A block quote"]
