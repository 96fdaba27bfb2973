"""Errors for people: each message says what happened, where, and what to do."""


class DigestError(Exception):
    """Something that the user must act on."""


class UsageError(DigestError, ValueError):
    """A wrong argument, config or input file."""


class MissingExtra(UsageError):
    """An optional dependency is not installed."""

    def __str__(self) -> str:
        feature, extra = self.args
        return f'{feature} needs the "{extra}" extra. In the Digest checkout, run: pip install ".[{extra}]"'


class NotFound(UsageError):
    """The archive holds no such article or digest."""


class Unreadable(DigestError):
    """A feed, page or document holds nothing that we can use."""
