"""From the articles that await a digest to its ranked stories."""
