"""Doing what a reader's tap asks for, whether it comes from a command, a page or a mail."""

import logging
from collections.abc import Mapping, Sequence
from datetime import datetime

from digest.model.taste import Reaction
from digest.render.signing import tap_in
from digest.store import articles, follows, ownership, reactions
from digest.store.database import Transaction
from digest.taste.traits import CHARACTERS, traits

log = logging.getLogger(__name__)

_OPPOSITES: dict[Reaction, Reaction] = {"like": "dislike", "dislike": "like"}


def react(tx: Transaction, reader: str, reaction: Reaction, ids: Sequence[int], now: datetime) -> None:
    found = articles.load(tx, ids, characters=CHARACTERS)
    if reaction == "follow":
        for article in found:
            follows.begin(tx, reader, article.id)
        return
    taught = {article.id: traits(article) for article in found}
    if reaction in _OPPOSITES:
        reactions.remove(tx, reader, _OPPOSITES[reaction], taught)
    reactions.add(tx, reader, reaction, taught, now)


def take_mailed(tx: Transaction, subjects: Mapping[int, str], now: datetime) -> None:
    """`subjects` go by their mails' fingerprints, since a mailbox may give out a mail more than once."""
    for mail, subject in subjects.items():
        if not (tap := tap_in(subject, ownership.provide_link_key(tx))):
            log.warning("A tap by mail is ignored: its subject was changed, or it is not from here.")
        elif reactions.is_first_reading(tx, mail):
            reader, article, reaction = tap
            react(tx, reader, reaction, [article], now)
