"""Turns sound into files and streams: their formats and their tags."""
