"""What a release left behind goes on working: its database, config, templates, files and pending mail."""

import json
import logging
import re
import signal
import sqlite3
import stat
import subprocess
import sys
from collections import Counter
from contextlib import closing

import pytest
from sqlalchemy import create_engine

from digest.store.database import Database
from tests import letter_samples, released
from tests.released import FEEDS, LATE_READER, PAGES, SECOND_READER, TOKEN
from tests.visitor import visiting
from tests.world import READER

KILLED_AT_THE_LAST_STEP = """
import os, sys
from sqlalchemy import Engine, event
from digest.store import database, tables

@event.listens_for(Engine, "before_cursor_execute")
def die(connection, cursor, statement, *_):
    if statement.startswith("UPDATE alembic_version") and tables.REVISION in statement:
        os.kill(os.getpid(), 9)

database.Database(sys.argv[1])
"""


@pytest.fixture(params=["1.0.0", "2.0.0"])
def version(request):
    return request.param


from_the_first = pytest.mark.parametrize("version", ["1.0.0"])
from_the_second = pytest.mark.parametrize("version", ["2.0.0"])


@pytest.fixture
def world(each_world, version, monkeypatch):
    """The release's installation, with the addresses of today's servers. `exported` is what it held."""
    world = each_world
    world.exported, world.proxy = released.unpack(world, version), world.site()
    released.serve(world.proxy, 3)
    monkeypatch.setenv("DIGEST_DATABASE", world.database)
    monkeypatch.setenv("DIGEST_SMTP__PORT", str(world.mail.port))
    monkeypatch.setenv("DIGEST_FETCH__PROXY", world.proxy.base)
    return world


def titles(days):
    every = (item.title for name in FEEDS for day in days for item in released.items(name, day))
    return sorted(title for title in every if "advert" not in title)


def as_it_is(world, statement):
    """Ask the database without upgrading it."""
    engine = create_engine(world.database.replace("postgresql:", "postgresql+psycopg:"))
    with engine.begin() as connection:
        result = connection.exec_driver_sql(statement)
        rows = result.all() if result.returns_rows else None
    engine.dispose()
    return rows


def test_every_article_is_kept_whole_and_found(world):
    now = {record["id"]: record for record in world.records("export")}
    assert len(world.exported) >= 24
    for record in world.exported:
        before = json.loads(json.dumps(record).replace(f"?member={TOKEN}", "").replace(TOKEN, "…"))
        assert {name: now[record["id"]][name] for name in before} == before
    with world.archive() as archive:
        for article in archive.export():
            assert article.id in [hit.id for hit in archive.search(f'"{article.title}"')]
            assert article.line in article.summary


def test_back_issues_keep_their_stories_dates_and_reasons(world):
    with world.archive() as archive:
        for number, written in enumerate(world.digests(), 1):
            digest = archive.digest("daily", number)
            assert [(story.title, list(story.summary)) for story in digest.stories] == [
                (story["title"], story["summary"]) for story in written["stories"]
            ]
        assert [f"{each.made:%d %H:%M}" for each in archive.digests("daily")] == ["06 09:00", "05 09:00"]
        assert "Score " in archive.explain(digest.stories[0].articles[0].id).verdicts[0].reason


def test_pending_mail_goes_out_once_and_every_article_arrives_once(world):
    for days in (3, 4, 4):
        released.serve(world.proxy, days)
        world.run()
        world.later(days=1)
    assert world.published(field="title") == titles(range(4))
    assert (len(world.mail.to(READER)), len(world.mail.to(LATE_READER))) == (2, 3)
    pending = world.mail.to(LATE_READER)[0].get_body(["plain"]).get_content()
    assert [title for title in titles(range(4)) if title in pending] == titles([1])
    assert {feed.health for feed in world.health()} == {"ok"}


def test_what_was_left_unread_is_read(world):
    assert as_it_is(world, "SELECT count(*) FROM unread")[0][0] >= 6
    world.poll()
    texts = {article.title: article.text for article in world.stored()}
    assert all(texts[item.title] == item.text for name in FEEDS for item in released.items(name, 2))
    asked = [seen.headers["target"] for seen in world.proxy.requests if seen.path.startswith("/club-2")]
    assert [TOKEN in target for target in asked] == [True] * 3


def test_the_daemon_goes_on_at_its_hour(world):
    with world.daemon() as tick:
        for _ in range(3):
            tick()
            world.later(hours=11)
    assert (len(world.mail.to(READER)), world.published(field="title")) == (1, titles(range(3)))


