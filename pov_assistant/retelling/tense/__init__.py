"""The pass that puts the narration in the past or the present tense."""
