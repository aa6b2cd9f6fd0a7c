"""Training and evaluating the three selectors of Chen and Bunescu (2022)."""
