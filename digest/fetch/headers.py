"""What we tell sites, and what their headers ask of us."""

import re
from base64 import b64encode
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from urllib.parse import unquote, urlsplit

from digest.version import VERSION

PRODUCT = "Digest"
USER_AGENT = f"{PRODUCT}/{VERSION} (self-hosted feed reader)"
LONGEST_PAUSE = timedelta(days=7)


def login(url: str, username: str | None = None, password: str | None = None) -> dict[str, str]:
    """The header for a basic login, given apart or inside the address. A password apart needs a username."""
    parts = urlsplit(url)
    username = username or unquote(parts.username or "")
    pair = f"{username}:{(username and password) or unquote(parts.password or '')}"
    return {"Authorization": f"Basic {b64encode(pair.encode()).decode()}"} if pair != ":" else {}


def retry_after(headers: Mapping[str, str], now: datetime) -> datetime | None:
    written = headers.get("Retry-After", "").strip()
    if written.isascii() and written.isdigit():
        wait = timedelta(seconds=int(written[:9]))
    elif until := _date(written):
        wait = until - (_date(headers.get("Date", "")) or now)  # by the site's clock, should ours differ
    else:
        return None
    return now + min(wait, LONGEST_PAUSE) if wait > timedelta() else None


def max_age(headers: Mapping[str, str]) -> timedelta:
    control = headers.get("Cache-Control", "").lower()
    found = re.search(r'(?<![\w-])max-age="?([0-9]{1,9})', control)
    if not found or "no-cache" in control or "no-store" in control:
        return timedelta()
    age = re.match(r"[0-9]{1,9}", headers.get("Age", ""))
    return timedelta(seconds=max(0, int(found[1]) - int(age[0] if age else 0)))


def validator(headers: Mapping[str, str], name: str) -> str | None:
    """A header's value, if it is fit to be stored and sent back."""
    value = headers.get(name, "")
    return value if value and value.isascii() and value.isprintable() else None


def _date(written: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(written)
    except (ValueError, OverflowError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
