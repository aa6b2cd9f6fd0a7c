"""spaCy's parse of the narration."""
