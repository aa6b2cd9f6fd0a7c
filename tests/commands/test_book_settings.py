import json
from pathlib import Path

import pytest

MARA = ["--name", "Mara Quinn", "--pronouns", "she", "--selector", "rules"]


@pytest.mark.models
def test_what_is_set_once_reaches_the_rewrite(command):
    Path("a.txt").write_text("I was a doctor. I called Mom.\n\n* * *\n\nI left.", encoding="utf-8")
    options = ["--kin", "Mom", "her mother", "--everyday-name", "Bug", "--thoughts", "retell"]
    options += ["--bar-description", "the doctor", "--thoroughness", "quick", "--json"]
    report = json.loads(command("rewrite", "a.txt", *MARA, *options).out)
    assert report["text"].endswith("called her mother.\n\n* * *\n\nBug left.")
    assert "The doctor" not in {c["text"] for s in report["slots"] for c in s["candidates"]}
    assert all(flag["risk"] >= 0.5 for flag in report["flags"])


def test_a_relative_with_no_replacement_is_refused(command):
    assert command("rewrite", "novel.txt", *MARA, "--kin", "Mom", " ").refused("no replacement")


@pytest.mark.models
def test_a_chapter_can_keep_its_tense(command):
    Path("a.md").write_text("# One\n\nI wait here.\n\n# Two\n\nI leave.", encoding="utf-8")
    options = ["--to-person", "same", "--to-tense", "past", "--tense", "Two", "same"]
    out = command("rewrite", "a.md", *options, "--selector", "rules").out
    assert out.strip() == "# One\n\nI waited here.\n\n# Two\n\nI leave."
