"""One GET, with its redirects, within the limits of time, size and reach."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Mapping, Set
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from ssl import SSLContext
from typing import IO, Self
from urllib.parse import quote, urldefrag, urljoin, urlsplit

import aiohttp
from isal import isal_zlib
from yarl import URL

from digest.fetch import causes, guard
from digest.fetch.headers import USER_AGENT, credentials, next_window, rate_limit, retry_after
from digest.model.clock import Clock
from digest.model.errors import FetchFailed
from digest.model.hashing import fingerprint
from digest.model.limits import MAX_REDIRECTS
from digest.settings import Feed, Fetch
from digest.text.addresses import origin, without_login
from digest.tls import tls_context

PER_HOST = 4
HEAD_START_SECONDS = 2
MOST_TIMEOUTS = 8
"""After so many in a row, the rest of a site's feeds or pages fail at once, or it would hold up the poll."""
MOST_HEADERS = 1000

aiohttp.set_zlib_backend(isal_zlib)  # unpacks in less than half of zlib's time


@dataclass(frozen=True, slots=True)
class Request:
    """The login and headers of its `feed` go to that feed's host and port, and nowhere else.

    With `into`, the body may be of any type, and goes to that file and not into the response.
    """

    url: str
    megabytes: int
    headers: Mapping[str, str] = field(default_factory=dict)
    feed: Feed | None = None
    is_feed: bool = False
    into: IO[bytes] | None = None


@dataclass(frozen=True, slots=True)
class Response:
    """`moved` tells that permanent redirects, and no others, led to `url`."""

    url: str
    status: int
    headers: Mapping[str, str]
    body: bytes
    moved: bool

    @property
    def content_type(self) -> str | None:
        return self.headers.get("Content-Type")


class _Turns(asyncio.Semaphore):
    """A host's first request goes alone, unless it is slow. If the host rations requests, so do the rest."""

    def __init__(self) -> None:
        super().__init__(1)
        self._further = PER_HOST - 1
        asyncio.get_running_loop().call_later(HEAD_START_SECONDS, self.settle)

    def settle(self, *, is_rationed: bool = False) -> None:
        for _ in range(0 if is_rationed else self._further):
            self.release()
        self._further = 0


class Client:
    """`trusted` hosts and ports may be private. Sites have asked for `pauses`; `on_pause` saves new ones."""

    def __init__(
        self,
        settings: Fetch,
        trusted: Set[tuple[str, int]],
        clock: Clock,
        pauses: dict[int, datetime] | None = None,
        on_pause: Callable[[int, datetime], Awaitable[None]] | None = None,
    ) -> None:
        self._pauses, self._on_pause = pauses or {}, on_pause
        self._settings, self._trusted, self._clock = settings, trusted, clock
        self._hosts: dict[str, _Turns] = defaultdict(_Turns)
        self._timeouts = Counter[tuple[tuple[str, int], bool]]()
        # Separate pools, so that a connection to a trusted address is never lent to another request.
        self._open = _session(None)
        self._guarded = _session(None if settings.proxy else guard.public_socket)

    @cached_property
    def _tls(self) -> SSLContext:
        return tls_context()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._open.close()
        await self._guarded.close()

    def paused_until(self, url: str) -> datetime | None:
        if not self._pauses:
            return None
        until = max((self._pauses[key] for key in _scopes(url) if key in self._pauses), default=None)
        return until if until and until > self._clock() else None

    async def get(self, request: Request, permit: Callable[[str], Awaitable[None]] | None = None) -> Response:
        """Return a 2xx or 304 answer, or raise FetchFailed. `permit` is awaited before each hop."""
        url, moved = without_login(request.url), None
        # Some sites set a cookie and redirect to themselves. A cookie that lasted longer would track us.
        cookies = aiohttp.CookieJar(unsafe=True, quote_cookie=False)  # also from a bare address
        seconds, loop = self._settings.timeout.total_seconds(), asyncio.get_running_loop()
        try:
            for _ in range(MAX_REDIRECTS + 1):
                if permit:
                    await permit(url)
                async with (turns := self._hosts[origin(url)[0]]):
                    began = loop.time()  # waiting for our turn is not the site's fault
                    status, headers, body = await self._hop(request, url, seconds, cookies)
                    seconds -= loop.time() - began
                    await self._heed(url, status, headers)
                    turns.settle(is_rationed=bool(rate_limit(headers, "Remaining")))
                if status not in (301, 302, 303, 307, 308) or "Location" not in headers:
                    if status >= 300 and status != 304:
                        raise causes.of_status(status, detour=moved is False)
                    return Response(url, status, headers, body, bool(moved))
                url = without_login(urljoin(url, _quoted(headers["Location"])))
                moved = moved is not False and status in (301, 308)
        except (aiohttp.ClientError, OSError, ValueError) as error:
            raise causes.of_error(error) from None
        raise FetchFailed(f"it redirects more than {MAX_REDIRECTS} times", "lasting")

    async def _heed(self, url: str, status: int, headers: Mapping[str, str]) -> None:
        """A rate limit holds for the whole site, and so does a Retry-After with 429. Others: one address."""
        asked = retry_after(headers, self._clock()) if status >= 400 else None
        if until := asked or next_window(headers, self._clock()):
            site, address = _scopes(url)
            self._pauses[scope := address if asked and status != 429 else site] = until
            if self._on_pause:
                await self._on_pause(scope, until)

    async def _hop(
        self, request: Request, url: str, seconds: float, cookies: aiohttp.CookieJar
    ) -> tuple[int, Mapping[str, str], bytes]:
        if self.paused_until(url):
            raise FetchFailed("the site has asked us to wait", "paused")
        if self._timeouts[queue := (origin(url), request.is_feed)] >= MOST_TIMEOUTS:
            raise FetchFailed(causes.SITE_SILENT, "unreachable")
        target, trusted = _target(url), origin(url) in self._trusted
        headers = {**request.headers, **credentials(request.feed, url)}
        session, answered = self._open if trusted else self._guarded, False
        try:
            async with asyncio.timeout(seconds):
                if self._settings.proxy and not trusted:
                    await guard.check_before_proxy(origin(url)[0])
                async with session.get(
                    target,
                    headers=_with_cookies(headers, cookies, target),
                    proxy=self._settings.proxy,
                    allow_redirects=False,
                    ssl=self._tls if target.scheme == "https" else True,
                ) as answer:
                    answered = True
                    if answer.status >= 300:
                        cookies.update_cookies_from_headers(answer.headers.getall("Set-Cookie", ()), target)
                    body = await _read(answer, request) if answer.status < 300 else b""
                    del self._timeouts[queue]
                    return answer.status, answer.headers, body
        except TimeoutError:
            self._timeouts[queue] += 1
            cause = f"{causes.TIMED_OUT} {self._settings.timeout.total_seconds():g} s"
            raise FetchFailed(cause, "passing" if answered else "unreachable") from None


