import pytest

pytestmark = pytest.mark.models

OWN_VERB = [
    ("I text him twice.", "Mara texts him twice."),
    ("I google the address.", "Mara googles the address."),
    ("I elbow past the porter.", "Mara elbows past the porter."),
    ("I double-check the lock.", "Mara double-checks the lock."),
    ("I half expect a fight.", "Mara half expects a fight."),
    ("I kind of like the smell.", "Mara kind of likes the smell."),
    ("I no longer care.", "Mara no longer cares."),
    ("I slowly and carefully lift it.", "Mara slowly and carefully lifts it."),
    ("I can't help but laugh.", "Mara can't help but laugh."),
    ("My uncle and my father are in.", "Mara's uncle and her father are in."),
    ("I sort the mail.", "Mara sorts the mail."),
    ("I still my hands.", "Mara stills her hands."),
    ("I still want it.", "Mara still wants it."),
    ("I back away slowly.", "Mara backs away slowly."),
    ("I down the whisky.", "Mara downs the whisky."),
    ("I near the door.", "Mara nears the door."),
    ("I long for rain.", "Mara longs for rain."),
    ("I reply at once.", "Mara replies at once."),
    ("I proofread the page.", "Mara proofreads the page."),
    ("I quiz the boy.", "Mara quizzes the boy."),
    ("I go, and I echo him.", "Mara goes, and she echoes him."),
    ("I, too, want out.", "Mara, too, wants out."),
    ("I, for one, don't care.", "Mara, for one, doesn't care."),
    ("I myself have doubts.", "Mara herself has doubts."),
    ("I will my legs to move.", "Mara wills her legs to move."),
    ("I will go.", "Mara will go."),
    ("I need not answer.", "Mara need not answer."),
    ("I need a drink.", "Mara needs a drink."),
    ("I can't and won't.", "Mara can't and won't."),
    ("I haven’t a clue.", "Mara hasn’t a clue."),
    ("I *do* care.", "Mara *does* care."),
    ("I HATE THIS PLACE.", "MARA HATES THIS PLACE."),
    ("What I have I keep.", "What Mara has she keeps."),
    ("The truth is I like him.", "The truth is Mara likes him."),
    ("All I do is wait.", "All Mara does is wait."),
    ("Tom runs faster than I do.", "Tom runs faster than Mara does."),
    ("Tom is as tired as I am.", "Tom is as tired as Mara is."),
    ("He looks at Tom and I laugh.", "He looks at Tom and Mara laughs."),
    ("One more step and I fall.", "One more step and Mara falls."),
    ("The door opens and I jump.", "The door opens and Mara jumps."),
    ("Neither Tom nor I know the way.", "Neither Tom nor Mara knows the way."),
    ("My brother and I have sold it.", "Her brother and Mara have sold it."),
    ("By now my brother and I have sold it.", "By now her brother and Mara have sold it."),
    ("Then Mom, Dad, and I drive home.", "Then Mom, Dad, and Mara drive home."),
    ("After lunch, Tom and I walk back.", "After lunch, Tom and Mara walk back."),
    ("I sure as hell don't trust him.", "Mara sure as hell doesn't trust him."),
    ("I low-key want to die.", "Mara low-key wants to die."),
    ("I more than like him.", "Mara more than likes him."),
    ("I DM him.", "Mara DMs him."),
    ("I better go.", "Mara better go."),
    ("I. Am. Done.", "Mara. Is. Done."),
    (
        "By the time Leo and I get there, it is over.",
        "By the time Leo and Mara get there, it is over.",
    ),
]
INVERTED = [
    ("Why the hell am I still here?", "Why the hell is Mara still here?"),
    ("Have I lost it?", "Has Mara lost it?"),
    ("What do I know?", "What does Mara know?"),
    ("Which door do I take?", "Which door does Mara take?"),
    ("Don't I get a say?", "Doesn't Mara get a say?"),
    ("Never have I been so cold.", "Never has Mara been so cold."),
    (
        "Tom has not slept, but then, neither have I.",
        "Tom has not slept, but then, neither has Mara.",
    ),
    ("Should I stay and wait?", "Should Mara stay and wait?"),
    ("Why did I say it?", "Why did Mara say it?"),
    ("Do I stay or go?", "Does Mara stay or go?"),
    ("Who am I kidding?", "Who is Mara kidding?"),
    ("How many times do I have to ask?", "How many times does Mara have to ask?"),
    ("Not only do I cook, I clean.", "Not only does Mara cook, she cleans."),
    ("I've won, haven't I?", "Mara has won, hasn't she?"),
    ('"No," say I.', '"No," says Mara.'),
]
SHARED = [
    ("I nod, smile, and back out.", "Mara nods, smiles, and backs out."),
    ("I get up, stretch and yawn.", "Mara gets up, stretches and yawns."),
    ("I buy milk, bread and butter.", "Mara buys milk, bread and butter."),
    ("I arrive with no coat and no excuse.", "Mara arrives with no coat and no excuse."),
    (
        "I open the tap and water floods the floor.",
        "Mara opens the tap and water floods the floor.",
    ),
    ("I fill the can and water the roses.", "Mara fills the can and waters the roses."),
    ("I hear the dogs bark and whine.", "Mara hears the dogs bark and whine."),
    ("I want to go home, eat, and sleep.", "Mara wants to go home, eat, and sleep."),
    ("I've been here and know the way.", "Mara has been here and knows the way."),
    ("I stay, because I don't mind, and wait.", "Mara stays, because she doesn't mind, and waits."),
    ("I have to stop and think.", "Mara has to stop and think."),
    ("I try to smile but fail.", "Mara tries to smile but fails."),
    ("I will go home and sleep.", "Mara will go home and sleep."),
    ("I'll then either walk or take the bus.", "Mara will then either walk or take the bus."),
    ('"Yes," I will say, and kneel down.', '"Yes," Mara will say, and kneel down.'),
    ("I can swim but don't.", "Mara can swim but doesn't."),
    ("I knock and am let in.", "Mara knocks and is let in."),
    ("I'm cold and want my bed.", "Mara's cold and wants her bed."),
    ("I was, and am, a coward.", "Mara was, and is, a coward."),
    (
        "I lower my eyes, glide past him and go out.",
        "Mara lowers her eyes, glides past him and goes out.",
    ),
    ("I wait—and wait.", "Mara waits—and waits."),
    (
        "I turn the key, then quietly close the door.",
        "Mara turns the key, then quietly closes the door.",
    ),
    (
        "He wanted to keep it, I think, and show it off.",
        "He wanted to keep it, Mara thinks, and show it off.",
    ),
    (
        "I grab my keys. Check the stove. Lock the door.",
        "Mara grabs her keys. Checks the stove. Locks the door.",
    ),
    ("I go in. Don't ask why.", "Mara goes in. Don't ask why."),
    ("I went to open the gate and look out.", "Mara went to open the gate and look out."),
    ("I do try and stand up.", "Mara does try and stand up."),
    ("I shrug, but the others laugh and clap.", "Mara shrugs, but the others laugh and clap."),
    (
        "I see him coming and duck behind a pillar.",
        "Mara sees him coming and ducks behind a pillar.",
    ),
    ("I hear the lock click and freeze.", "Mara hears the lock click and freezes."),
    (
        "I turn to leave and walk straight into him.",
        "Mara turns to leave and walks straight into him.",
    ),
    ("I try not to stare and fail miserably.", "Mara tries not to stare and fails miserably."),
    ("I try not to cry and ruin it.", "Mara tries not to cry and ruin it."),
    ("I pretend not to notice and keep reading.", "Mara pretends not to notice and keeps reading."),
    ("I pretend I don't hear and turn away.", "Mara pretends she doesn't hear and turns away."),
    (
        "I watch the lights pass and hold my breath.",
        "Mara watches the lights pass and holds her breath.",
    ),
    ("I watch the old man sit down and sigh.", "Mara watches the old man sit down and sigh."),
    (
        "I stop to watch the otters dive and surface.",
        "Mara stops to watch the otters dive and surface.",
    ),
    (
        "I wait until the guards leave and then slip in.",
        "Mara waits until the guards leave and then slips in.",
    ),
    (
        "I look out, watch two kids chase a dog, and tell him.",
        "Mara looks out, watches two kids chase a dog, and tells him.",
    ),
    ("I need coffee, aspirin, and sleep.", "Mara needs coffee, aspirin, and sleep."),
    (
        "I do what I always do: smile and change the subject.",
        "Mara does what she always does: smile and change the subject.",
    ),
    ("I want—no, need—to see him.", "Mara wants—no, needs—to see him."),
    ("I don't—can't—answer.", "Mara doesn't—can't—answer."),
    ("I should get up, but instead roll over.", "Mara should get up, but instead rolls over."),
    (
        "I say it, like it doesn't matter, and reach for the comb.",
        "Mara says it, like it doesn't matter, and reaches for the comb.",
    ),
]
FRAGMENTS = [
    ("I blink. Swallow. Try again.", "Mara blinks. Swallows. Tries again."),
    ("I shove the door open. Step inside.", "Mara shoves the door open. Steps inside."),
    (
        "I take a step. Then another. Reach for the knob.",
        "Mara takes a step. Then another. Reaches for the knob.",
    ),
    (
        "I read it again. Delete it. Put the phone down.",
        "Mara reads it again. Deletes it. Puts the phone down.",
    ),
    ("I don't move. Don't breathe.", "Mara doesn't move. Doesn't breathe."),
    ("I want him. Have wanted him for years.", "Mara wants him. Has wanted him for years."),
    ("I frown. Wait. Is that him?", "Mara frowns. Wait. Is that him?"),
    ("I open the box. Paper. Dust.", "Mara opens the box. Paper. Dust."),
    ("I look at him. Smile lines.", "Mara looks at him. Smile lines."),
    (
        "I shut my eyes. Breathe. It was a dream, and it was over.",
        "Mara shut her eyes. Breathe. It was a dream, and it was over.",
    ),
]
SUBJUNCTIVE = [
    ("Dad insists I look fine.", "Dad insists Mara looks fine."),
    ("He insists that I go first.", "He insists that Mara go first."),
    ("Tom suggested I take the train.", "Tom suggested Mara take the train."),
    ("It is vital that I stay.", "It is vital that Mara stay."),
    ("He insists that I am wrong.", "He insists that Mara is wrong."),
    ("Were I rich, the roof would not leak.", "Were Mara rich, the roof would not leak."),
    ("He hushed the dog, lest I wake.", "He hushed the dog, lest Mara wake."),
]
TENSE = [
    ("I don't remember where I put my keys.", "Mara doesn't remember where she put her keys."),
    ("I can't believe I let him drive.", "Mara can't believe she let him drive."),
    ("I'm glad I quit.", "Mara's glad she quit."),
    ("I still have the book I read that summer.", "Mara still has the book she read that summer."),
    ("It is the dress I wore when I let him go.", "It is the dress Mara wore when she let him go."),
    ("I make sure I shut the gate.", "Mara makes sure she shuts the gate."),
    ("The moment I hit the water, it stops.", "The moment Mara hits the water, it stops."),
    ("I think I hit my head when I fell.", "Mara thinks she hit her head when she fell."),
    ("The scar is from the time I cut myself.", "The scar is from the time Mara cut herself."),
    ("I re-read it and sigh.", "Mara re-reads it and sighs."),
    ("The bell rang. I put the book down.", "The bell rang. Mara put the book down."),
    ("The bell rings. I put the book down.", "The bell rings. Mara puts the book down."),
    ("I shut the door and lean on it.", "Mara shuts the door and leans on it."),
    ("I shut the door and leaned on it.", "Mara shut the door and leaned on it."),
    ("I cross the yard and shut the gate.", "Mara crosses the yard and shuts the gate."),
    ("I crossed the yard and shut the gate.", "Mara crossed the yard and shut the gate."),
    ("It is noon. I lay the table.", "It is noon. Mara lays the table."),
    ("It was noon. I lay in the grass.", "It was noon. Mara lay in the grass."),
    ("It stings. Yesterday I cut my thumb.", "It stings. Yesterday Mara cut her thumb."),
    (
        "It is dark. I found the key and I saw the light.",
        "It is dark. Mara found the key and she saw the light.",
    ),
    ("It aches. It has since I hit the post.", "It aches. It has since Mara hit the post."),
    ("It is dry. I cut it last March.", "It is dry. Mara cut it last March."),
    ("It was late. I put it where it belongs.", "It was late. Mara put it where it belongs."),
    ('Tom waits.\n\n"Well?"\n\nI let him in.', 'Tom waits.\n\n"Well?"\n\nMara lets him in.'),
    ("It is late. I read the note he left.", "It is late. Mara reads the note he left."),
]


