"""Word lists, apart from the logic. They are model-written, in lower case and without accents."""
