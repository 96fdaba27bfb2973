"""The config: its model, and reading and editing its file."""

from digest.settings.model import Edition, Feed, Fetch, Settings, Smtp, Web
from digest.settings.values import Rule

__all__ = ["Edition", "Feed", "Fetch", "Rule", "Settings", "Smtp", "Web"]
