import pytest

pytestmark = pytest.mark.models


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Mara", "I'm cold, and I'm wet.", "Mara's cold, and she's wet."),
        ("Iris", "I’m cold.", "Iris is cold."),
        ("the nurse", "I'm cold. My feet hurt.", "The nurse is cold. Her feet hurt."),
        ("Mara", "I've slept, and I've eaten.", "Mara has slept, and she's eaten."),
        ("Mara", "I know I've no choice.", "Mara knows she has no choice."),
        ("Mara", "I'd rather walk.", "Mara would rather walk."),
        ("Mara", "I'd better go.", "Mara had better go."),
        ("Mara", "I'd never have guessed.", "Mara would never have guessed."),
        ("Mara", "I'd had enough.", "Mara had had enough."),
        ("Mara", "I'd no idea.", "Mara had no idea."),
        ("Mara", "I'd come a long way.", "Mara had come a long way."),
        ("Mara", "Every day I'd run to the pier.", "Every day Mara would run to the pier."),
        ("Mara", "I'd always, always hated it.", "Mara had always, always hated it."),
        ("Mara", "He lies. I'd put money on it.", "He lies. Mara would put money on it."),
        ("Mara", "I'd like tea.", "Mara would like tea."),
        ("Mara", "I'd've gone.", "Mara would've gone."),
        ("Mara", "I'll go, and I'll stay.", "Mara will go, and she'll stay."),
        ("Mara", "Tom and I'll go.", "Tom and Mara will go."),
        ("Mara", "Tom and I've been there.", "Tom and Mara have been there."),
        ("Mara", "We've won and we're glad.", "They've won and they're glad."),
        ("Mara", "I know *I*'m right.", "Mara knows *she*'s right."),
        ("Mara", "“Go,” he said, and took my arm.", "“Go,” he said, and took Mara’s arm."),
    ],
)
def test_contractions_and_possessives(retell, name, text, expected):
    assert retell(text, name) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('I sat. "Why?" I asked.', 'Mara sat. "Why?" she asked.'),
        ('I sat. "Stop!" I grabbed his arm.', 'Mara sat. "Stop!" She grabbed his arm.'),
        ('I sat. "Why?" I said nothing more.', 'Mara sat. "Why?" She said nothing more.'),
        ('I sat. "Wait—" I began.', 'Mara sat. "Wait—" she began.'),
        ('I sat. "Wait—" I stood up.', 'Mara sat. "Wait—" She stood up.'),
        ('I sat. "Fine." I said it twice.', 'Mara sat. "Fine." She said it twice.'),
        ('I sat. "Who?" I wanted to know.', 'Mara sat. "Who?" she wanted to know.'),
        ("I sat. Was it over? I wondered.", "Mara sat. Was it over? she wondered."),
        ("I sat. (I was tired.) I slept.", "Mara sat. (She was tired.) She slept."),
        ("I sat (I was tired) and slept.", "Mara sat (she was tired) and slept."),
        ("I sat... I think.", "Mara sat... she thinks."),
        ("I sat. *Why me?* I stood.", "Mara sat. *Why me?* She stood."),
        ("I met Mr. Hale. I liked him.", "Mara met Mr. Hale. She liked him."),
        ("I got an A. I was proud.", "Mara got an A. She was proud."),
        ("I had a plan:\n\n- I would run.", "Mara had a plan:\n\n- She would run."),
        ("I woke at 6 a.m. I had not slept well.", "Mara woke at 6 a.m. She had not slept well."),
        ("I left Washington, D.C. I was nine.", "Mara left Washington, D.C. She was nine."),
        ("i sat. i slept.", "Mara sat. she slept."),
    ],
)
def test_capitals(retell, text, expected):
    assert retell(text) == expected
