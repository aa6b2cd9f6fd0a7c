"""Builds the data folder from the corpora's own homes."""
