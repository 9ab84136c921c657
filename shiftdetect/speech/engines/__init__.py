"""The speech engines, behind the interface in base.py."""