@pytest.mark.parametrize(
    ("text", "expected"), OWN_VERB + INVERTED + SHARED + FRAGMENTS + SUBJUNCTIVE + TENSE
)
def test_verbs_agree(retell, text, expected):
    assert retell(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I ran and was glad I was fit.", "Rowan ran and was glad they were fit."),
        ("I say I have it and don't care.", "Rowan says they have it and don't care."),
        ("I wasn't sure, was I?", "Rowan wasn't sure, were they?"),
        ("I think I'm next, aren't I?", "Rowan thinks they're next, aren't they?"),
        ("I know I've hurt myself.", "Rowan knows they've hurt themself."),
    ],
)
def test_singular_they(retell, text, expected):
    assert retell(text, "Rowan", "they") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("You stand, stretch and go.", "Mara stands, stretches and goes."),
        ("The smell makes you gag.", "The smell makes Mara gag."),
        ("You wait. Tom watches you eat.", "Mara waits. Tom watches her eat."),
        ("You wait. Tom sees you are tired.", "Mara waits. Tom sees she is tired."),
        ("You wait. He tells you you're wrong.", "Mara waits. He tells her she's wrong."),
        ("You wait. The men behind you are loud.", "Mara waits. The men behind her are loud."),
        ("You wait. He wants you to stay.", "Mara waits. He wants her to stay."),
        ("You wait. It leaves you cold.", "Mara waits. It leaves her cold."),
        ("Before you leave, you lock up.", "Before Mara leaves, she locks up."),
        ("You wish you were home.", "Mara wishes she were home."),
        ("If you were braver, you would go.", "If Mara were braver, she would go."),
        ("Were you ever happy?", "Was Mara ever happy?"),
        ("Aren't you cold?", "Isn't Mara cold?"),
        ("You and Tom walk home.", "Mara and Tom walk home."),
        ("Tom and you are late.", "Tom and Mara are late."),
        ("The two of you sit down.", "The two of them sit down."),
        ("You both laugh at yourselves.", "They both laugh at themselves."),
        ("You were both late.", "They were both late."),
        ("You were cold and were not alone.", "Mara was cold and was not alone."),
        ("You know what you are or are not.", "Mara knows what she is or is not."),
        ("You say thank you and go.", "Mara says thank you and goes."),
        ("You tell yourself it is yours.", "Mara tells herself it is hers."),
        ("The man you love is gone.", "The man Mara loves is gone."),
        ("You nod. Tom hands you a cup.", "Mara nods. Tom hands her a cup."),
        ("You nod. Tom gives you time.", "Mara nods. Tom gives her time."),
        (
            "You nod. What surprises you is the quiet.",
            "Mara nods. What surprises her is the quiet.",
        ),
        (
            "You nod. It takes you three tries to start.",
            "Mara nods. It takes her three tries to start.",
        ),
        ("You nod. People like you don't win.", "Mara nods. People like her don't win."),
        ("You nod. It is you he wants.", "Mara nods. It is her he wants."),
    ],
)
def test_second_person(retell, text, expected):
    assert retell(text, person=2) == expected
