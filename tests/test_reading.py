"""Promise 4: a summary is the article's own, and a bad page costs only itself."""

import asyncio
import gzip
from dataclasses import replace
from datetime import timedelta

import pytest

from digest.model.article import ReadingOutcome
from digest.model.document import LineRole, Span
from digest.store import readings
from digest.text.addresses import host
from tests.sites import Item, invent, page
from tests.world import links, wait_until

PLUG = "Subscribe to the council newsletter for a report on the work of officials and residents every Monday."


def test_the_text_comes_from_the_page_which_is_fetched_once(each_world):
    world, site = each_world, each_world.site()
    (item,) = world.news(site, 1)
    world.configure(site.feed([item]))
    world.poll()
    world.poll()
    article = world.article(item)
    assert (article.text, article.text_source, article.language) == (item.text, "page", "en")
    assert len(article.summary) == 3
    assert all(sentence in item.text for sentence in article.summary)
    assert article.topics
    assert len(site.pages_asked()) == 1


def test_a_texts_structure_is_stored_and_comes_back(each_world):
    world, site = each_world, each_world.site()
    plain, marked = world.news(site, 2)
    site.serve(
        site.path(marked),
        page(marked.title, marked.text).replace("<p>", "<ol><li><b>Go</b> to the old quay.</ol><p>", 1),
    )
    world.configure(site.feed([plain, marked]))
    world.poll()
    with world.context() as context, context.database.reading() as tx:
        stored = {each.title: each for each in readings.by_ids(tx, [1, 2])}
    assert stored[plain.title].structure == ()
    paragraphs = (LineRole(),) * len(marked.text.splitlines())
    assert stored[marked.title].structure == (
        LineRole("step", 1, ("Go",), spans=(Span("bold", 0, 2),)),
        *paragraphs,
    )


def test_no_page_is_fetched_where_the_feed_has_the_full_text_or_the_config_says_so(world):
    site = world.site()
    whole, teased = world.news(site, 1, inline=True), world.news(site, 1)
    world.configure(site.feed(whole), {"url": site.feed(teased, "/teasers"), "full_text": False})
    world.poll()
    assert [world.article(item).text_source for item in whole + teased] == ["feed", "teaser"]
    assert site.pages_asked() == []


def test_a_feed_can_have_its_own_selector_and_summary(world):
    site = world.site()
    (item,) = world.news(site, 1)
    site.serve(site.path(item), page("Other", invent("other")[2]) + f"<div id=own>{item.text}</div>")
    world.configure(
        {"url": site.feed([item]), "selector": "#own", "summary": {"method": "lead", "sentences": 1}}
    )
    world.poll()
    assert world.article(item).summary == (item.text[: item.text.index(".") + 1],)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"status": 404}, "(404)"),
        (
            {"body": page("Ihre Wahl", "Wir und unsere Partner speichern Cookies auf Ihrem Gerät. " * 4)},
            "wall",
        ),
        ({"body": b"\xff\xfb" * 999, "kind": "audio/mpeg"}, "audio"),
        ({"body": gzip.compress(bytes(11_000_000)), "Content_Encoding": "gzip"}, "limit of 10 MB"),
    ],
    ids=["missing", "consent wall", "media", "oversize"],
)
def test_the_teaser_stands_in_for_a_page_that_is_no_use_and_it_is_not_asked_again(world, answer, cause):
    site = world.site()
    (item,) = world.news(site, 1)
    site.serve(site.path(item), **answer)
    world.configure(site.feed([item]))
    world.run()
    world.poll()
    article = world.article(item)
    assert (article.text_source, article.summary, len(site.pages_asked())) == ("teaser", (item.teaser,), 1)
    assert world.published() == [item.link]
    with world.archive() as archive:
        assert cause in archive.explain(article.id).text


def test_a_page_that_fails_for_a_while_is_read_later_and_sent_once(each_world):
    world, site = each_world, each_world.site()
    (item,) = world.news(site, 1)
    site.serve(site.path(item), status=503)
    world.configure(site.feed([item]))
    world.run()
    assert world.article(item).text_source == "teaser"
    site.serve(site.path(item), page(item.title, item.text))
    assert world.poll(only_due=True).read == 0
    world.later(minutes=15)
    world.poll(only_due=True)
    world.publish()
    assert (world.article(item).text_source, world.published()) == ("page", [item.link])
    with world.archive() as archive:
        assert len(archive.search(item.text.split()[-1])) == 1


def test_a_page_that_goes_on_failing_is_given_up(world):
    site = world.site()
    (item,) = world.news(site, 1)
    site.serve(site.path(item), status=500)
    world.configure(site.feed([item]))
    for _ in range(6):
        world.poll()
        world.later(days=1)
    assert len(site.pages_asked()) == 4


def test_robots_txt_is_read_once_and_obeyed_also_after_a_redirect(world):
    site = world.site()
    site.serve("/robots.txt", "\ufeffUser-agent: digest\nDisallow: /members/\n", "text/plain")
    free, closed, bounced = world.news(site, 3)
    site.serve(site.path(bounced), status=302, Location="/members/2")
    world.configure(site.feed([free, replace(closed, link=f"{site.base}/members/1"), bounced]))
    assert world.poll().stand_ins == 2
    assert site.hits("/robots.txt") == [200]
    assert not [seen for seen in site.requests if seen.path.startswith("/members")]


def test_no_page_is_fetched_while_robots_txt_cannot_be_had(world):
    site = world.site()
    site.serve("/robots.txt", status=503)
    world.configure(site.feed(world.news(site, 2)))
    world.poll()
    assert site.pages_asked() == []
    site.serve("/robots.txt", status=404)
    world.poll()
    assert [article.text_source for article in world.stored()] == ["page", "page"]


