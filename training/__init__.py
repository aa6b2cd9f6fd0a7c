"""Corpus readers, trainers and benchmarks. Nothing in the product imports this package."""
