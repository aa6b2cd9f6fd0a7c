"""What the pages remember, in one SQLite file."""
