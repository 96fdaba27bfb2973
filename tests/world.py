"""An installation of Digest, with sites and a mail server around it and a clock that tests can set."""

import asyncio
import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from itertools import count

import tomlkit

from digest import Archive
from digest.daemon.duties import Duties
from digest.manage.checks import check
from digest.model.poll_totals import PollTotals
from digest.pipeline import steps
from digest.runtime.context import prepare
from digest.settings.loading import Watched, load
from digest.store.database import Database
from tests.mailbox import Mailbox
from tests.sites import Item, Site, invent, page

READER = "reader@example.org"


def links(items):
    return sorted(item.link for item in items)


def wait_until(holds, seconds=30):
    deadline = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)


def kill(process):
    """End a command and its workers, without warning."""
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)


class World:
    def __init__(self, folder, database=None):
        self.folder, self.config = folder, folder / "digest.toml"
        self.database = database or f"sqlite:///{folder}/digest.db"
        self.now = datetime.now(UTC).replace(microsecond=0)
        self.sites, self._processes, self._seeds = [], [], count()
        self._loop = asyncio.new_event_loop()

    def __enter__(self):
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self.mail = Mailbox().start()
        return self

    def __exit__(self, *_):
        for process in self._processes:
            kill(process)
            process.wait()
        for site in self.sites:
            site.stop()
        self.mail.stop()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    # The surroundings

    def site(self, **options):
        self.sites.append(Site(self._loop, f"Outlet {len(self.sites) + 1}", **options).start())
        return self.sites[-1]

    def news(self, site, number, hours_old=1, **fields):
        """Put new articles on a site, and return the items that a feed would list them with."""
        items = []
        for seed in (next(self._seeds) for _ in range(number)):
            title, teaser, text = invent(seed)
            link = site.serve(f"/news/{seed}", page(title, text))
            date = None if hours_old is None else self.now - timedelta(hours=hours_old)
            usual = {
                "title": title,
                "link": link,
                "text": text,
                "teaser": teaser,
                "guid": f"id-{seed}",
                "date": date,
            }
            items.append(Item(**usual | fields))
        return items

    def configure(self, *feeds, edition=None, **more):
        settings = {
            "timezone": "UTC",
            "database": self.database,
            "smtp": {
                "host": "127.0.0.1",
                "port": self.mail.port,
                "security": "none",
                "sender": "digest@example.org",
            },
            "editions": [{"name": "daily", "to": [READER], "folder": "out"} | (edition or {})],
            "feeds": [{"url": feed} if isinstance(feed, str) else feed for feed in feeds],
        }
        self.config.write_text(tomlkit.dumps(settings | more), encoding="utf-8")

    def clock(self):
        return self.now

    def later(self, **span):
        self.now += timedelta(**span)

    # The pipeline in this process, on the world's clock

    @contextmanager
    def context(self):
        settings = load(self.config, check)
        with Database(settings.database) as database:
            yield prepare(settings, database, self.clock)

    def poll(self, only_due=False):
        with self.context() as context:
            steps.poll_and_read(context, totals := PollTotals(), only_due=only_due)
            steps.prune(context)
        return totals

    def publish(self):
        with self.context() as context:
            for edition in context.settings.editions:
                steps.compose(context, edition)
            return steps.deliver(context)

    def run(self):
        totals = self.poll()
        self.publish()
        return totals

    @contextmanager
    def duties(self):
        """Yield the daemon's jobs."""
        config = Watched(self.config, check)
        with Database(self.database) as database:

            def run(task):
                task(prepare(config.current(), database, self.clock))

            yield Duties(config.current, database, self.clock, run).all()

    @contextmanager
    def daemon(self):
        """Yield a tick: the daemon's jobs, one after another."""
        with self.duties() as jobs:
            yield lambda: [job() for job in jobs]

    def sql(self, statement):
        with Database(self.database) as database, database.writing() as tx:
            tx.exec_driver_sql(statement)

    def archive(self):
        return Archive(load(self.config), self.clock)

    # The command, on the real clock

    def start(self, *arguments, **options):
        command = [sys.executable, "-m", "digest", "--config", self.config, *map(str, arguments)]
        options = {"stdin": subprocess.DEVNULL, "cwd": self.folder} | options
        self._processes.append(subprocess.Popen(command, start_new_session=True, **options))
        return self._processes[-1]

    def command(self, *arguments, status=0, text="", **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = self.start(*arguments, encoding="utf-8", **pipes | options)
        out, err = process.communicate(text, timeout=120)
        assert "Traceback" not in err, err
        assert process.returncode == status, err
        return subprocess.CompletedProcess(arguments, status, out, err)

    def records(self, *arguments, **options):
        return [json.loads(line) for line in self.command(*arguments, **options).stdout.splitlines()]

    # What came of it

    def stored(self):
        with self.archive() as archive:
            return list(archive.export())

    def article(self, item):
        (found,) = [article for article in self.stored() if article.url == item.link]
        return found

    def health(self):
        with self.archive() as archive:
            return archive.status().feeds

    def digests(self, folder="out"):
        files = sorted(
            (self.folder / folder).glob("*-[0-9]*.json"), key=lambda path: path.stem.rpartition("-")[2]
        )
        return [json.loads(path.read_text(encoding="utf-8")) for path in files]

    def published(self, folder="out", field="url"):
        """A field of every article in every digest written so far, repeats included."""
        stories = [story for digest in self.digests(folder) for story in digest["stories"]]
        return sorted(article[field] for story in stories for article in story["articles"])
