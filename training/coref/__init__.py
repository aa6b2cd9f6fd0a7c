"""Training and measuring the model that finds the cast."""
