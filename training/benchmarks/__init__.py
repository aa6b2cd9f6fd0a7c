"""The benchmarks behind the docs' figures."""
