"""What the text says: its layout, who is mentioned in its narration, and their verbs."""
