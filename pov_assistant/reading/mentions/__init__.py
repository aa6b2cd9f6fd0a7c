"""The words in the narration that stand for people."""
