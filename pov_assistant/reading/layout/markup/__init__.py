"""Finds the markup in paragraphs, and the words that a reader sees without it."""
