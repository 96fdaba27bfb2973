"""An edit to the config loses nothing, and repeats nothing."""

import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest

from digest.fetch.headers import credentials
from digest.manage.checks import check
from digest.model.errors import UsageError
from digest.settings import Feed
from digest.settings.loading import Watched
from digest.store.editions import failures
from tests.world import READER, links


def test_a_renamed_edition_keeps_its_articles_its_mail_and_its_back_issues(each_world):
    world, site = each_world, each_world.site()
    world.configure(feed := site.feed(items := world.news(site, 2)))
    world.mail.refuse[READER] = "451 Later"
    world.run()
    world.mail.refuse.clear()
    site.feed(items := items + world.news(site, 1))
    world.poll()
    world.later(days=4)
    world.configure(feed, edition={"name": "morning"})
    with world.archive() as archive:
        assert [story.title for story in archive.preview().stories] == [items[-1].title]
        world.run()
        assert [(each.edition, each.number) for each in archive.digests()] == [("morning", 2), ("morning", 1)]
        assert archive.digest("daily", 1) == archive.digest("morning", 1)
    assert (world.published(), len(world.mail.to())) == (links(items), 2)


def test_editions_that_are_renamed_together_are_told_apart_by_their_feeds(world):
    site = world.site()
    items = {name: world.news(site, 1) for name in "ab"}
    feeds = [{"url": site.feed(own, f"/{name}"), "section": name} for name, own in items.items()]
    world.configure(*feeds, editions=[{"name": name, "sections": name} for name in "ab"])
    world.poll()
    world.later(days=5)
    world.configure(
        *feeds, editions=[{"name": f"new {name}", "sections": name, "folder": name} for name in "ba"]
    )
    world.run()
    assert [world.published(name) for name in "ab"] == [links(own) for own in items.values()]


def test_a_feed_that_moves_to_another_edition_takes_its_waiting_articles_along(world):
    site = world.site()
    moving, *others = (site.feed(world.news(site, count), f"/{n}") for n, count in enumerate((2, 0, 0)))
    editions = [{"name": name, "sections": name, "folder": name} for name in "ab"]
    staying = [{"url": url, "section": name} for url, name in zip(others, "ab", strict=True)]
    world.configure({"url": moving, "section": "a"}, *staying, editions=editions)
    world.poll()
    world.later(days=5)
    world.configure({"url": moving, "section": "b"}, *staying, editions=editions)
    world.run()
    assert [len(world.published(name)) for name in "ab"] == [0, 2]


def test_mail_that_waits_for_a_mistyped_address_goes_to_the_mended_one(world):
    site = world.site()
    world.configure(feed := site.feed(world.news(site, 1)), edition={"to": ["raeder@example.org"]})
    world.mail.refuse["raeder@example.org"] = "451 Later"
    world.run()
    world.configure(feed)
    world.run()
    assert len(world.mail.to()) == 1


def test_a_second_config_is_refused_the_database_of_the_first_but_a_moved_one_is_not(world):
    site = world.site()
    world.configure(feed := site.feed(items := world.news(site, 1)))
    world.poll()
    first, world.config = world.config, world.folder / "other.toml"
    world.configure(feed, edition={"to": ["other@example.org"]})
    with pytest.raises(UsageError, match="same database as"):
        world.run()
    first.replace(world.config)
    world.run()
    assert world.published() == links(items)


@pytest.mark.parametrize("edition", [{}, {"name": "edited"}])
def test_preview_and_explain_wait_for_no_writer(world, edition, monkeypatch):
    monkeypatch.setattr("digest.store.database.BUSY_SECONDS", 0.1)
    site = world.site()
    world.configure(feed := site.feed(world.news(site, 1)))
    world.poll()
    world.configure(feed, edition=edition)
    with closing(sqlite3.connect(world.folder / "digest.db")) as other, world.archive() as archive:
        other.execute("BEGIN IMMEDIATE")
        assert len(archive.preview().stories) == 1
        assert "next digest" in archive.explain(1).verdicts[0].reason


