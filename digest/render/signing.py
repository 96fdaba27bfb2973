"""The signatures with which a link in a mail speaks for one reader about one story."""

import hmac
from contextlib import suppress
from dataclasses import dataclass, field
from typing import get_args
from urllib.parse import quote, unquote

from digest.model.taste import TAP_MARK, Reaction

_DIGITS = 32
_REACTIONS = {name: name for name in get_args(Reaction)}


@dataclass(frozen=True, slots=True)
class Signer:
    key: str = field(repr=False)
    reader: str

    def path(self, article: int) -> str:
        """Where the reactions to a story are, under the web pages' address."""
        return f"tap/{quote(self.reader)}/{article}/{self._signature(article)}"

    def subject(self, article: int, reaction: Reaction) -> str:
        """Of the mail that makes one tap."""
        return f"{TAP_MARK}{reaction}/{article}/{quote(self.reader)}/{self._signature(article)}"

    def has_signed(self, article: int, signature: str) -> bool:
        return hmac.compare_digest(signature.encode(errors="replace"), self._signature(article).encode())

    def _signature(self, article: int) -> str:
        return hmac.new(self.key.encode(), f"{article} {self.reader}".encode(), "sha256").hexdigest()[
            :_DIGITS
        ]


def tap_in(subject: str, key: str) -> tuple[str, int, Reaction] | None:
    """The reader, article and reaction that a subject names, if we have signed it."""
    with suppress(ValueError, KeyError):
        reaction, article, reader, signature = subject.partition(TAP_MARK)[2].partition(" ")[0].split("/")
        if Signer(key, unquote(reader)).has_signed(int(article), signature):
            return unquote(reader), int(article), _REACTIONS[reaction]
    return None