def _session(socket_factory: aiohttp.SocketFactoryType | None) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        # Idle connections close quickly, or a poll of thousands of hosts would run out of descriptors.
        connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=1, socket_factory=socket_factory),
        headers={"User-Agent": USER_AGENT},
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(),
        max_field_size=65536,
        max_line_size=65536,
        max_headers=MOST_HEADERS,
    )


async def _read(answer: aiohttp.ClientResponse, request: Request) -> bytes:
    kind = answer.headers.get("Content-Type", "").partition("/")[0].strip().lower()
    if kind in ("audio", "video", "image") and not request.into:
        raise FetchFailed(f"it leads to {kind}, not to text", "lasting")
    chunks: list[bytes] = []
    keep, size = request.into.write if request.into else chunks.append, 0
    async for chunk in answer.content.iter_any():
        keep(chunk)
        if max(size := size + len(chunk), answer.content_length or 0) > request.megabytes * 1_000_000:
            raise FetchFailed(f"it is larger than the limit of {request.megabytes} MB", "lasting")
    return b"".join(chunks)


def _with_cookies(headers: dict[str, str], jar: aiohttp.CookieJar, url: URL) -> dict[str, str]:
    """The site's cookies replace the configured ones of the same name."""
    if not (cookies := jar.filter_cookies(url)):
        return headers
    configured = [pair.strip() for pair in headers.get("Cookie", "").split(";") if pair.strip()]
    pairs = [pair for pair in configured if pair.partition("=")[0] not in cookies]
    pairs += [f"{name}={cookie.coded_value}" for name, cookie in cookies.items()]
    return headers | {"Cookie": "; ".join(pairs)}


def _quoted(url: str) -> str:
    return quote(url.strip(), safe="%/:?#[]@!$&'()*+,;=~", errors="surrogateescape")


def _target(url: str) -> URL:
    """The address as the site wrote it: yarl would otherwise re-quote it, and break signed links."""
    parts = urlsplit(urldefrag(url).url)
    if parts.scheme not in ("http", "https"):
        raise ValueError(url)
    site = URL(f"{parts.scheme}://{parts.netloc}")
    return URL(f"{site}{_quoted(parts._replace(scheme='', netloc='x').geturl()[3:])}", encoded=True)


def _scopes(url: str) -> tuple[int, int]:
    """The keys under which a whole site, and one address, can be paused."""
    return fingerprint(str(origin(url))), fingerprint(without_login(url))
