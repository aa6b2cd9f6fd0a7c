"""The ranker: learning from third-person prose where writers name a character."""
