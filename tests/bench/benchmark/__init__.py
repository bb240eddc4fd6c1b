"""Runs the benchmark graphs in Pixweld and in its peers. See docs/benchmark.md."""
