"""The passes that retell a story in the first or the second person."""
