"""One call of the command: its config, its archive and its logs."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import digest
from digest import logs
from digest.model.clock import system_clock

if TYPE_CHECKING:
    from digest.runtime.context import Context
    from digest.settings import Settings
    from digest.settings.loading import Watched


class Session:
    def begin(self, config: Path | None, log_options: logs.LogOptions) -> None:
        self._config, self.log_options = config, log_options
        logs.configure(log_options)

    @property
    def path(self) -> Path:
        from digest.settings.loading import locate

        return locate(self._config)

    def settings(self, *, optional: bool = False) -> "Settings":
        """With `optional`, the command has little use for a config, and a missing one gives the defaults."""
        from digest.manage.checks import check
        from digest.settings.loading import load, parse

        if optional:
            return load(self.path) if self.path.exists() else parse("", self.path)
        return load(self.path, check)

    def watched(self) -> "Watched":
        from digest.manage.checks import check
        from digest.settings.loading import Watched

        return Watched(self.path, check)

    def archive(self) -> "digest.Archive":
        return digest.Archive(self.settings())

    @contextmanager
    def pipeline(self) -> Iterator["Context"]:
        from digest.runtime.context import prepare
        from digest.store.database import Database

        settings = self.settings()
        with Database(settings.database) as database:
            yield prepare(settings, database, system_clock)

    def say(self, line: str) -> None:
        """Print a line of the closing report. Where that cannot be written, the work goes on."""
        if self.log_options.level <= logging.INFO:
            with suppress(OSError):
                print(line)


session = Session()
"""A process makes one call, which the shared options begin."""
