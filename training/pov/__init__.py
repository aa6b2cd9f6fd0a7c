"""Benchmarks of the rewrite as a whole."""
