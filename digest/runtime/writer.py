"""Writing in batches without stalling the downloads."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from digest.model.errors import Outage
from digest.store.database import Database, Transaction

LONGEST_GATHERING = 0.05

T = TypeVar("T")
_Change = tuple[Callable[[Transaction], Any], Future[Any]]


class BatchWriter:
    """Commits on a thread of its own. The changes that arrive during one commit share the next."""

    def __init__(self, database: Database) -> None:
        self._database, self._thread, self._queued = database, ThreadPoolExecutor(1), deque[_Change]()

    def write(self, change: Callable[[Transaction], T]) -> Awaitable[T]:
        """Done once the change is on disk, so that nobody runs ahead of the database."""
        self._queued.append((change, done := Future[T]()))
        self._thread.submit(self._drain)
        return asyncio.wrap_future(done)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    def _drain(self) -> None:
        began, queued = time.monotonic(), (self._queued.popleft() for _ in range(len(self._queued)))
        if batch := [(change, done) for change, done in queued if done.set_running_or_notify_cancel()]:
            self._commit(batch)
        if self._queued:  # most of a commit's cost is fixed, so a busy writer lets changes gather
            time.sleep(min(LONGEST_GATHERING, 4 * (time.monotonic() - began)))

    def _commit(self, batch: list[_Change]) -> None:
        try:
            with self._database.writing() as tx:
                results = [(done, change(tx)) for change, done in batch]
        except Exception as error:
            for change, done in batch:
                if len(batch) == 1 or isinstance(error, Outage):
                    done.set_exception(error)
                else:
                    self._commit([(change, done)])  # so that only the change at fault fails
        else:
            for done, result in results:
                done.set_result(result)
