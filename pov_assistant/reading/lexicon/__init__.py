"""Word lists for finding people. They are model-written, in lower case and without accents."""
