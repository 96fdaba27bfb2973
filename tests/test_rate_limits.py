"""A site that rations its requests, as Reddit does, and says so in its headers."""

from datetime import timedelta
from email.utils import format_datetime

import pytest
from aiohttp import web

from tests.sites import RSS, rss
from tests.world import links

MINUTE = timedelta(minutes=1)
RESETS = {
    "seconds": lambda now: "60",
    "since 1970": lambda now: str(int((now + MINUTE).timestamp())),
    "date": lambda now: (now + MINUTE).strftime("%Y-%m-%dT%H:%M:%S.000Z"),
}


def rationed(world, count, allowed=1, reset="seconds", broken=()):
    """A site with so many feeds, the first of which may be `broken`. Its window is the world's moment."""
    site, items, asked = world.site(), [], []

    async def answer(request):
        asked.append(world.now)
        left, number = allowed - asked.count(world.now), int(request.path[1:])
        headers = {
            "Date": format_datetime(world.now, usegmt=True),
            "x-ratelimit-remaining": f"{max(left, 0):.1f}",
            "x-ratelimit-reset": RESETS[reset](world.now),
        }
        status = 429 if left < 0 else 500 if number in broken else 200
        return web.Response(
            status=status, text=rss([items[number]], "Board"), content_type=RSS, headers=headers
        )

    items += world.news(site, count, inline=True)
    site.routes |= {f"/{number}": answer for number in range(count)}
    world.configure(*({"url": site.base + path, "full_text": False} for path in list(site.routes)[-count:]))
    return site, items


@pytest.mark.parametrize(("allowed", "reset"), [(1, "seconds"), (2, "since 1970"), (3, "date")])
def test_each_feed_gets_its_turn_and_no_request_is_refused(world, allowed, reset):
    site, items = rationed(world, 6, allowed, reset)
    for _ in range(6 // allowed):
        world.poll()
        world.later(seconds=30)
        assert world.poll().waiting == 6
        world.later(seconds=31)
    assert sorted(article.url for article in world.stored()) == links(items)
    assert [seen.status for seen in site.requests] == [200] * 6


def test_a_feed_that_fails_neither_loses_its_turn_nor_takes_the_others(world):
    site, _ = rationed(world, 3, broken=[0])
    for _ in range(6):
        world.poll()
        world.later(minutes=2)
    assert [seen.path for seen in site.requests] == ["/0", "/1", "/2"] * 2


def test_the_daemon_asks_once_in_each_window(world):
    rationed(world, 3)
    with world.daemon() as tick:
        for stored in (1, 2, 3):
            tick()
            assert len(world.stored()) == stored
            world.later(seconds=61)
