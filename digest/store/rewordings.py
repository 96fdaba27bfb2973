"""What a language model has written, kept so that it is asked once, whichever digest needs the text."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import select

from digest.store.database import Transaction, take_turn
from digest.store.tables import rewordings

KEPT = timedelta(days=8)


class Answer(NamedTuple):
    """A text, or why there is none. Unless that is `final`, the model is asked again."""

    text: str | None = None
    fault: str | None = None
    final: bool = True


def find(tx: Transaction, key: int) -> Answer:
    row = tx.execute(select(*rewordings.c[Answer._fields]).where(rewordings.c.key == key)).first()
    return Answer(*row) if row else Answer(None, "there was no time", False)


def save(tx: Transaction, key: int, answer: Answer, now: datetime) -> None:
    take_turn(tx)
    tx.execute(rewordings.delete().where((rewordings.c.key == key) | (rewordings.c.made < now - KEPT)))
    tx.execute(rewordings.insert().values(key=key, made=now, **answer._asdict()))
