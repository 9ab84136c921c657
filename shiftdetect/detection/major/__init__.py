"""A text's major language."""