@pytest.mark.parametrize("edit", ["token", "name", "title", "entries"])
def test_a_feed_with_a_new_address_loses_and_repeats_nothing(each_world, edit):
    world, site = each_world, each_world.site()
    named = {"name": "Mine"} if edit == "name" else {}
    world.configure({"url": site.feed(sent := world.news(site, 3)) + "?token=old"} | named)
    world.run()
    site.feed(sent + (waiting := world.news(site, 1)))
    world.poll()
    world.later(days=5)
    missed, ancient = world.news(site, 1, hours_old=96), world.news(site, 1, hours_old=999)
    moved = site if edit in ("token", "title") else world.site()
    url = moved.feed(missed + ancient + sent * (edit == "entries"), "/feed" if edit == "token" else "/new")
    world.configure({"url": url + "?token=new"} | named)
    world.run()
    assert world.published() == links(sent + waiting + missed)


def test_a_removed_feeds_articles_are_not_sent_for_an_unrelated_new_one(world):
    old, new = world.site(), world.site()
    world.configure(old.feed(world.news(old, 2)))
    world.poll()
    world.configure(new.feed(items := world.news(new, 1)))
    world.run()
    assert world.published() == links(items)


def test_a_new_edition_with_other_feeds_does_not_get_a_removed_ones_mail(world):
    site = world.site()
    feeds = [{"url": site.feed(world.news(site, n), f"/{n}"), "section": str(n)} for n in (1, 0)]
    world.configure(*feeds, edition={"name": "work", "sections": "1"})
    world.mail.refuse[READER] = "451 Later"
    world.run()
    world.configure(*feeds, edition={"name": "family", "sections": "0", "to": ["aunt@example.org"]})
    world.run()
    assert world.mail.received == []


def test_a_renamed_edition_still_says_why_it_failed(world):
    world.configure(feed := world.site().feed([]))
    world.poll()
    world.sql("INSERT INTO edition_failures VALUES ('daily', 'a template is broken')")
    world.configure(feed, edition={"name": "morning"})
    with world.context() as context, context.database.reading() as tx:
        assert failures(tx) == {"morning": "a template is broken"}


def test_a_feed_with_a_new_address_remembers_when_each_edition_took_it_up(each_world):
    world, site = each_world, each_world.site()
    world.configure(feed := site.feed(world.news(site, 1)) + "?token=old")
    world.run()
    world.later(days=3)
    both = [{"name": "daily"}, {"name": "late"}]
    for address in (feed, feed.replace("old", "new")):
        world.configure(address, editions=both)
        world.poll()
    with world.archive() as archive:
        assert archive.explain(1).verdicts[1].reason == "It came before this edition took up its feed."


@pytest.mark.parametrize("others", [{"reader": "club"}, {}])
def test_an_edition_for_other_people_inherits_no_mail_and_no_back_issues(each_world, others):
    world, site = each_world, each_world.site()
    news, private = site.feed(world.news(site, 1)), site.feed(hidden := world.news(site, 1), "/private")
    world.configure(news, private)
    world.mail.refuse[READER] = "452 Mailbox full"
    world.run()
    world.configure(
        news, private, edition={"name": "club", "feeds": [news], "to": ["club@example.org"]} | others
    )
    world.run()
    (mail,) = world.mail.to("club@example.org")
    assert hidden[0].link not in mail.get_body(["plain"]).get_content()
    assert hidden[0].link not in (world.folder / "out/club.atom").read_text()


def test_a_paused_feeds_articles_wait_until_it_is_resumed(each_world):
    world, site = each_world, each_world.site()
    loud, other = world.news(site, 2), world.news(site, 1)
    feeds = [site.feed(loud, "/loud"), site.feed(other)]
    world.configure(*feeds)
    world.poll()
    world.configure({"url": feeds[0], "paused": True}, feeds[1])
    world.run()
    assert world.published() == links(other)
    world.configure(*feeds)
    world.run()
    assert world.published() == links(loud + other)


def test_of_two_feeds_with_one_name_neither_is_removed_by_it(world):
    world.configure(*({"url": f"https://{host}.example/rss", "name": "Tides"} for host in "ab"))
    assert (
        "https://a.example/rss, https://b.example/rss"
        in world.command("feeds", "remove", "tides", status=2).stderr
    )
    world.command("feeds", "remove", "https://b.example/rss")
    assert [each["url"] for each in world.records("feeds", "list", "--json")] == ["https://a.example/rss"]


