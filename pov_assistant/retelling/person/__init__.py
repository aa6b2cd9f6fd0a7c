"""The person pass: the candidates for each mention, the constraints and the selectors."""
