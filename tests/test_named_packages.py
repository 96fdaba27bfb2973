"""APScheduler runs the daemon's jobs, and SQLAlchemy stores everything."""

import inspect
import signal

from sqlalchemy import Engine, event, select

from digest.daemon import service, tasks
from digest.logs import LogOptions
from digest.manage.checks import check
from digest.settings.loading import Watched
from digest.store.tables import metadata


def test_apscheduler_runs_the_daemons_jobs(world, monkeypatch):
    site, handlers, callers = world.site(), {}, set()
    world.configure(site.feed([]))

    def in_child(config, log_options, stopping, task):
        if task is tasks.migrate:
            return
        callers.update(frame.frame.f_globals["__name__"].partition(".")[0] for frame in inspect.stack(0))
        handlers[signal.SIGTERM]()

    monkeypatch.setattr(signal, "signal", handlers.__setitem__)
    monkeypatch.setattr(service, "in_child", in_child)
    service.run(Watched(world.config, check), LogOptions())
    assert "apscheduler" in callers


def test_sqlalchemy_writes_every_row_of_a_run(world):
    site, written = world.site(), set()
    world.configure(site.feed(world.news(site, 2)))

    def note(_connection, _cursor, statement, *_):
        if statement.startswith("INSERT INTO"):
            written.add(statement.split()[2].strip('"'))

    event.listen(Engine, "before_cursor_execute", note)
    try:
        world.run()
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    with world.context() as context, context.database.reading() as tx:
        filled = {name for name, table in metadata.tables.items() if tx.execute(select(table)).first()}
    assert {"articles", "texts", "digests", "deliveries"} <= filled <= written
