"""Which words stand for each mention: the candidates, the constraints and the selectors."""
