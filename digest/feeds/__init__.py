"""Feeds and subscription lists: from bytes to entries, and what to make of them."""
