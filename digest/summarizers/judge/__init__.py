"""How well each sentence would serve in a summary: measure its signs, weigh them, and choose."""
