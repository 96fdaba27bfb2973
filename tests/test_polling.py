"""Promises 5, 7 and 8: a bad feed costs only itself, nothing leaks, and our manners are good."""

import asyncio
import gzip
import ssl
from base64 import b64encode
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
import trustme
from aiohttp import web

from digest.feeds import schedule
from digest.fetch.guard import is_public
from digest.model.feed_state import FeedState
from digest.store import listings
from digest.text.addresses import redacted
from tests.sites import RSS, Item, page, rss
from tests.world import links

HOUR = timedelta(hours=1)


def test_an_unchanged_feed_is_asked_conditionally_but_in_full_once_a_day(each_world):
    world, site = each_world, each_world.site()
    world.configure(site.feed(world.news(site, 1), ETag='"stuck"'))
    world.poll()
    site.feed(world.news(site, 1), ETag='"stuck"')
    assert world.poll().new == 0
    world.later(days=1)
    assert world.poll().new == 1
    assert site.hits("/feed") == [200, 304, 200]
    assert site.requests[0].headers["User-Agent"].startswith("Digest/")


def test_last_modified_is_sent_back(world):
    site, stamp = world.site(), "Fri, 01 Jan 2027 00:00:00 GMT"
    world.configure(site.feed([], Last_Modified=stamp))
    world.poll()
    world.poll()
    assert site.requests[1].headers["If-Modified-Since"] == stamp


@pytest.mark.parametrize("form", ["seconds", "date"])
def test_retry_after_holds_also_for_a_poll_by_hand(each_world, form):
    world, site = each_world, each_world.site()
    wait = "7200" if form == "seconds" else format_datetime(world.now + 2 * HOUR, usegmt=True)
    world.configure(site.serve("/feed", status=429, Retry_After=wait))
    world.poll()
    world.later(minutes=110)
    assert (world.poll().waiting, site.hits("/feed")) == (1, [429])
    world.later(minutes=20)
    site.feed(world.news(site, 1))
    assert world.poll(only_due=True).new == 1


def test_max_age_holds_back_the_daemon_only(world):
    site = world.site()
    world.configure(site.feed([], Cache_Control="public, max-age=10800"))
    world.poll()
    world.later(hours=2)
    assert (world.poll(only_due=True).polled, world.poll().polled) == (0, 1)


def test_a_failing_feed_backs_off_to_a_cap_and_is_never_given_up():
    now, state, waits = datetime(2027, 1, 1, tzinfo=UTC), FeedState(1), []
    for _ in range(400):
        state = schedule.failed(state, "down", HOUR, now)
        waits.append((state.next_poll - now) / HOUR)
    assert (waits[:5], waits[-1], state.gone) == ([1, 2, 4, 6, 6], 6, False)


@pytest.mark.parametrize(("quiet_days", "hours"), [(0, 1), (3, 2), (30, 6)])
def test_quiet_feeds_are_polled_more_slowly(world, quiet_days, hours):
    site = world.site()
    items = world.news(site, 1)
    world.configure(site.feed(items), {"url": site.feed(items, "/own"), "every": "30m"})
    world.poll()
    world.later(days=quiet_days)
    world.poll()
    assert [feed.next_poll - world.now for feed in world.health()] == [hours * HOUR, HOUR / 2]


@pytest.mark.parametrize(("status", "asked_again"), [(301, False), (308, False), (302, True)])
def test_a_feed_moves_only_on_a_permanent_redirect(world, status, asked_again):
    site = world.site()
    world.configure(site.serve("/old", status=status, Location=site.feed(world.news(site, 1), "/new")))
    world.poll()
    world.poll()
    assert len(site.hits("/old")) == 1 + asked_again
    assert world.stored()[0].feed == f"{site.base}/old"


def test_a_permanent_redirect_to_what_is_no_feed_is_not_adopted(world):
    site = world.site()
    world.configure(
        site.serve("/feed", status=301, Location=site.serve("/sorry", page("Sorry", "Back soon.")))
    )
    assert "web page" in world.poll().failures[f"{site.base}/feed"]
    site.feed(world.news(site, 1))
    assert world.poll().new == 1


