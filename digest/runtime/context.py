"""What every step works with, and telling the archive what the config says."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from math import inf
from pathlib import Path

from digest.model.clock import Clock
from digest.model.document import LanguageModel
from digest.model.errors import UsageError
from digest.settings import Feed, Settings
from digest.settings.environment import refuse_moved
from digest.settings.loading import load
from digest.store import editions, feeds, ownership, senders, succession
from digest.store.database import Database, Transaction, shadow, take_turn


@dataclass(slots=True)
class Patience:
    """The seconds that a language model still has, and how it has done. All editions of a run share this."""

    in_all: float = inf
    for_an_answer: float = 90
    wanted: int = 0
    asked: set[int] = field(default_factory=set)
    given_up: dict[LanguageModel, str | None] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Context:
    """`feeds` are the configured feeds by their ids in the archive."""

    settings: Settings
    database: Database
    clock: Clock
    feeds: dict[int, Feed]
    patience: Patience = field(default_factory=Patience)


def prepare(settings: Settings, database: Database, clock: Clock) -> Context:
    with database.writing() as tx:
        register(tx, settings, clock())
        return Context(settings, database, clock, feeds.ids(tx, settings.polled))


def register(tx: Transaction, settings: Settings, now: datetime) -> None:
    """Tell the archive which feeds and editions the config has now."""
    take_turn(tx)
    if settings.numbered:
        refuse_moved(settings.numbered, ownership.bind_secrets(tx, {*settings.numbered.values()}))
    owner, signature = ownership.owner(tx)
    if (owner, signature) == (settings.file, settings.signature):
        return
    if owner and owner != settings.file:
        _refuse_to_share(settings, owner)
    feeds.update(tx, settings.polled, settings.fetch.every, now)
    senders.refile(tx, feeds.ids(tx, settings.polled))
    feeds.add(tx, settings.polled, settings.fetch.every)
    wanted = _feeds_by_edition(tx, settings)
    for new, old in succession.former_names(tx, wanted, settings.audiences, now).items():
        succession.rename_edition(tx, old, new)
    editions.subscribe(tx, wanted, now)
    succession.carry_on_renamed_feeds(tx, feeds.ids(tx, settings.polled).keys())
    ownership.take(tx, settings.file, settings.signature, settings.audiences)


@contextmanager
def rehearsing(settings: Settings, database: Database, clock: Clock) -> Iterator[tuple[Transaction, Context]]:
    """See the archive as it will be once it knows the config, without writing to it or waiting for a writer.

    An edition that has just been renamed still has its old name here.
    """
    with database.reading() as tx:
        if ownership.owner(tx)[1] != settings.signature:
            shadow(tx, "feeds", "subscriptions")
            feeds.update(tx, settings.polled, settings.fetch.every, clock())
            former = succession.former_names(tx, _feeds_by_edition(tx, settings), settings.audiences, clock())
            named = [
                each.model_copy(update={"name": former.get(each.name, each.name)})
                for each in settings.editions
            ]
            settings = settings.model_copy(update={"editions": tuple(named)})
            editions.subscribe(tx, _feeds_by_edition(tx, settings), clock())
        yield tx, Context(settings, database, clock, feeds.ids(tx, settings.polled))


def _feeds_by_edition(tx: Transaction, settings: Settings) -> dict[str, set[int]]:
    by_id = feeds.ids(tx, settings.polled)
    return {each.name: {id_ for id_, feed in by_id.items() if each.takes(feed)} for each in settings.editions}


def _refuse_to_share(settings: Settings, owner: Path) -> None:
    """Two configs would take each other's articles. One that has moved, or a copy, is no second one."""
    if not owner.exists():
        return
    with suppress(UsageError):
        other = load(owner)
        if other.database != settings.database or (other.signature, other.editions) == (
            settings.signature,
            settings.editions,
        ):
            return
    raise UsageError(
        f"{settings.file} names the same database as {owner}, and each config needs its own. "
        f'Set one at the top, as in database = "{settings.file.stem}-archive.db". '
        "If this config replaces that one, move that one away."
    )
