"""Which config an archive belongs to, and what must be remembered of that config's earlier versions."""

from collections.abc import Mapping, Set
from pathlib import Path

from sqlalchemy import select

from digest.settings.edition_config import Audience
from digest.store.database import Transaction
from digest.store.tables import owners, secret_sites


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