def test_a_feed_that_is_gone_is_left_alone_until_it_is_added_again(world):
    site, other = world.site(), world.site().feed([])
    world.configure(gone := site.serve("/feed", status=410), other)
    world.poll()
    assert "no longer asked" in world.poll().failures[gone]
    assert (site.hits("/feed"), world.health()[0].health) == ([410], "gone")
    world.configure(other)
    world.poll()
    world.configure(gone, other)
    world.poll()
    assert site.hits("/feed") == [410, 410]


def test_a_paused_feed_is_not_asked(world):
    site = world.site()
    world.configure({"url": site.feed([]), "paused": True})
    world.poll()
    assert (site.requests, world.health()[0].health) == ([], "paused")


def test_no_feed_is_blamed_while_the_network_is_down(each_world):
    world = each_world
    one, other = world.site(), world.site()
    world.configure(one.feed([]), other.feed([]))
    world.poll()
    one.stop()
    other.stop()
    for _ in range(3):
        world.later(days=1)
        assert world.poll().all_failed
    assert [(feed.health, feed.failing_since) for feed in world.health()] == [("offline", None)] * 2
    other.start()
    world.later(minutes=5)
    world.poll(only_due=True)
    assert [(feed.health, feed.failing_since) for feed in world.health()] == [
        ("failing", world.now),
        ("ok", None),
    ]


def test_bad_feeds_cost_only_themselves_and_each_gets_its_cause(world):
    async def drip(request):
        response = web.StreamResponse()
        await response.prepare(request)
        while True:
            await response.write(b" ")
            await asyncio.sleep(0.2)

    site, good = world.site(), world.site()
    site.routes["/drip"] = drip
    causes = {
        f"{site.base}/drip": "within 1 s",
        f"{site.base}/missing": "(404)",
        site.serve("/broken", status=500): "(500)",
        site.serve("/loop", status=302, Location="/loop"): "more than 10 times",
        site.serve("/file", status=302, Location="file:///nowhere"): "not valid",
        site.serve("/empty", "", RSS): "empty",
        site.serve("/garbled", b"not gzip, whatever it says", RSS, Content_Encoding="gzip"): "garbled",
        site.serve("/huge", gzip.compress(bytes(26_000_000)), RSS, Content_Encoding="gzip"): "limit of 25 MB",
        site.base.replace("http", "https"): "no secure connection",
    }
    items = world.news(good, 2)
    world.configure(*causes, good.feed(items), fetch={"timeout": "1s"})
    failures = world.run().failures
    assert {url: words for url, words in causes.items() if words not in failures[url]} == {}
    assert world.published() == links(items)


def test_a_host_sees_at_most_four_requests_at_a_time(world):
    site = world.site(latency=0.03)
    world.configure(*(site.feed(world.news(site, 3), f"/feed{number}") for number in range(8)))
    assert world.poll().read == 24
    assert site.most_active == 4


def test_logins_and_headers_go_to_the_feeds_own_site_and_nowhere_else(world):
    site, other = world.site(), world.site()
    bounced = Item("Elsewhere", site.serve("/go", status=302, Location=world.news(other, 1)[0].link))
    url = site.feed([*world.news(site, 1), bounced])
    world.configure(
        {"url": url, "username": "me", "password": "pä ss", "headers": {"X-Key": "k"}}, other.feed([])
    )
    world.poll()
    wanted = {"Authorization": "Basic " + b64encode("me:pä ss".encode()).decode(), "X-Key": "k"}
    assert all(wanted.items() <= seen.headers.items() for seen in site.requests if seen.path != "/robots.txt")
    assert other.pages_asked()
    assert not any(wanted.keys() & seen.headers.keys() for seen in other.requests)


def test_secrets_in_a_feeds_address_reach_no_log_digest_or_export(world):
    site = world.site()
    good, bad = (
        url.replace("//", "//me:hush@") + "?token=hush" for url in (site.feed(world.news(site, 1)), site.base)
    )
    world.configure(good, bad)
    outputs = [world.command(*words) for words in (["run"], ["export"], ["status"], ["feeds", "export"])]
    files = [path.read_text() for path in (world.folder / "out").iterdir()]
    assert "Authorization" in site.requests[0].headers
    assert "hush" in site.requests[0].headers["target"]
    assert "hush" not in "".join([*files, *(each.stdout + each.stderr for each in outputs)])


