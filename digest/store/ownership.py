"""Which config an archive belongs to, what it remembers of that config's earlier versions, and its key."""

from collections.abc import Mapping, Set
from pathlib import Path
from secrets import token_hex

from sqlalchemy import select

from digest.settings.edition_config import Audience
from digest.store.database import Transaction, take_turn
from digest.store.tables import link_keys, owners, secret_sites


def owner(tx: Transaction) -> tuple[Path | None, int | None]:
    """The config, and its signature when it was last taken up."""
    row = tx.execute(select(owners)).first()
    return (Path(row.config), row.signature) if row else (None, None)


def audiences(tx: Transaction) -> dict[str, Audience]:
    return {name: Audience(*each) for name, each in (tx.scalar(select(owners.c.audiences)) or {}).items()}


def take(tx: Transaction, config: Path, signature: int, present: Mapping[str, Audience]) -> None:
    known = {**audiences(tx), **present}
    tx.execute(owners.delete())
    tx.execute(owners.insert().values(config=str(config), signature=signature, audiences=known))


def bind_secrets(tx: Transaction, bindings: Set[tuple[int, str]]) -> set[tuple[int, str]]:
    """Remember the sites of the secrets that are new, and return all that were known before."""
    known = {(row.secret, row.site) for row in tx.execute(select(secret_sites))}
    for secret, site in bindings - known:
        tx.execute(secret_sites.insert().values(secret=secret, site=site))
    return known


def link_key(tx: Transaction) -> str | None:
    """What signs the links in mails. It is kept here so that every machine has the same."""
    return tx.scalars(select(link_keys.c.secret)).first()


def provide_link_key(tx: Transaction) -> str:
    """The key, which is made when it is first needed."""
    take_turn(tx)
    if not (key := link_key(tx)):
        tx.execute(link_keys.insert().values(secret=(key := token_hex())))
    return key
