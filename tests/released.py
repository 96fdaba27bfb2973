"""An installation that a release has run for three days, kept in tests/archives. All of it is fiction.

    python -m tests.released CHECKOUT

packs one, with the code of that checkout. Its feeds come through a proxy, so their addresses stay.
"""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
import tarfile
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.checkout import Checkout
from tests.letter_samples import letter
from tests.postgres import Cluster
from tests.sites import Item, invent, page
from tests.world import READER, World, kill

ARCHIVES = Path(__file__).with_name("archives")
START = datetime(2026, 10, 5, 7, tzinfo=UTC)
TOKEN = "k3Jx9QmZ7vB2nT5wL8cR"
LATE_READER = "late@example.org"
SECOND_READER, PAGES = "anna@example.org", "http://localhost:8080"
FEEDS = {
    "wire": {"url": "http://wire.example/wire/feed", "section": "World", "weight": 2},
    "club": {"url": f"http://club.example/club/{TOKEN}/feed", "name": "The Club"},
    "staff": {"url": "http://staff.example/staff/feed", "username": "me", "password": "fiction"},
    "notes": {"url": "http://notes.example/notes/feed", "mute": ["advert"]},
}


def items(name, day):
    """What a feed has added on a day. Each feed is known by other marks."""
    for number in range(3):
        title, teaser, text = invent(seed := f"{name}-{day}-{number}")
        item = Item(title, f"http://{name}.example/{seed}", text, teaser, seed, START + timedelta(day, -3600))
        yield {
            "wire": item,
            "club": replace(item, link=f"{item.link}?member={TOKEN}", guid=None, date=None),
            "staff": replace(item, inline=True, text=f"{text}\nFares <b> & tolls stay."),
            "notes": replace(
                item, link=None, guid=None, inline=True, title=title + " advert" * (number == 2)
            ),
        }[name]


def serve(proxy, days):
    for name, feed in FEEDS.items():
        listed = [item for day in range(days) for item in items(name, day)]
        proxy.feed(listed[::-1], feed["url"].partition(".example")[2], ETag=f'"{days}"')
        for item in listed:
            if item.link:
                proxy.serve(re.search(r"example(/[^?]*)", item.link)[1], page(item.title, item.text))


def post(world, day):
    """Put that day's newsletter in the Maildir."""
    for part in ("cur", "new", "tmp"):
        (world.folder / "Mail" / part).mkdir(parents=True, exist_ok=True)
    (world.folder / f"Mail/new/{day}.letter").write_bytes(letter(f"letter-{day}", now=START + timedelta(day)))


def unpack(world, version):
    """Make a release's installation the world's, and return what that release exported from it."""
    with tarfile.open(ARCHIVES / f"{version}.tar.gz") as packed:
        packed.extractall(world.folder, filter="data")
    kind = world.database.partition(":")[0]
    shutil.copytree(world.folder / kind, world.folder, dirs_exist_ok=True)
    if kind == "postgresql":
        import psycopg

        with psycopg.connect(world.database) as connection:
            connection.execute((world.folder / "dump.sql").read_text(encoding="utf-8"))
    world.now = START + timedelta(days=2, hours=1)
    return [json.loads(line) for line in (world.folder / "export.jsonl").read_text("utf-8").splitlines()]


def _live(world, checkout, version):
    """A digest that is sent, one that a recipient still waits for, and a poll that is killed as it reads.

    After 1.0.0 there are also taps, signed links, and a second reader with a mailbox.
    """
    proxy, world.now = world.site(), START
    shutil.copytree(checkout / "digest/render/templates", world.folder / "templates")
    edition = {
        "to": [READER, LATE_READER],
        "max_stories": 5,
        "formats": ["html", "md", "txt", "json", "atom"],
    }
    more = {"templates": "templates", "timezone": "Europe/Berlin", "fetch": {"proxy": proxy.base}}
    feeds, steers = list(FEEDS.values()), version != "1.0.0"
    if steers:
        own = {"name": "daily", "folder": "out", "feeds": [feed["url"] for feed in feeds]} | edition
        hers = {"name": "letters", "reader": "anna", "to": [SECOND_READER], "feeds": ["maildir:Mail"]}
        more |= {"editions": [own, hers], "web": {"public_url": PAGES}}
        feeds.append("maildir:Mail")
    world.configure(*feeds, edition=edition, **more)
    with Checkout(checkout, world) as released:
        for day in range(2):
            serve(proxy, day + 1)
            if steers:
                post(world, day)
            assert released.do("run")
            world.mail.refuse = {LATE_READER: "451 Try later"}
            world.later(days=1)
        serve(proxy, 3)
        proxy.latency = 1
        proxy.watch = lambda path: path.startswith("/wire-2") and kill(released.process)
        assert not released.do("poll")

    def command(*words):
        whole = [released.python, "-m", "digest", "--config", world.config, *words]
        return subprocess.check_output(whole, cwd=checkout)

    (world.folder / "export.jsonl").write_bytes(command("export"))
    if steers:
        for id_, reaction in enumerate(("like", "dislike", "save", "follow"), 1):
            command(reaction, str(id_))
        (world.folder / "mail.html").write_text(world.mail.to()[0].get_body(["html"]).get_content(), "utf-8")


def _pack(checkout, folder):
    ask = [Checkout(checkout, None).python, "-c", "import digest; print(digest.__version__, end='')"]
    version = subprocess.check_output(ask, cwd=checkout, text=True)
    with Cluster() as cluster:
        for kind, database in {"sqlite": None, "postgresql": cluster.new_database()}.items():
            (folder / kind).mkdir()
            with World(folder / kind, database) as world:
                _live(world, checkout, version)
        dump = subprocess.check_output(["pg_dump", "--inserts", "--no-owner", database], text=True)
    (folder / "postgresql/dump.sql").write_text(re.sub(r"(?m)^\\.*", "", dump), encoding="utf-8")
    with closing(sqlite3.connect(folder / "sqlite/digest.db")) as connection:
        connection.execute("VACUUM")
    with tarfile.open(ARCHIVES / f"{version}.tar.gz", "w:gz") as packed:
        for each in folder.iterdir():
            packed.add(each, each.name, filter=lambda file: None if file.name.endswith(".lock") else file)


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        _pack(Path(sys.argv[1]).absolute(), Path(temporary))
