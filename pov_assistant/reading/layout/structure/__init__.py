"""Finds paragraphs, headings, chapters, the title page and the author's own notes."""
