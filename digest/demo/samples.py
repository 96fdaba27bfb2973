"""The sample outlets, each served on a port of its own, and the sample newsletter in a Maildir."""

import tomllib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime, timedelta
from email.utils import format_datetime
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from mailbox import Maildir
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from jinja2 import Environment, FileSystemLoader, StrictUndefined

_HERE = Path(__file__).parent
# How long stopping a server may take, in seconds.
_POLL_INTERVAL = 0.01

_LETTER = _HERE / "outlets/low-tide.eml"
_LETTER_AGE = timedelta(hours=3)


def deliver_letter(maildir: Path, now: datetime) -> None:
    Maildir(maildir).add(f"Date: {format_datetime(now - _LETTER_AGE)}\n".encode() + _LETTER.read_bytes())


class _Handler(SimpleHTTPRequestHandler):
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
            folder = running.enter_context(TemporaryDirectory())
            site = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder))
            running.enter_context(site)
            address = f"http://127.0.0.1:{site.server_port}"
            feed = templates.get_template("feed.xml").render(outlet=outlet, address=address)
            Path(folder, "feed.xml").write_bytes(feed.encode())
            for article in outlet["articles"]:
                template = templates.get_template("wall.html" if article.get("walled") else "article.html")
                page = Path(folder, f"{article['slug']}.html")
                page.parent.mkdir(parents=True, exist_ok=True)
                page.write_bytes(template.render(outlet=outlet, article=article).encode())
            Thread(target=site.serve_forever, args=(_POLL_INTERVAL,), daemon=True).start()
            running.callback(site.shutdown)
            feeds.append((f"{address}/feed.xml", outlet["section"]))
        yield feeds
