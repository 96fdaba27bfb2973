"""Consistent copies of a whole archive, made while it is in use."""

from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import func, select

from digest.model.errors import UsageError
from digest.settings.values import sqlite_file
from digest.store import index, tables
from digest.store.database import Database

BATCH = 500


def back_up(source: Database, url: str) -> str:
    """Copy an archive to a file that does not exist yet, or to an empty database. Return the copy's name."""
    if not (path := sqlite_file(url)):
        with Database(url) as target:
            copy(source, target)
        return target.name
    if path.exists():
        raise UsageError(f"{path} exists already. Give a new name.")
    path.parent.mkdir(parents=True, exist_ok=True)
    if source.file:
        source.snapshot(path)
    else:
        with TemporaryDirectory(dir=path.parent) as folder:
            with Database(f"sqlite:///{folder}/draft") as target:
                copy(source, target)
            Path(folder, "draft").replace(path)
    return str(path)


def copy(source: Database, target: Database) -> None:
    """Copy every row, ids included, into an empty archive of either kind. All of it arrives, or none."""
    with source.reading() as old, target.writing() as new:
        if new.scalar(select(func.count()).select_from(tables.feeds)):
            raise UsageError(f"{target.name} already holds an archive. Give an empty database.")
        for table in tables.metadata.sorted_tables:
            for rows in old.execute(select(table).execution_options(yield_per=BATCH)).mappings().partitions():
                new.execute(table.insert(), [dict(row) for row in rows])
            if not target.file and "id" in table.c:
                last = select(func.max(table.c.id)).scalar_subquery()
                new.execute(select(func.setval(func.pg_get_serial_sequence(table.name, "id"), last)))
        for start in range(0, new.scalar(select(func.max(tables.articles.c.id))) or 0, BATCH):
            index.add(new, index.stored(new, range(start + 1, start + BATCH + 1)))
