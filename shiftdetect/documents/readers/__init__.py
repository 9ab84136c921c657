"""A module for each format. Its function `read` lays a file out as text."""
