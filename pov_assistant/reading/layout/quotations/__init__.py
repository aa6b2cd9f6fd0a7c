"""Finds speech, thoughts and titles inside paragraphs of prose."""
