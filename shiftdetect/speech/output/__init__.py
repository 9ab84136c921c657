"""Turns sound into files and streams: their formats, their tags, and whole books."""
