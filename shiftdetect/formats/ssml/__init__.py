"""SSML as a file format, and each engine's dialect of it."""