@from_the_first
def test_a_feeds_token_is_shown_nowhere(world):
    assert TOKEN in str(world.exported)
    world.run()
    shown = [world.command("export").stdout, *(mail.get_body().get_content() for mail in world.mail.to())]
    shown += [path.read_text() for path in (world.folder / "out").glob("*-0003.*")]
    with world.archive() as archive:
        shown += [repr(archive.digest("daily", 1)), repr(archive.status())]
    assert TOKEN not in "".join(shown)


@from_the_first
def test_a_link_that_only_shares_an_id_with_its_feed_stays_as_it_is(world):
    link = f"https://media.example/{TOKEN}/1.mp3"
    as_it_is(world, f"UPDATE articles SET url = '{link}' WHERE url LIKE '%%/club-0-0?%%'")
    assert link in [article.url for article in world.stored()]


@pytest.mark.parametrize("each_world", ["sqlite"], indirect=True)
def test_the_releases_templates_show_every_article_together_and_each_alone(world):
    world.poll()
    own = world.folder / "templates"
    theirs = own.rename(world.folder / "theirs")
    for number, chosen in enumerate([list(theirs.iterdir()), *([file] for file in theirs.iterdir())]):
        own.mkdir()
        for file in chosen:
            (own / file.name).write_bytes(file.read_bytes())
        if number:
            third = "SELECT id FROM digests WHERE edition = 'daily' AND number = 3"
            world.sql(f"UPDATE deliveries SET state = 'pending' WHERE digest_id IN ({third})")
        assert Counter(delivery.state for delivery in world.publish()).keys() == {"sent"}, chosen
        shown = [(world.folder / f"out/latest.{name}").read_text() for name in ("html", "md", "txt")]
        shown += [world.mail.to()[-1].get_body([kind]).get_content() for kind in ("html", "plain")]
        assert all(title in text for text in shown for title in titles([2])), chosen
        own.rename(world.folder / f"tried-{number}")


def test_a_kill_during_the_migration_loses_nothing(world):
    tables = ("articles", "texts", "digests", "placements", "deliveries", "unread", "alembic_version")
    before = [as_it_is(world, f"SELECT * FROM {table}") for table in tables]
    killed = subprocess.run([sys.executable, "-c", KILLED_AT_THE_LAST_STEP, world.database])
    assert killed.returncode == -signal.SIGKILL
    assert [as_it_is(world, f"SELECT * FROM {table}") for table in tables] == before
    world.run()
    assert world.published(field="title") == titles(range(3))


@from_the_first
def test_a_large_migration_shows_its_progress(world, caplog):
    as_it_is(
        world,
        """INSERT INTO articles (id, feed_id, host, title, categories, first_seen, date)
           SELECT 25000, feed_id, host, title, categories, first_seen, date FROM articles WHERE id = 1""",
    )
    with caplog.at_level(logging.INFO, "digest"):
        Database(world.database).close()
    assert "20,000 of 25,000" in caplog.text


@pytest.mark.parametrize("each_world", ["sqlite"], indirect=True)
@from_the_first
def test_the_database_and_its_copy_become_their_owners_alone(world):
    world.stored()
    files = [world.folder / name for name in ("digest.db", "digest.db.before-0001")]
    assert [stat.S_IMODE(file.stat().st_mode) for file in files] == [0o600] * 2
    with closing(sqlite3.connect(files[1])) as copy:
        assert copy.execute("SELECT * FROM alembic_version").fetchall() == [("0001",)]


@from_the_second
def test_a_newer_database_is_refused(world):
    as_it_is(world, "UPDATE alembic_version SET version_num = '9999'")
    assert "newer version of Digest" in world.command("status", status=1).stderr


@from_the_second
def test_taps_and_the_signed_links_of_old_mail_still_count(world):
    link = re.search(rf'{PAGES}(/tap/me/(\d+)/\w+/save)"', (world.folder / "mail.html").read_text("utf-8"))
    with world.archive() as archive, visiting(world) as visitor:
        taps = archive.reactions([1, 2, 3, 4], "me")
        assert [sorted(taps[id_]) for id_ in (1, 2, 3, 4)] == [["like"], ["dislike"], ["save"], ["follow"]]
        assert (archive.taste("me").liked, archive.taste("anna").liked) == (1, 0)
        assert visitor.post(link[1], allow_redirects=False).status_code == 303
        assert "save" in archive.reactions([int(link[2])], "me")[int(link[2])]


@from_the_second
def test_a_mailbox_goes_on_where_it_was(world):
    released.post(world, 2)
    world.run()
    (mail,) = world.mail.to(SECOND_READER)
    sent = mail.get_body(["plain"]).get_content()
    assert [day for day in range(3) if letter_samples.title(f"letter-{day}") in sent] == [2]
