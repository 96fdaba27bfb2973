"""What a text is about, in a few names and noun phrases."""
