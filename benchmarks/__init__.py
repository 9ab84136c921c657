"""Measures shiftdetect beside its peers, and fits its weights."""
