"""Fits the blend that says which mentions are the viewpoint character."""
