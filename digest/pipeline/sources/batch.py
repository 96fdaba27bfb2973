"""What a source is given, and what it yields."""

from collections.abc import AsyncGenerator, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Protocol, TypeVar, TypeVarTuple

from digest.fetch.client import Client
from digest.model.entry import Fingerprinted
from digest.model.feed_state import FeedState
from digest.settings import Feed

Ts = TypeVarTuple("Ts")
T = TypeVar("T")


class Workers(Protocol):
    async def run(self, seconds: float, job: Callable[[*Ts], T], *args: *Ts) -> T: ...


@dataclass(frozen=True, slots=True)
class SourceTools:
    """Untrusted bytes are parsed by `workers`."""

    client: Client
    workers: Workers
    now: datetime
    timeout: timedelta


@dataclass(frozen=True, slots=True)
class Batch:
    """Entries, and the state from which their source goes on. The two are saved in one transaction.

    `partial` tells that the source holds more than it has yielded so far. After `afresh`, old entries are
    backlog, as at a first poll. With `backlog`, all are. `taps` are the subjects of taps by mail.
    """

    state: FeedState
    entries: Sequence[Fingerprinted] = ()
    partial: bool = False
    afresh: bool = False
    backlog: bool = False
    taps: Mapping[int, str] = field(default_factory=dict)


Source = Callable[[Feed, FeedState, SourceTools], AsyncGenerator[Batch, None]]
"""Yields at least one batch, or raises FetchFailed or Unreadable. Each is saved before the next is asked for.

An entry may be yielded again and again, so a source need remember nothing. What it wants to remember, it
keeps in the state's `bookmark`.
"""