def test_a_feed_that_an_edition_names_is_not_removed_and_the_edition_is_named(world):
    world.configure(
        {"url": "https://a.example/rss", "name": "Tides"}, "https://b.example/rss", edition={"feeds": "Tides"}
    )
    refusal = world.command("feeds", "remove", "Tides", status=2).stderr
    assert all(each in refusal for each in ("Nothing was changed", 'edition "daily"', "Take it out"))


@pytest.mark.parametrize("removed_first", [False, True])
def test_a_feed_that_was_gone_is_polled_again_once_it_is_added(world, removed_first):
    site = world.site()
    world.configure(feed := site.serve("/feed", status=410))
    world.poll()
    site.feed(items := world.news(site, 1))
    if removed_first:
        world.command("feeds", "remove", feed)
    world.command("feeds", "add", feed)
    world.run()
    assert world.published() == links(items)


def test_adding_a_feed_makes_no_archive(world):
    world.configure()
    world.command("feeds", "add", world.site().feed([]))
    assert not list(world.folder.glob("*.db"))


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root")
def test_an_edit_by_root_leaves_the_config_and_the_archive_to_their_owner(world):
    world.configure()
    for path in (world.folder, world.config):
        os.chown(path, 4242, 4343)
    world.config.chmod(0o640)
    world.command("mute", "horoscope")
    config, archive = world.config.stat(), (world.folder / "digest.db").stat()
    assert (config.st_uid, config.st_gid, config.st_mode & 0o777, archive.st_uid) == (4242, 4343, 0o640, 4242)


@pytest.mark.parametrize("key", ["PASSWORD", "HEADERS__COOKIE"])
def test_a_secret_from_the_environment_stays_with_its_feed(world, monkeypatch, key):
    first, own, stranger = ({"url": world.site().feed([]), "username": "me"} for _ in range(3))
    monkeypatch.setenv(f"DIGEST_FEEDS__1__{key}", "hush")
    world.configure(first, own, stranger)
    world.poll()
    watched = Watched(world.config, check)
    assert "DIGEST_FEEDS__1__" in world.command("feeds", "remove", first["url"], status=2).stderr

    world.configure(own, stranger)  # by hand, or from a shell that lacks the variable
    assert len(watched.current().feeds) == 3
    with pytest.raises(UsageError, match="set for another feed"):
        world.poll()
    monkeypatch.delenv(f"DIGEST_FEEDS__1__{key}")
    monkeypatch.setenv(f"DIGEST_FEEDS__0__{key}", "hush")
    assert not world.poll().failures


def test_no_thread_gets_the_old_password_while_another_reads_the_new(world):
    asked = []

    def ask_meanwhile(settings):
        if settings.web.secret == "the new one":
            asked.append(threads.submit(watched.current))
            wait(asked, timeout=0.2)

    world.configure(web={"password": "old"})
    watched = Watched(world.config, ask_meanwhile)
    world.configure(web={"password": "the new one"})
    with ThreadPoolExecutor(1) as threads:
        watched.current()
    assert [each.result().web.secret for each in asked] == ["the new one"]


def test_a_password_file_that_is_made_after_the_edit_is_taken_up(world, monkeypatch, caplog):
    monkeypatch.setattr("digest.settings.loading.RETRY_SECONDS", 0)
    world.configure()
    watched = Watched(world.config, check)
    world.configure(web={"password_file": "late"})
    assert [watched.current().web.secret for _ in range(2)] == [None, None]
    assert caplog.text.count("password_file cannot be read") == 1
    (world.folder / "late").write_text("hush")
    assert (watched.current().web.secret, watched.error) == ("hush", None)


def test_a_password_without_a_username_goes_nowhere():
    bare, named = (
        Feed(url=url, password="hush") for url in ("https://a.example/rss", "https://me@a.example/rss")
    )
    assert credentials(bare, bare.url) == {}
    assert credentials(named, bare.url) == {"Authorization": "Basic bWU6aHVzaA=="}
