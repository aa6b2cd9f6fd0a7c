"""Given names, for where the reader has not read the text or is unsure of a name's gender.

They are from the United States Census Bureau's lists of 1990, which are in the public domain: the
names that at least one woman in 50,000 or one man in 25,000 bore, and that one sex bore nine times
as often as the other.
"""

from importlib.resources import files

FEMALE_NAMES, MALE_NAMES = (
    frozenset(
        files("pov_assistant.lexicon").joinpath(f"{sex}_names.txt").read_text("ascii").split()
    )
    for sex in ("female", "male")
)
