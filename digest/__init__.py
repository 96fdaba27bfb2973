"""Digest turns the feeds you follow into one short, ranked mail a day."""

__version__ = "1.0.0"
