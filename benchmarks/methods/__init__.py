"""Experiments behind docs/methods.md and docs/training.md that one `evaluate` command cannot run."""
