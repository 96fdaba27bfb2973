"""Finding the config file, and turning it and the environment into settings."""

import logging
import os
import tomllib
from collections.abc import Callable
from pathlib import Path
from threading import Lock
from time import monotonic
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from digest.model.errors import UsageError, did_you_mean
from digest.settings import environment
from digest.settings.whole_config import KEYS, Settings
from digest.text.clean import decode

log = logging.getLogger(__name__)

Check = Callable[[Settings], None]
RETRY_SECONDS = 30
"""A wrong config may be mended without an edit, as by making the password file that it names."""


def locate(given: str | Path | None = None) -> Path:
    """Where the config is or, if there is none yet, where a new one goes."""
    if given := given or os.environ.get("DIGEST_CONFIG"):
        return Path(given).expanduser()
    if (here := Path("digest.toml")).exists():
        return here
    from platformdirs import user_config_path

    return personal if (personal := user_config_path("digest") / "digest.toml").exists() else here


def load(path: Path, check: Check | None = None) -> Settings:
    return parse(read(path), path, check)


def read(path: Path) -> str:
    try:
        return decode(path.read_bytes(), "text/plain")
    except FileNotFoundError:
        raise UsageError(
            f"There is no config at {path}. Make one with `digest init`, or pass --config."
        ) from None
    except OSError as error:
        raise UsageError(f"The config {path} cannot be read: {error.strerror}.") from None


def parse(text: str, path: Path, check: Check | None = None) -> Settings:
    """`check` may refuse settings for reasons that the model cannot know."""
    try:
        written, given = _lower_keys(tomllib.loads(text)), environment.variables()
        merged = _with_defaults(environment.merge(written, given))
        settings = Settings.model_validate(merged, context=path.absolute())
        settings.numbered.update(environment.numbered(written, given))
        if check:
            check(settings)
        return settings
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from None
    except tomllib.TOMLDecodeError as error:
        hint = 'Text goes in straight quotes, as in at = "07:00", and backslashes in single quotes.'
        if "\xa0" in text:
            hint += " Text copied from a page may hold no-break spaces, as this file does: retype them."
        raise UsageError(f"{path}: {error}. {hint}") from None
    except ValidationError as error:
        # A misspelt key is also reported as a missing one, which helps less.
        first = min(error.errors(), key=lambda details: details["type"] == "missing")
        raise UsageError(f"{path}: {_explain(first)}") from None


class Watched:
    """The settings of a long-running process: follows edits, and keeps the last good version.

    `error` says what is wrong with the present one.
    """

    def __init__(self, path: Path, check: Check) -> None:
        self.path, self._check, self._turn = path, check, Lock()
        self.error: str | None = None
        self._stamps, self._retry_at = {path: _stamp(path)}, 0.0
        self._adopt(text := read(path), parse(text, path, check))

    def current(self) -> Settings:
        with self._turn:  # or one thread could get the old password while another reads the new
            stamps = {file: _stamp(file) for file in self._stamps}
            if stamps != self._stamps or (self.error and monotonic() >= self._retry_at):
                self._stamps, self._retry_at = stamps, monotonic() + RETRY_SECONDS
                try:
                    self._reload()
                    self.error = None
                except UsageError as error:
                    if str(error) != self.error:
                        log.error("%s Going on with the last good config.", error)
                    self.error = str(error)
            return self._settings

    def _reload(self) -> None:
        if not (text := read(self.path)).strip():  # most likely caught while an editor was saving it
            raise UsageError(f"{self.path} is empty.")
        settings = parse(text, self.path, self._check)
        if (settings.database, settings.engine) != (self._settings.database, self._settings.engine):
            raise UsageError(f"{self.path}: a new database or engine needs a restart.")
        environment.refuse_moved(settings.numbered, self._settings.numbered.values())
        if settings.web.secret == "" and self._settings.web.secret:
            raise UsageError(f"{settings.web.password_file} is empty.")
        self._adopt(text, settings)
        log.info("Took up the changes to %s", self.path)

    def _adopt(self, text: str, settings: Settings) -> None:
        """From now on its password files are watched too."""
        self.text, self._settings = text, settings
        files = [table.password_file for table in (settings.web, settings.smtp, *settings.polled)]
        self._stamps = {file: self._stamps.get(file) or _stamp(file) for file in (self.path, *files) if file}


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _lower_keys(value: Any) -> Any:
    if isinstance(value, list):
        return [_lower_keys(item) for item in value]
    if not isinstance(value, dict):
        return value
    lowered = {key.lower().replace("-", "_"): item for key, item in value.items()}
    if len(lowered) < len(value):
        return value  # two spellings of one key: validation names the odd one
    return {key: item if key == "headers" else _lower_keys(item) for key, item in lowered.items()}


def _with_defaults(written: dict[str, Any]) -> dict[str, Any]:
    """Fill in the defaults that depend on other keys."""
    editions = written.setdefault("editions", [{}])
    for edition in _tables(editions)[1:]:
        edition.setdefault("folder", f"out/{edition.get('name')}")
    for feed in _tables(written.get("feeds")):
        if isinstance(own := feed.get("summary"), dict) and isinstance(
            general := written.get("summary"), dict
        ):
            feed["summary"] = general | ({"ratio": None} if "sentences" in own else {}) | own
    return written


def _tables(value: Any) -> list[dict[str, Any]]:
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, dict)]


def _explain(error: ErrorDetails) -> str:
    path = list(error["loc"])
    table = place = ""
    if len(path) > 1 and f"[[{path[0]}]]" in KEYS:
        table, place, path = f"[[{path[0]}]]", f"[[{path[0]}]] number {int(path[1]) + 1}", path[2:]
    if len(path) > 1 and f"[{path[0]}]" in KEYS:
        table, place, path = f"[{path[0]}]", f"{place} [{path[0]}]".strip(), path[1:]
    key = str(path[0]) if path else ""
    match error["type"]:
        case "extra_forbidden" | "unexpected_keyword_argument":
            return f'{place or "the config"} has no key "{key}". {_suggest(key, table)}'
        case "missing":
            return f'{place} needs the key "{key}".'
        case "model_type" | "dataclass_type":
            return f"{place or key} must be a table, with its keys on the lines below it."
    message = error["msg"].removeprefix("Value error, ").replace("Input should be", "this should be")
    where = f"{place} {key}".strip()
    return (f"{where}: " if where else "") + message + ("" if message[-1] in ".?" else ".")


def _suggest(key: str, table: str) -> str:
    if homes := [
        home or "the top of the file, above all tables" for home, keys in KEYS.items() if key in keys
    ]:
        return f"It belongs in {' or '.join(homes)}."
    return did_you_mean(key, KEYS[table]) or f"Its keys are {', '.join(KEYS[table])}."
