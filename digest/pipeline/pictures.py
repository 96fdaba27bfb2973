"""Downloading the pictures for a book, since an e-reader loads nothing from the web."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO

from digest.model.errors import FetchFailed
from digest.model.limits import BOOK_PICTURES, BOOK_PICTURES_MEGABYTES, BOOK_PICTURES_SECONDS
from digest.runtime.context import Context

log = logging.getLogger(__name__)


def download(context: Context, addresses: Sequence[str]) -> dict[str, bytes]:
    """The first ones that can be had within the limits of number, size and time."""
    from digest.fetch import requests
    from digest.fetch.client import Client
    from digest.fetch.robots import Robots

    found: dict[str, bytes] = {}

    async def one(robots: Robots, address: str) -> None:
        try:
            await robots.get(requests.for_picture(address, file := BytesIO()))
            found[address] = file.getvalue()
        except FetchFailed as error:
            log.info("A picture is left out of the book: %s", error)

    async def all_of_them() -> None:
        async with Client(context.settings.fetch, context.settings.origins, context.clock) as client:
            robots = Robots(client)
            with suppress(TimeoutError):
                async with asyncio.timeout(BOOK_PICTURES_SECONDS):
                    await asyncio.gather(*(one(robots, each) for each in addresses[:BOOK_PICTURES]))

    asyncio.run(all_of_them())
    room = BOOK_PICTURES_MEGABYTES * 1_000_000
    return {
        each: found[each] for each in addresses if each in found and (room := room - len(found[each])) >= 0
    }
