"""The version of Digest."""

VERSION = "3.0.0"
