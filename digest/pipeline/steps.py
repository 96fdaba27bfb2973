"""The four steps, as their callers see them: poll, read, compose and deliver.

Each holds a lock, so a second run waits its turn. Each is imported when it runs: polling needs no scipy or
Jinja, and publishing no aiohttp.
"""

import asyncio
import logging
from datetime import datetime
from typing import TYPE_CHECKING

from digest.model.delivery import Delivery
from digest.model.digest import Digest
from digest.model.errors import DigestError, EditionFailed, Outage, cause_of
from digest.model.poll_totals import PollTotals
from digest.runtime.context import Context
from digest.settings import Edition
from digest.store import editions, readings

if TYPE_CHECKING:
    from digest.runtime.resources import Round

log = logging.getLogger(__name__)

LOOK_AGAIN_SECONDS = 5
PRUNED_AT_ONCE = 500


def poll_and_read(context: Context, totals: PollTotals, *, only_due: bool = False) -> None:
    """Without `only_due`, back-off and max-age do not apply."""
    from digest.runtime.resources import equipped, new_round

    async def run() -> None:
        with equipped(context.database) as (pool, writer):
            async with new_round(context, pool, writer, totals) as round_:
                await side_by_side(round_, only_due=only_due)

    with context.database.lock("poll"):
        if not only_due:
            with context.database.writing() as tx:
                readings.make_all_due(tx)
        asyncio.run(run())


async def side_by_side(round_: "Round", *, only_due: bool) -> None:
    """Steps one and two overlap, so that the network and every core are busy at once."""
    from digest.pipeline.poll import poll
    from digest.pipeline.read import read

    try:
        async with asyncio.TaskGroup() as group:
            reading = group.create_task(read(round_))
            await poll(round_, only_due=only_due)
            # A slow site's pages must not keep the other feeds from being polled when they fall due.
            while not await round_.is_read_within(LOOK_AGAIN_SECONDS):
                if only_due:
                    await poll(round_, only_due=True)
            reading.cancel()
    except* DigestError as errors:
        raise _first(errors) from None


def compose(context: Context, edition: Edition, *, serving: datetime | None = None) -> Digest | None:
    from digest.pipeline.compose import compose

    with context.database.lock("compose"):
        try:
            return compose(context, edition, serving)
        except Outage:
            raise
        except Exception as error:
            cause, foreseen = cause_of(error), isinstance(error, DigestError)
            log.error("The %s digest could not be made: %s", edition.name, cause, exc_info=not foreseen)
            with context.database.writing() as tx:
                editions.set_failure(tx, edition.name, cause)
            raise EditionFailed(cause) from error


def deliver(context: Context, *, only_due: bool = False) -> list[Delivery]:
    from digest.pipeline.deliver import deliver

    with context.database.lock("deliver"):
        return deliver(context, only_due=only_due)


def prune(context: Context) -> None:
    """Move searches on from what they did not match, and delete the texts that are older than `keep`."""
    for edition in (each for each in context.settings.editions if each.search):
        with context.database.writing() as tx:
            editions.pass_over(tx, edition, context.clock())
    while keep := context.settings.keep:
        with context.database.writing() as tx:
            if readings.drop_texts(tx, context.clock() - keep, PRUNED_AT_ONCE) < PRUNED_AT_ONCE:
                return


def _first(error: BaseException) -> BaseException:
    return _first(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error
