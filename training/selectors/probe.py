"""A fingerprint of what the selectors are shown, taken from one fixed question."""

import zlib
from dataclasses import replace

from pov_assistant.reading.layout import lay_out
from pov_assistant.records import Mention, Narrator, Reading, Settings, Slot
from pov_assistant.retelling.cast import CorrectedCast
from pov_assistant.retelling.person.candidates import narrator_options
from pov_assistant.retelling.person.context import Context
from pov_assistant.retelling.person.neural.question import ask

_TEXT = "I met Ruth.\n\nI knew she lied."


def inputs_fingerprint() -> str:
    first = Mention(0, 1, referent="narrator", form="pronoun", case="subject", role="subject")
    mentions = (
        first,
        Mention(6, 10, referent="other", form="name", case="object", role="object", pronouns="she"),
        replace(first, start=13, end=14, block=1, sentence=1),
        replace(first, start=20, end=23, block=1, sentence=1, referent="other", pronouns="she"),
    )
    reading, narrator = Reading(_TEXT, lay_out(_TEXT), mentions, (0, 13)), Narrator("Ada", "she")
    cast = CorrectedCast(reading, Settings(narrator=narrator))
    context = Context(reading, 2, narrator, cast, {0: Slot(0, 1, "Ada", (), "Ada")})
    question = ask(context, narrator_options(context, "'"), 32, 8)
    parts = [(part.text, part.role, part.entity) for part in (*question.left, *question.right)]
    return f"{zlib.crc32(repr((parts, question.candidates, question.features)).encode()):08x}"
