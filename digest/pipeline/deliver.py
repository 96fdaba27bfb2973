"""Step four: try the pending deliveries, and record how each went."""

import logging
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from functools import lru_cache, partial

from digest.deliver.lanes import in_turn
from digest.deliver.mail import Mailer
from digest.deliver.refusals import Unconfirmed
from digest.model.delivery import Delivery
from digest.model.errors import DigestError, Outage, SendFailed, cause_of
from digest.pipeline.parcel import Parcel
from digest.runtime.context import Context
from digest.settings import Edition
from digest.store import deliveries, digests
from digest.store.database import Transaction

log = logging.getLogger(__name__)

PATIENCE = timedelta(weeks=1)
_PARCELS_KEPT = 32


def deliver(context: Context, *, only_due: bool) -> list[Delivery]:
    """Return the deliveries that were tried, as they stand now. A destination's go in order."""
    editions = {edition.name: edition for edition in context.settings.editions}
    lanes = defaultdict(list)
    with context.database.writing() as tx:
        _readdress(tx, editions)
        for each in deliveries.pending(tx):
            if not only_due or each.is_due(context.clock()):
                lanes[each.channel, each.target].append(each)

    @lru_cache(_PARCELS_KEPT)
    def parcel(edition: str, digest: int) -> Parcel:
        with context.database.reading() as tx:
            return Parcel(context, editions[edition], digests.by_id(tx, digest))

    def send(delivery: Delivery) -> str | None:
        if delivery.edition not in editions:
            return None
        return parcel(delivery.edition, delivery.digest).send(delivery, mailer)

    def work_off(lane: list[Delivery]) -> list[Delivery]:
        return [_attempt(context, delivery, send) for delivery in lane]

    with Mailer(context.settings.smtp) as mailer:
        tried = in_turn(partial(work_off, lane) for lane in lanes.values())
    return sorted((delivery for lane in tried for delivery in lane), key=lambda delivery: delivery.id)


def begun(delivery: Delivery, now: datetime) -> Delivery:
    """A delivery with one more attempt, and the next one put off."""
    wait = timedelta(minutes=min(60, 2 ** min(delivery.attempts, 6)))
    return replace(delivery, attempts=delivery.attempts + 1, due=now + wait)


def after_failure(delivery: Delivery, error: Exception, now: datetime) -> Delivery:
    cause = str(error) if isinstance(error, DigestError) else f"it failed with {cause_of(error)}."
    failed = replace(delivery, error=cause)
    if isinstance(error, SendFailed) and error.final:
        return replace(failed, state="refused")
    # A server that takes every mail and confirms none would otherwise deliver a copy an hour.
    unconfirmed_twice = isinstance(error, Unconfirmed) and failed.error == delivery.error
    # One jump of the clock must not end it.
    too_old = now - delivery.made > PATIENCE and delivery.attempts > 3
    return replace(failed, state="expired") if unconfirmed_twice or too_old else failed


def _readdress(tx: Transaction, editions: Mapping[str, Edition]) -> None:
    """Give what waits for a recipient or chat that the config has replaced to the one that took its place."""
    for delivery in deliveries.pending(tx):
        if (edition := editions.get(delivery.edition)) and delivery.channel != "folder":
            present = edition.to if delivery.channel == "mail" else edition.chats
            if delivery.target not in present:
                served = deliveries.targets(tx, delivery.digest)
                if successor := next((target for target in present if target not in served), None):
                    deliveries.readdress(tx, delivery.id, successor)


def _attempt(context: Context, delivery: Delivery, send: Callable[[Delivery], str | None]) -> Delivery:
    # Saved first: a database that cannot record a send then prevents it, instead of causing copy after copy.
    delivery = _saved(context, begun(delivery, context.clock()))
    try:
        target = send(delivery)
    except Outage:
        raise
    except Exception as error:  # whatever it is, the other deliveries go on
        if not isinstance(error, DigestError):
            log.error("Sending the %s digest to %s failed", delivery.edition, delivery.target, exc_info=error)
        return _saved(context, after_failure(delivery, error, context.clock()))
    if target is None:
        return _saved(context, replace(delivery, state="cancelled"))
    return _saved(context, replace(delivery, state="sent", target=target, error=None))


def _saved(context: Context, delivery: Delivery) -> Delivery:
    with context.database.writing() as tx:
        deliveries.save(tx, delivery)
    return delivery
