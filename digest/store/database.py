"""Opening SQLite or PostgreSQL, with transactions and locks that mean the same on both."""

import fcntl
import json
import logging
import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from sqlalchemy import (
    ColumnElement,
    Connection,
    Engine,
    bindparam,
    create_engine,
    func,
    inspect,
    select,
    text,
)
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError

from digest.files import OWNER_ONLY, hand_over, keep_from_others, locked, replacing
from digest.model.errors import DigestError, MissingExtra, Outage, UsageError
from digest.model.hashing import fingerprint
from digest.settings.values import sqlite_file
from digest.store.tables import REVISION
from digest.text.addresses import redacted
from digest.text.clean import one_line

log = logging.getLogger(__name__)

Transaction = Connection
LEAST_SQLITE = (3, 35)
"""The first version with RETURNING."""
BUSY_SECONDS = 30
_DAEMON = fingerprint("daemon") % 2**31
_DAEMONS = text("""
    SELECT count(*) FROM pg_locks l JOIN pg_database d ON d.oid = l.database
    WHERE d.datname = current_database() AND locktype = 'advisory' AND classid = 0 AND objid::bigint = :key
""")
_ADVICE = {
    "is full": "Free some space and try again; nothing stored is lost.",
    "no space": "Free some space and try again; nothing stored is lost.",
    "i/o error": "Check that the disk has space and is sound, and try again.",
    "is locked": f"Another program has been writing to it for {BUSY_SECONDS} s. Close that, and try again.",
    "not a database": "Check `database` in the config, or restore a backup.",
    "malformed": "Restore a backup.",
    "readonly": "Check the permissions of the file and its folder.",
    "unable to open": "Check the permissions of the file and its folder.",
    "connection": "Check that the server is running, and `database` in the config.",
}


class Database:
    """An archive, migrated to the current schema when it is opened, unless it is told not to `upgrade`."""

    def __init__(self, url: str, *, upgrade: bool = True) -> None:
        self.file = sqlite_file(url)
        self.name = str(self.file or redacted(url))
        self._engine = _sqlite(self.file) if self.file else _postgresql(url)
        with self.lock("schema"):
            self.was_outdated = (revision := self._revision()) != REVISION
            if self.was_outdated and upgrade:
                self._upgrade(revision)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                try:
                    yield connection
                except Exception:
                    connection.invalidate()  # after a failed commit it may still hold locks
                    raise
        except DBAPIError as error:
            cause = redacted(one_line(str(error.orig))).rstrip(".?")
            advice = next((advice for sign, advice in _ADVICE.items() if sign in cause.lower()), "")
            kind = DigestError if isinstance(error, IntegrityError | DataError) else Outage
            raise kind(f"The database {self.name} failed: {cause}. {advice}".strip()) from error

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        """See one state of the archive, without holding up any writer."""
        with self.connection() as connection:
            if self.file:
                connection.exec_driver_sql("BEGIN")
            yield connection if self.file else connection.execution_options(isolation_level="REPEATABLE READ")

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        with self.connection() as connection:
            if self.file:
                # A deferred transaction that reads and then writes fails at once when another has written.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    @contextmanager
    def lock(self, name: str) -> Iterator[None]:
        """Wait for our turn among all processes that use this archive. The lock dies with its holder."""
        if self.file:
            with locked(self._lock_file(name)):
                yield
            return
        with self.connection() as connection:
            connection.execution_options(isolation_level="AUTOCOMMIT")
            connection.execute(select(func.pg_advisory_lock(fingerprint(name))))
            try:
                yield
            finally:
                with suppress(DBAPIError):  # a lost connection has let go already
                    connection.execute(select(func.pg_advisory_unlock(fingerprint(name))))

    @contextmanager
    def as_daemon(self) -> Iterator[Callable[[], None]]:
        """Hold a shared lock, which costs no writes and dies with the daemon.

        What is yielded takes it again if a restart of the database server has dropped it.
        """
        if self.file:
            with locked(self._lock_file("daemon"), fcntl.LOCK_SH):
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
                connection = stack.enter_context(self.connection())
                stack.callback(connection.invalidate)  # in the pool it would keep the lock
                connection.execution_options(isolation_level="AUTOCOMMIT")
                connection.execute(select(func.pg_advisory_lock_shared(_DAEMON)))
                holder = connection

        with ExitStack() as stack:
            renew()
            yield renew

    def is_daemon_running(self) -> bool:
        if not self.file:
            with self.reading() as tx:
                return bool(tx.scalar(_DAEMONS, {"key": _DAEMON}))
        # Two who ask at once would take each other for a daemon.
        try:
            with self.lock("asking"), locked(self._lock_file("daemon"), fcntl.LOCK_EX | fcntl.LOCK_NB):
                return False
        except BlockingIOError:
            return True

    def snapshot(self, path: Path) -> None:
        """Copy a SQLite archive to a file."""
        with replacing(path, private=True) as draft, self.connection() as connection:
            connection.exec_driver_sql("VACUUM INTO ?", (str(draft),))

    def _lock_file(self, name: str) -> Path:
        return Path(f"{os.path.realpath(self.name)}.{name}.lock")

    def _upgrade(self, revision: str | None) -> None:
        from digest.store import migrate

        if revision and revision > REVISION:
            raise DigestError(
                f"{self.name} was written by a newer version of Digest. Upgrade Digest to open it."
            )
        if revision and self.file:
            log.info(
                "Upgrading the database. A copy of it as it was goes to %s.before-%s", self.file, revision
            )
            self.snapshot(Path(f"{self.file}.before-{revision}"))
            keep_from_others(self.file, *(Path(f"{self.file}-{part}") for part in ("wal", "shm")))
        elif revision:
            log.info("Upgrading the database. A copy of it as it was goes to the schema before_%s", revision)
            with self.writing() as tx:
                migrate.copy_tables(tx, f"before_{revision}")
        with self.connection() as connection:
            migrate.upgrade(connection)
        self.close()  # later connections have foreign keys on again

    def _revision(self) -> str | None:
        with self.reading() as tx:
            if not inspect(tx).has_table("alembic_version"):
                return None
            return tx.scalar(text("SELECT version_num FROM alembic_version"))  # type: ignore[no-any-return]


