"""English forms: pronouns, possessives, verbs, contractions and capitals."""
