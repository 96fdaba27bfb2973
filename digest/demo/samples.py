"""The sample outlets, each served on a port of its own, and the sample newsletter in a Maildir."""

import tomllib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime, timedelta
from email.utils import format_datetime
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

_HERE = Path(__file__).parent
_FEED = "/feed.xml"
# How long stopping a server may take, in seconds.
_POLL_INTERVAL = 0.01

_LETTER = _HERE / "outlets/low-tide.eml"
_LETTER_AGE = timedelta(hours=3)


class _Site(ThreadingHTTPServer):
    pages: dict[str, str]
    request_queue_size = 32


def deliver_letter(maildir: Path, now: datetime) -> None:
    for part in ("cur", "new", "tmp"):
        (maildir / part).mkdir(parents=True)
    (maildir / "new/1.demo").write_bytes(
        f"Date: {format_datetime(now - _LETTER_AGE)}\n".encode() + _LETTER.read_bytes()
    )


class _Handler(BaseHTTPRequestHandler):
    server: _Site

    def do_GET(self) -> None:
        if self.path not in self.server.pages:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        body = self.server.pages[self.path].encode()
        kind = "application/rss+xml" if self.path == _FEED else "text/html"
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Stay silent: the terminal is the digest's."""


@contextmanager
def serve(now: datetime) -> Iterator[list[tuple[str, str]]]:
    """Serve every outlet, with articles dated just before `now`. Yield each feed's address and section."""
    templates = Environment(
        loader=FileSystemLoader(_HERE / "templates"), autoescape=True, undefined=StrictUndefined
    )
    templates.filters["ago"] = lambda hours: now - timedelta(hours=hours)
    templates.filters["rfc822"] = format_datetime
    feeds = []
    with ExitStack() as running:
        for file in sorted(_HERE.glob("outlets/*.toml")):
            outlet = tomllib.loads(file.read_text(encoding="utf-8"))
            site = running.enter_context(_Site(("127.0.0.1", 0), _Handler))
            address = f"http://127.0.0.1:{site.server_port}"
            site.pages = _pages(outlet, address, templates)
            Thread(target=site.serve_forever, args=(_POLL_INTERVAL,), daemon=True).start()
            running.callback(site.shutdown)
            feeds.append((address + _FEED, outlet["section"]))
        yield feeds


def _pages(outlet: dict[str, Any], address: str, templates: Environment) -> dict[str, str]:
    """What an outlet answers, by path."""
    pages = {_FEED: templates.get_template("feed.xml").render(outlet=outlet, address=address)}
    for article in outlet["articles"]:
        template = templates.get_template("wall.html" if article.get("walled") else "article.html")
        pages[f"/{article['slug']}"] = template.render(outlet=outlet, article=article)
    return pages
