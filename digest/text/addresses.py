"""Web addresses: their hosts, and hiding the secrets in them."""

import re
from functools import lru_cache
from urllib.parse import urlsplit

from digest.text.access_tokens import is_announced, token_spans

MAILDIR = "maildir"
"""The scheme of a Maildir's address, and the host of them all."""

MASK = "…"
"""What stands for a token. A link with it is dead."""

_PORTS = {"https": 443, "imap": 143, "imaps": 993}
_LOGIN = re.compile(r"(?<=://)[^/?#\s]*@")
# A password that should have been quoted. What follows its colon is no port.
_RAW_LOGIN = re.compile(r"(?<=://)[^/?#\s:@\[]*:(?!\d+[/?#])\S*@")
_ADDRESS = re.compile(r"""\w+://[^\s"<>]*[^\s"<>'.,:;)]""")
_SHORTEST_TOKEN = 8


def host(url: str) -> str:
    """The name of the server, with its port if that is unusual."""
    name, port = origin(url)
    return name if port in (80, *_PORTS.values()) else f"{name}:{port}"


@lru_cache(1024)  # every request asks several times
def origin(url: str) -> tuple[str, int]:
    if url.startswith(f"{MAILDIR}:"):
        return MAILDIR, 80
    parts = urlsplit(url)
    return parts.hostname or "", parts.port or _PORTS.get(parts.scheme, 80)


def addresses_in(text: str) -> list[tuple[str, str]]:
    """Each address in a text, with its site."""
    return [(url, url.split("/")[2].removeprefix("www.")) for url in _ADDRESS.findall(text)]


def without_login(url: str) -> str:
    return _LOGIN.sub("", url, count=1)


def redacted(text: str) -> str:
    """Take logins, and whatever may be an access token, out of the addresses in a text."""
    return _ADDRESS.sub(_masked, _LOGIN.sub("", _RAW_LOGIN.sub("", text))) if "://" in text else text


@lru_cache(256)
def tokens_in(url: str) -> frozenset[str]:
    """An address's tokens, if they are long enough to be recognized wherever else they stand."""
    return frozenset(url[start:end] for start, end in token_spans(url) if end - start >= _SHORTEST_TOKEN)


def without_tokens(text: str, url: str) -> str:
    """Take the tokens of a feed's address out of a link or text.

    A parameter is dropped, which leaves a link that may work. A masked path does not, and public podcasts
    share ids with their feeds, so what only looks like a token stays in a link to another host.
    """
    for token in (token for token in tokens_in(url) if token in text):
        parameter = rf"[\w.-]+={re.escape(token)}(?![\w-])"
        text = re.sub(rf"(?<=[?&]){parameter}&(?:amp;)?|[?&](?:amp;)?{parameter}(?!&)", "", text)
        is_elsewhere = _ADDRESS.fullmatch(text) and f"//{origin(url)[0]}" not in text
        announced = is_announced(token, url)
        if len(token) >= 2 * _SHORTEST_TOKEN and (announced or not is_elsewhere):
            text = text.replace(token, MASK)
        elif announced:  # so short a one may also be a word
            text = text.replace(f"/{token}", f"/{MASK}")
    return text


def _masked(found: re.Match[str]) -> str:
    address = found[0]
    for start, end in reversed(token_spans(address)):
        address = address[:start] + MASK + address[end:]
    return address
