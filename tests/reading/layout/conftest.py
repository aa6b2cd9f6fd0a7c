import re

import pytest

from pov_assistant.reading.layout import lay_out


@pytest.fixture
def check():
    """Asserts that exactly the words between ⟦ and ⟧ are found not to be narration."""

    def check(marked):
        text = re.sub("[⟦⟧]", "", marked)
        layout = lay_out(text)
        kept = [b for b in layout.blocks if b.kind != "prose"] + list(layout.quoted)
        shown = text
        for span in sorted(kept, key=lambda span: -span.start):
            shown = f"{shown[: span.start]}⟦{shown[span.start : span.end]}⟧{shown[span.end :]}"
        assert re.sub(r"⟧(\s*)⟦", r"\1", shown) == re.sub(r"⟧(\s*)⟦", r"\1", marked)
        return layout

    return check
