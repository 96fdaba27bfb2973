"""Summaries and topics. NLTK and NumPy are slow to load, so they wait for the first summary."""

from digest.summarizers.registry import check, method_names
from digest.summarizers.summary import preload, summarize

__all__ = ["check", "method_names", "preload", "summarize"]
