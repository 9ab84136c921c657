"""Fits the segmenter's network: `python -m benchmarks.fit DATA`."""
