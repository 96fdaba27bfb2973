"""Importing a package without the optional ones that it would pull in."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field


@dataclass(frozen=True)
class _Refusal:
    packages: tuple[str, ...]
    thread: int = field(default_factory=threading.get_ident)

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name.partition(".")[0] in self.packages and threading.get_ident() == self.thread:
            raise ModuleNotFoundError(name=name)


@contextmanager
def hidden(*packages: str) -> Iterator[None]:
    """Make packages look uninstalled, to this thread alone."""
    refusal = _Refusal(packages)
    sys.meta_path.insert(0, refusal)
    try:
        yield
    finally:
        sys.meta_path.remove(refusal)
