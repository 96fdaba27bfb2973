"""The floor for a first poll: feedparser and trafilatura with their defaults, on every core, into SQLite.

    python plain.py DATABASE FEED...

It only extracts. It neither summarizes nor indexes.
"""

import asyncio
import io
import sqlite3
import sys
from concurrent.futures import ProcessPoolExecutor

import aiohttp
import feedparser
import trafilatura


def links_in(feed: bytes) -> list[str]:
    return [entry.link for entry in feedparser.parse(io.BytesIO(feed)).entries]


async def texts(feeds: list[str], pool: ProcessPoolExecutor) -> list[str | None]:
    async def through(step, url):
        async with session.get(url) as answer:
            body = await answer.read()
        return await asyncio.wrap_future(pool.submit(step, body))

    connector = aiohttp.TCPConnector(limit=64, limit_per_host=4)
    async with aiohttp.ClientSession(connector=connector, timeout=aiohttp.ClientTimeout()) as session:
        listed = await asyncio.gather(*(through(links_in, feed) for feed in feeds))
        return await asyncio.gather(
            *(through(trafilatura.extract, link) for links in listed for link in links)
        )


if __name__ == "__main__":
    with ProcessPoolExecutor() as workers, sqlite3.connect(sys.argv[1]) as database:
        database.execute("CREATE TABLE articles (text)")
        database.executemany(
            "INSERT INTO articles VALUES (?)", zip(asyncio.run(texts(sys.argv[2:], workers)))
        )
