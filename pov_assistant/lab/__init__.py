"""A labelling project: its labels, the names found, and the suggestions of the recognizer."""
