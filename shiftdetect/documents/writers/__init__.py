"""Turns passages into the smallest edits to a file's source that mark them."""
