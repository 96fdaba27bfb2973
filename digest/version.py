"""The version of Digest."""

VERSION = "1.0.0"