def take_turn(tx: Transaction) -> None:
    """Run alone among the transactions that call this, as every writer does on SQLite."""
    if tx.dialect.name == "postgresql":
        tx.execute(select(func.pg_advisory_xact_lock(fingerprint("turn"))))


def among(column: Any, values: Iterable[object]) -> ColumnElement[bool]:
    """The values go into the statement itself, as a database takes only so many parameters."""
    found: ColumnElement[bool] = column.in_(bindparam(None, list(values), literal_execute=True))
    return found


def shadow(tx: Transaction, *tables: str) -> None:
    """Hide tables behind temporary copies, which a reading transaction may change, until it ends."""
    for table in tables:
        tx.exec_driver_sql(f"CREATE TEMPORARY TABLE {table} AS SELECT * FROM {table}")


_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def _sqlite(file: Path) -> Engine:
    if sqlite3.sqlite_version_info < LEAST_SQLITE:
        raise UsageError(
            f"Digest needs SQLite {LEAST_SQLITE[0]}.{LEAST_SQLITE[1]} or later, and this Python has "
            f"{sqlite3.sqlite_version}. Install a newer Python, or use PostgreSQL."
        )
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(OWNER_ONLY, exist_ok=False)  # it holds the addresses that private feeds have moved to
        hand_over(file, like=file.parent)
    if not os.access(file.parent, os.W_OK):
        raise UsageError(f"The folder of the database {file} must be writable, even to search it.")

    def connect() -> sqlite3.Connection:
        connection = sqlite3.connect(
            file, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA journal_size_limit = 16000000")
        connection.execute("PRAGMA foreign_keys = ON")
        return connection

    return create_engine("sqlite:///file", creator=connect, json_serializer=_json)


def _postgresql(url: str) -> Engine:
    try:
        return create_engine(
            url.replace("postgresql://", "postgresql+psycopg://", 1),
            json_serializer=_json,
            pool_pre_ping=True,
            connect_args={"connect_timeout": 10, "client_encoding": "utf8"},
        )
    except ImportError:
        raise MissingExtra("PostgreSQL", "postgres") from None
    except ValueError:
        raise UsageError('Write the database like "postgresql://user:password@host:5432/digest".') from None
