"""The encoder's pass over the text, and the windows into which the text is cut for it."""
