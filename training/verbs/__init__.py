"""The network that finds present-tense verbs sharing the narrator's subject."""
