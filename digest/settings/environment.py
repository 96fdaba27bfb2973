"""Keys from the environment, and keeping a feed's secret from the site that comes to have its number."""

import logging
import os
from collections.abc import Collection, Mapping
from typing import Any

from digest.model.errors import UsageError, did_you_mean
from digest.model.hashing import fingerprint
from digest.settings.whole_config import KEYS, Settings
from digest.text.addresses import origin

log = logging.getLogger(__name__)

_SECRET_KEYS = ("url", "password", "password_file", "headers", "token_command")


def variables() -> dict[str, Any]:
    names = [name for name in os.environ if name.upper().startswith("DIGEST_") and name != "DIGEST_CONFIG"]
    if not names:
        return {}  # spares quick commands the import
    known = [
        f"DIGEST_{table.strip('[]')}{'__' * bool(table)}{key}".upper()
        for table, keys in KEYS.items()
        for key in keys
    ]
    for name in names:
        if name.upper().partition("__")[0] not in known and (hint := did_you_mean(name, known)):
            log.warning("The variable %s sets no key. %s", name, hint)
    from pydantic_settings import EnvSettingsSource, SettingsError

    model: Any = Settings
    source = EnvSettingsSource(model, env_prefix="DIGEST_", env_nested_delimiter="__", env_ignore_empty=True)
    try:
        return source()
    except SettingsError as error:
        raise UsageError(f'{error}. In the environment, write a list as JSON: ["a", "b"].') from None


def merge(base: Any, over: Any) -> Any:
    """Lay `over` on `base`. Numbers reach into a list, as in DIGEST_FEEDS__0__PASSWORD."""
    if not isinstance(over, dict):
        return over
    if isinstance(base, list):
        base = {str(number): item for number, item in enumerate(base)}
    merged = dict(base) if isinstance(base, dict) else {}
    merged |= {key: merge(merged.get(key), value) for key, value in over.items()}
    return list(merged.values()) if merged and all(map(str.isdigit, merged)) else merged


def numbered(written: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, tuple[int, str]]:
    """By variable, a mark of the secret that it gives a feed, and the site that the file has at its number.

    The mark is stored, so it is too short to give the secret away.
    """
    if not isinstance(by_number := given.get("feeds"), dict):
        return {}
    tables = written["feeds"] if isinstance(written.get("feeds"), list) else []
    sites = {
        str(n): "{}:{}".format(*origin(str(table.get("url", "")).strip())) for n, table in enumerate(tables)
    }
    return {
        f"DIGEST_FEEDS__{number}__{key.upper()}": (
            fingerprint(repr(keys[key])) & 0xFFFF,
            sites.get(number, ""),
        )
        for number, keys in by_number.items()
        for key in _SECRET_KEYS
        if key in keys
    }


def refuse_moved(present: Mapping[str, tuple[int, str]], earlier: Collection[tuple[int, str]]) -> None:
    for variable, (secret, site) in present.items():
        if (secret, site) not in earlier and any(secret == known for known, _ in earlier):
            raise UsageError(
                f"{variable} was set for another feed than the one that comes to have its number. "
                "Unset it, and give the value in its feed's table, as with `password_file`."
            )
