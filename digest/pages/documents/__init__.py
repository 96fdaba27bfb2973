"""Files to summarize."""
