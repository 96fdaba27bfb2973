"""Whether a daemon is running. Each holds a shared lock, which costs no writes and dies with it."""

import fcntl
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, func, select, text
from sqlalchemy.exc import DBAPIError

from digest.files import locked
from digest.model.errors import Outage
from digest.model.hashing import fingerprint
from digest.store.database import Database

_KEY = fingerprint("daemon") % 2**31
_HELD = text("""
    SELECT count(*) FROM pg_locks l JOIN pg_database d ON d.oid = l.database
    WHERE d.datname = current_database() AND locktype = 'advisory' AND classid = 0 AND objid::bigint = :key
""")


@contextmanager
def as_daemon(database: Database) -> Iterator[Callable[[], None]]:
    """Hold the lock. What is yielded takes it again if a restart of the database server has dropped it."""
    if database.file:
        with locked(_lock_file(database.file), fcntl.LOCK_SH):
            yield lambda: None
        return
    holder: Connection | None = None

    def renew() -> None:
        nonlocal holder
        with suppress(DBAPIError):
            if holder and holder.scalar(select(1)):
                return
        holder = None
        with suppress(Outage, DBAPIError):
            stack.close()
            connection = stack.enter_context(database.connection())
            stack.callback(connection.invalidate)  # in the pool it would keep the lock
            connection.execution_options(isolation_level="AUTOCOMMIT")
            connection.execute(select(func.pg_advisory_lock_shared(_KEY)))
            holder = connection

    with ExitStack() as stack:
        renew()
        yield renew


def is_daemon_running(database: Database) -> bool:
    if not database.file:
        with database.reading() as tx:
            return bool(tx.scalar(_HELD, {"key": _KEY}))
    # Two who ask at once would take each other for a daemon.
    try:
        with database.lock("asking"), locked(_lock_file(database.file), fcntl.LOCK_EX | fcntl.LOCK_NB):
            return False
    except BlockingIOError:
        return True


def _lock_file(archive: Path) -> Path:
    return Path(f"{archive.resolve()}.daemon.lock")