def test_a_link_is_requested_as_the_site_wrote_it(world):
    site = world.site()
    world.configure(site.feed([Item("Signed", f"{site.base}/café?path=a%2Fb&x=%7e#top")]))
    world.poll()
    assert site.requests[-1].headers["target"] == "/caf%C3%A9?path=a%2Fb&x=%7e"


def test_a_feed_cannot_lead_us_to_a_private_address(world):
    site, private = world.site(), world.site()
    (direct,) = world.news(private, 1)
    by_name = Item("By name", direct.link.replace("127.0.0.1", "localhost") + "/named", teaser="A teaser.")
    bounced = Item("Bounced", site.serve("/go", status=302, Location=direct.link), teaser="A teaser.")
    world.configure(
        site.feed([direct, by_name, bounced]), site.serve("/away", status=301, Location=private.feed([]))
    )
    assert "private address" in world.run().failures[f"{site.base}/away"]
    assert (private.requests, len(world.published())) == ([], 3)


@pytest.mark.parametrize(
    "address",
    [
        "10.0.0.1",
        "100.64.0.1",
        "224.0.0.1",
        "::1",
        "::ffff:10.0.0.1",
        "64:ff9b::a00:1",
        "2002:a00:1::",
        "fe80::1%lo",
    ],
)
def test_private_addresses_are_known_in_every_form(address):
    assert not is_public(address)
    assert is_public("1.2.3.4")
    assert is_public("64:ff9b::102:304")


def test_requests_go_through_the_proxy_which_is_no_way_to_private_addresses(world):
    proxy, site, private = world.site(), world.site(), world.site()
    proxy.serve("/feed", rss(world.news(private, 1)), RSS)
    world.configure(f"{site.base}/feed", fetch={"proxy": proxy.base})
    assert world.poll().new == 1
    assert ([seen.path for seen in proxy.requests], site.requests, private.requests) == (["/feed"], [], [])


def test_an_unforeseen_error_costs_only_its_own_feed(each_world, monkeypatch):
    world, site = each_world, each_world.site()
    odd, *good = world.news(site, 4)
    admit = listings.admit
    monkeypatch.setattr(
        listings, "admit", lambda *a: 1 / 0 if a[3][0].entry.title == odd.title else admit(*a)
    )
    strange = site.serve(
        "/strange", rss([good[0], Item("Bad link", "http://[v1.a@b]/x")]), "text/xml; charset*"
    )
    world.configure(site.feed([odd]), strange, site.feed(good[1:], "/good"))
    assert world.run().failures == {
        f"{site.base}/feed": "reading it failed with ZeroDivisionError: division by zero"
    }
    assert len(world.published(field="id")) == 4
    assert world.health()[0].health == "failing"


def test_a_410_behind_a_temporary_redirect_ends_no_feed(world):
    site = world.site()
    world.configure(site.serve("/feed", status=302, Location=site.serve("/sorry", status=410)))
    world.poll()
    site.feed(world.news(site, 1))
    assert world.poll().new == 1


def test_a_site_that_hangs_is_not_asked_for_every_page(world):
    site, asked = world.site(), []
    items = world.news(site, 40)
    for item in items:
        site.routes[site.path(item)] = lambda request: asked.append(request.path) or asyncio.sleep(99)
    world.configure(site.feed(items), fetch={"timeout": "0.5s"})
    assert world.run().stand_ins == 40
    assert (len(asked) < 12, world.published()) == (True, links(items))


def test_a_token_does_not_pass_into_relative_links_nor_a_raw_password_into_messages(world):
    site = world.site()
    world.configure(site.feed([Item("Item", "#42")]) + "?token=hush")
    world.poll()
    assert world.stored()[0].url == f"{site.base}/feed#42"
    assert (
        redacted("at postgresql://me:ab/hush@db/x and http://a:80/@b")
        == "at postgresql://db/x and http://a:80/@b"
    )


