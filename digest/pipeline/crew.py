"""The shared, bounded resources with which feeds are polled and articles read."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from digest.fetch.client import PER_HOST, Client
from digest.pipeline.account import Account
from digest.pipeline.context import Context
from digest.pipeline.pool import Pool
from digest.pipeline.writer import Writer

IN_FLIGHT = 48
"""How many feeds, and how many pages, may be in memory at once."""


@dataclass(frozen=True, slots=True)
class Crew:
    context: Context
    client: Client
    pool: Pool
    writer: Writer
    account: Account


class Turns:
    """Admits a few tasks for each host, and a bounded number in all, so that a slow host starves no other."""

    def __init__(self) -> None:
        self._all = asyncio.Semaphore(IN_FLIGHT)
        self._hosts: dict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(PER_HOST))

    @asynccontextmanager
    async def at(self, host: str) -> AsyncIterator[None]:
        async with self._hosts[host], self._all:
            yield
