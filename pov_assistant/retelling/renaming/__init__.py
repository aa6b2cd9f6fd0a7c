"""Gives a character another name or other pronouns, through the whole book."""