def test_feeds_that_hang_starve_neither_their_hosts_other_feeds_nor_its_pages(world):
    site = world.site()
    site.routes |= {f"/hang{number}": lambda _: asyncio.sleep(99) for number in range(12)}
    hanging = [site.base + path for path in site.routes]
    world.configure(*hanging, site.feed(world.news(site, 1)), fetch={"timeout": "0.5s"})
    world.poll()
    world.poll()
    assert [article.text_source for article in world.stored()] == ["page"]


def test_a_cookie_lasts_for_one_chain_of_redirects(world):
    site = world.site()
    world.configure({"url": site.feed(world.news(site, 1)), "headers": {"Cookie": "mine=1"}})
    feed = site.routes["/feed"]
    site.serve("/feed", status=302, Location="/feed", Set_Cookie="seen=yes; Path=/")
    gate = site.routes["/feed"]
    site.routes["/feed"] = lambda request: (feed if "seen" in request.cookies else gate)(request)
    assert world.poll().new == 1
    cookies = [seen.headers["Cookie"] for seen in site.requests if seen.path != "/robots.txt"]
    assert cookies == ["mine=1", "mine=1; seen=yes", "mine=1"]


def test_an_answer_may_have_hundreds_of_headers(world):
    site = world.site()
    world.configure(site.feed(world.news(site, 1), **{f"X_Tag_{number}": "news" for number in range(300)}))
    assert world.poll().new == 1


def test_a_feed_moves_by_meta_refresh_but_not_in_circles(world):
    site, refresh = world.site(), '<html><meta http-equiv="refresh" content="0; url={}">'.format
    moved = site.feed(world.news(site, 1), "/new")
    circle = site.serve("/a", refresh("/b")), site.serve("/b", refresh("/a"))
    world.configure(site.serve("/old", refresh("/new")), circle[0])
    totals = world.poll()
    assert (totals.new, list(totals.failures)) == (1, [circle[0]])
    assert [feed.moved_to for feed in world.health()] == [moved, None]


def test_a_podcast_goes_on_at_the_address_that_it_names_once_that_works(world):
    site = world.site()
    old, new = world.news(site, 2)

    def show(path, moved_to, *items):
        listed = "".join(
            f"<item><title>{each.title}</title><link>{each.link}</link></item>" for each in items
        )
        tag = f"<itunes:new-feed-url>{site.base}{moved_to}</itunes:new-feed-url>"
        return site.serve(path, f"<rss><channel>{tag}{listed}</channel></rss>")

    world.configure(show("/old", "/new", old), show("/members", "/new", old) + "?auth=opensesame")
    assert (world.poll().new, [feed.health for feed in world.health()]) == (1, ["ok", "ok"])
    moved = show("/new", "/old", new, old)
    assert (world.poll().new, [feed.moved_to for feed in world.health()]) == (1, [moved, None])


def test_rules_for_thousands_of_robots_are_cheap_and_only_ours_count(world):
    site = world.site()
    open_, closed = world.news(site, 2)
    robots = "".join(f"User-agent: bot{number}\n" for number in range(5000))
    rules = "".join(f"Disallow: /*/p{number}/*\n" for number in range(5000))
    ours = f"User-agent: digest/1.0\nDisallow: {site.path(closed)}\n"
    site.serve("/robots.txt", f"User-agent: dig\nDisallow: /\n{robots}{ours}{rules}", "text/plain")
    world.configure(site.feed([open_, closed]))
    world.poll()
    assert site.pages_asked() == [site.path(open_)]


def test_a_site_under_a_private_authority_is_read_once_that_is_trusted(world, monkeypatch):
    site, authority = world.site(), trustme.CA()
    site.feed(world.news(site, 1, inline=True))
    authority.issue_cert("127.0.0.1").configure_cert(
        context := ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    )
    opening = site.loop.create_server(site._handler, "127.0.0.1", 0, ssl=context)
    server = asyncio.run_coroutine_threadsafe(opening, site.loop).result()
    world.configure(url := f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}/feed")
    assert "certificate is not valid" in world.poll().failures[url]
    authority.cert_pem.write_to_path(world.folder / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(world.folder / "ca.pem"))
    assert world.poll().new == 1
    site.loop.call_soon_threadsafe(server.close)
