"""Training and scoring the few-shot recognizer."""
