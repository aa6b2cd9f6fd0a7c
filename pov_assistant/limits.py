"""How much the assistant takes at once. Each limit lies well above any real book."""

from pov_assistant.errors import InputError

MOST_WORDS = 2_000_000
MOST_CHARACTERS = 20_000_000
LONGEST_TITLE = 200
LARGEST_FILE = 200_000_000
"""In bytes, as are the two below."""
LARGEST_UNPACKED = 300_000_000
"""Everything inside a Word, OpenDocument or EPUB file, pictures included."""
LARGEST_XML = 100_000_000
"""The text and formatting of such a file or a web page. They take ten times that in memory."""
MOST_TAGS = 6_000_000
"""The opening and closing tags of that XML, of which a long novel has half a million."""
MOST_PARTS = 5_000
"""The files inside such a file."""


def check_size(text: str) -> None:
    """Raise `InputError` for a text past the limits."""
    if len(text) > MOST_CHARACTERS:
        raise too_long(f"{MOST_CHARACTERS:,} characters")
    if len(text) > 2 * MOST_WORDS and len(text.split(maxsplit=MOST_WORDS)) > MOST_WORDS:
        raise too_long(f"{MOST_WORDS:,} words")


def too_long(limit: str) -> InputError:
    return InputError(f"The text has more than {limit}: split it and rewrite each part.")
