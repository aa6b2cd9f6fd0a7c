from pov_assistant.runtime import silent
from pov_assistant.web.bridge import Upload
from pov_assistant.web.story.sources import LastOpened


def test_an_inspected_file_is_read_once_and_then_forgotten():
    last = LastOpened()
    opened = last.open(Upload("a.txt", b"I ran."), silent)
    assert last.take(Upload("a.txt", b"I ran."), silent) is opened
    assert last.take(Upload("a.txt", b"I ran."), silent) is not opened


def test_a_revised_file_of_the_same_name_is_read_anew():
    last = LastOpened()
    last.open(Upload("a.txt", b"I ran."), silent)
    manuscript, layout = last.take(Upload("a.txt", b"I sat.\n\nI hid."), silent)
    assert (manuscript.text, len(layout.blocks)) == ("I sat.\n\nI hid.", 2)
