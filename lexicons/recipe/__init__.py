"""Rebuilds the bundled lexicon from public packages: `make lexicons`."""
