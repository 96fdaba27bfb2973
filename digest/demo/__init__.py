"""Fictional news sites, served on loopback, for trying Digest without a config or a network."""
