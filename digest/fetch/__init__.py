"""HTTP requests for feeds and pages: bounded, guarded and polite."""
