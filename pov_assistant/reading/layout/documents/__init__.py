"""Finds the letters, diary entries and messages that are set into a story."""
