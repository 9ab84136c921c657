"""Rebuilds the segmenter's model from public sources: gather, fit, score. See docs/model.md."""
