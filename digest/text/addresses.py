"""Web addresses: their hosts, and hiding the secrets in them."""

import re
from urllib.parse import urlsplit

_LOGIN = re.compile(r"(?<=://)[^/?#\s]*@")
# A password that should have been quoted. What follows its colon is no port.
_RAW_LOGIN = re.compile(r"(?<=://)[^/?#\s:@\[]*:(?!\d+[/?#])\S*@")
_SECRET = re.compile(
    r"([?&;][\w-]*(?:token|key|secret|pass|password|auth|signature|sig)=)[^&#\s]+", re.IGNORECASE
)


def host(url: str) -> str:
    """The name of the server, with its port if that is unusual."""
    name, port = origin(url)
    return name if port in (80, 443) else f"{name}:{port}"


def origin(url: str) -> tuple[str, int]:
    parts = urlsplit(url)
    return parts.hostname or "", parts.port or (443 if parts.scheme == "https" else 80)


def without_login(url: str) -> str:
    return _LOGIN.sub("", url, count=1)


def redacted(text: str) -> str:
    """Take logins and access tokens out of the addresses in a text."""
    return _SECRET.sub(r"\1…", _LOGIN.sub("", _RAW_LOGIN.sub("", text)))
