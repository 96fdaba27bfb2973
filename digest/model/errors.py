"""Errors for people: each message says what happened, where, and what to do."""

import logging
import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Literal

FailureKind = Literal["unreachable", "paused", "passing", "lasting", "gone"]


class DigestError(Exception):
    """Something that the user must act on."""


class UsageError(DigestError, ValueError):
    """A wrong argument, config or input file."""


class MissingExtra(UsageError):
    """An optional dependency is not installed."""

    def __str__(self) -> str:
        feature, extra = self.args
        return (
            f'{feature} needs the "{extra}" extra. In the Digest checkout, run: `pip install ".[{extra}]"`.'
        )


class NotFound(UsageError):
    """The archive holds no such article or digest."""


class Unavailable(DigestError):
    """A feed, page or document is not to be had.

    The kind tells whether nobody answered, the site asked us to wait, or the fault may pass, will not, or is
    a 410.
    """

    kind: FailureKind = "lasting"

    @property
    def may_pass(self) -> bool:
        return self.kind in ("unreachable", "paused", "passing")


class Unreadable(Unavailable):
    """It holds nothing that we can use."""


class Outage(DigestError):
    """The database or the worker processes are out of order, which is no feed's or page's fault."""


class EditionFailed(DigestError):
    """One edition's digest could not be made, which has been logged. Its articles go on waiting."""


class FetchFailed(Unavailable):
    """A request brought nothing usable."""

    def __init__(self, cause: str, kind: FailureKind) -> None:
        super().__init__(cause)
        self.kind = kind


class SendFailed(DigestError):
    """A delivery did not arrive. After a `final` failure there is no point in trying again."""

    def __init__(self, cause: str, *, final: bool = False) -> None:
        super().__init__(cause)
        self.final = final


def blame(error: Exception) -> Unavailable:
    """Hold an error, however unforeseen, against the feed or page at hand, unless the fault is ours."""
    if isinstance(error, Outage | UsageError):
        raise error
    if isinstance(error, Unavailable):
        return error
    if not isinstance(error, DigestError):
        logging.getLogger(__name__).error("Reading failed in an unforeseen way.", exc_info=error)
    return Unreadable(f"reading it failed with {cause_of(error)}")


def cause_of(error: BaseException) -> str:
    """Any error in words that can be stored and shown. Those of libraries may quote secret addresses."""
    if isinstance(error, DigestError):
        return str(error)
    words = re.sub(r"\S+://\S+", "…", ascii(str(error))[1:-1])[:200]
    return f"{type(error).__name__}: {words}" if words else type(error).__name__


def did_you_mean(wrong: str, choices: Iterable[str]) -> str:
    """A question that names the nearest choice, or nothing if none is near."""
    nearest = get_close_matches(wrong, list(choices), 1)
    return f'Did you mean "{nearest[0]}"?' if nearest else ""