@pytest.mark.parametrize("at_once", [1, 4], ids=["across polls", "in one poll"])
def test_what_a_site_repeats_is_in_no_summary_whatever_the_method(world, at_once):
    site = world.site()
    items = world.news(site, 4)
    for item in items:
        site.serve(site.path(item), page(item.title, f"{item.text.replace('. ', f'. {PLUG} ', 1)}"))
    world.configure(site.feed([]), summary={"method": "lead"})
    for count in range(at_once, 5, at_once):
        site.feed(items[:count])
        world.poll()
    assert all(PLUG in article.text for article in world.stored())
    assert [(len(article.summary), PLUG in article.summary) for article in world.stored()] == [(3, False)] * 4


def test_a_long_wall_shows_by_standing_on_several_pages_and_is_remembered(world):
    site = world.site()
    items = world.news(site, 4)
    for item in items:
        site.serve(site.path(item), page(item.title, invent("terms of use", 6)[2]))
    world.configure(site.feed(items[:3]))
    world.poll()
    site.feed(items)
    world.poll()
    assert [article.summary for article in world.stored()] == [(item.teaser,) for item in items]


@pytest.mark.parametrize("copies", [2, 3])
def test_a_report_published_at_several_addresses_of_a_site_is_no_wall(world, copies):
    site = world.site()
    title, teaser, text = invent("short report", 1)
    headlines = [title, f"At last the {title.split()[-1]} is back in {title.split()[0]}", title]
    items = [
        Item(each, site.serve(f"/{n}", page(each, text)), teaser=teaser) for n, each in enumerate(headlines)
    ]
    world.configure(site.feed(items[:copies]))
    world.poll()
    assert [(article.text, len(article.summary)) for article in world.stored()] == [(text, 3)] * copies


def test_a_page_that_hangs_or_kills_its_worker_costs_only_itself(world, monkeypatch):
    (world.folder / "fragile.py").write_text(
        "import os, time\n"
        "def score(text, recipe):\n"
        "    if 'KILL' in text.sentences[-1]: os._exit(9)\n"
        "    if 'HANG' in text.sentences[-1]: time.sleep(99)\n"
        "    return [1] * len(text.sentences)\n"
    )
    (package := world.folder / "fragile-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: fragile\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[digest.summarizers]\nfragile = fragile:score\n")
    monkeypatch.syspath_prepend(world.folder)
    monkeypatch.setattr("digest.pipeline.read.PAGE_SECONDS", 2)

    site = world.site()
    items = world.news(site, 6)
    for item, word in zip(items, ("KILL", "HANG"), strict=False):
        site.serve(site.path(item), page(item.title, f"{item.text} And the last word is {word} for today."))
    world.configure(site.feed(items), summary={"method": "fragile"})
    world.run()
    assert [article.text_source for article in world.stored()] == ["teaser"] * 2 + ["page"] * 4
    assert world.published() == links(items)


def test_a_text_that_the_database_refuses_costs_only_itself(world):
    site = world.site()
    items = world.news(site, 4)
    site.serve(site.path(items[1]), page(items[1].title, f"{items[1].text} So said Quillon."))
    world.configure(site.feed(items))
    with world.context() as context, context.database.writing() as tx:
        tx.exec_driver_sql(
            "CREATE TRIGGER refuse BEFORE INSERT ON texts WHEN instr(NEW.text, 'Quillon') "
            "BEGIN SELECT RAISE(ABORT, 'refused'); END"
        )
    world.poll()
    assert [world.article(item).text_source for item in items] == ["page", "teaser", "page", "page"]


def test_a_late_failure_leaves_the_page_that_another_process_has_read(each_world):
    world, site = each_world, each_world.site()
    (item,) = world.news(site, 1)
    site.serve(site.path(item), status=503)
    world.configure(site.feed([item]))
    world.poll()
    with world.context() as context, context.database.reading() as tx:
        (taken,) = readings.due(tx, host(item.link), world.now + timedelta(hours=1), 9)
        (teaser,) = readings.by_ids(tx, [taken.article])
    site.serve(site.path(item), page(item.title, item.text))
    world.poll()
    with world.context() as context, context.database.writing() as tx:
        readings.settle(tx, [ReadingOutcome(taken, teaser, retry=world.now)])
        readings.revise(tx, [(teaser, teaser)])
    assert world.article(item).text == item.text


def test_what_has_been_read_is_saved_while_a_slow_page_is_awaited(world, monkeypatch):
    monkeypatch.setattr("digest.pipeline.read.SAVED_WITHIN", 0.1)
    site = world.site()
    quick, slow = world.news(site, 2)
    answer, stored_meanwhile = site.routes[site.path(slow)], []

    async def late(request):
        await asyncio.to_thread(wait_until, world.stored, 15)
        stored_meanwhile.extend(article.url for article in world.stored())
        return await answer(request)

    site.routes[site.path(slow)] = late
    world.configure(site.feed([quick, slow]))
    world.poll()
    assert stored_meanwhile == [quick.link]


@pytest.mark.parametrize("opening", ["MARLBY (Wire) - U.S.", "Speaking in the town hall, Dr."])
def test_leads_that_only_begin_alike_are_no_repeats(world, opening):
    site = world.site()
    items = world.news(site, 4)
    for item in items:
        site.serve(site.path(item), page(item.title, f"{opening} Envoy {item.text}"))
    for listed in (items[:3], items):
        world.configure(site.feed(listed), summary={"method": "lead"})
        world.poll()
    assert all(" Envoy " in world.article(item).summary[0] for item in items)
