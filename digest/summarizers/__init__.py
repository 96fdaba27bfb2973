"""Summaries and topics. Each method, and whatever it needs, is loaded on first use."""

from digest.summarizers.registry import check, method_names
from digest.summarizers.summary import preload, summarize
from digest.summarizers.text import Text
from digest.summarizers.together import summarize_together

__all__ = ["Text", "check", "method_names", "preload", "summarize", "summarize_together"]
