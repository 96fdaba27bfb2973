"""What we tell sites, and what their headers ask of us."""

import re
from base64 import b64encode
from collections.abc import Mapping
from datetime import datetime, timedelta
from urllib.parse import unquote, urlsplit

from digest.settings import Feed
from digest.text.addresses import origin
from digest.text.header_dates import header_date
from digest.version import VERSION

PRODUCT = "Digest"
USER_AGENT = f"{PRODUCT}/{VERSION} (self-hosted feed reader)"
LONGEST_PAUSE = timedelta(days=7)
_SINCE_1970 = 1_500_000_000


def credentials(feed: Feed | None, url: str) -> dict[str, str]:
    """A feed's own headers and its basic login, for its own site. A password apart needs a username."""
    if not feed:
        return {}
    name, port = origin(feed.url)
    if origin(url) not in ((name, port), (name, 443 if port == 80 else port)):
        return {}
    parts = urlsplit(feed.url)
    username = feed.username or unquote(parts.username or "")
    pair = f"{username}:{(username and feed.secret) or unquote(parts.password or '')}"
    login = {"Authorization": f"Basic {b64encode(pair.encode()).decode()}"} if pair != ":" else {}
    return login | {header.title(): value.get_secret_value() for header, value in feed.headers.items()}


def retry_after(headers: Mapping[str, str], now: datetime) -> datetime | None:
    return _pause(headers.get("Retry-After", ""), headers, now)


def rate_limit(headers: Mapping[str, str], name: str) -> str:
    return headers.get(f"X-RateLimit-{name}") or headers.get(f"RateLimit-{name}", "")


def next_window(headers: Mapping[str, str], now: datetime) -> datetime | None:
    """When a site takes requests again, if its rate limit is used up."""
    is_used_up = rate_limit(headers, "Remaining").partition(".")[0] == "0"
    return _pause(rate_limit(headers, "Reset").partition(".")[0], headers, now) if is_used_up else None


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


def _pause(written: str, headers: Mapping[str, str], now: datetime) -> datetime | None:
    """The end of a pause that is given in seconds, in seconds since 1970, or as a date."""
    their_now = header_date(headers.get("Date", "")) or now  # should our clock differ
    if (written := written.strip()).isascii() and written.isdigit():
        seconds = int(written[:11])
        wait = timedelta(seconds=seconds - their_now.timestamp() if seconds > _SINCE_1970 else seconds)
    else:
        wait = (header_date(written) or their_now) - their_now
    return now + min(wait, LONGEST_PAUSE) if wait > timedelta() else None
