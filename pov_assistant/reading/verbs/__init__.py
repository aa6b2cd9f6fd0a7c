"""The finite verbs of the narration, with their subjects and tenses."""
