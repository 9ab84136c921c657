"""Lexicons: how they are stored, and what a word costs in each of their languages."""
