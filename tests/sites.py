"""News sites on loopback, and made-up articles for them. All of it is fiction."""

import asyncio
import random
import socket
from dataclasses import dataclass, field
from datetime import datetime
from email.utils import format_datetime
from html import escape

from aiohttp import web

RSS, HTML = "application/rss+xml", "text/html; charset=utf-8"
_SHAPES = (
    "The {0} council said on Monday that the {1} near the old {2} would be rebuilt by {N} before the spring.",
    "Residents of {N} have asked for a new {0} and a better {3} for more than six years.",
    "A report on the {1} found that the {4} had cost twice as much as the {2} did.",
    "Work on the {0} will employ forty people from {N}, most of them at the {5}.",
    "Critics say that the {3} was planned without any thought for the {1} or the {6}.",
    "Officials expect the {2} to open in stages, starting with the {0} and the {7}.",
)


@dataclass
class Item:
    title: str
    link: str | None
    text: str = ""
    teaser: str = ""
    guid: str | None = None
    date: datetime | None = None
    inline: bool = False

    def xml(self):
        fields = {"title": self.title, "link": self.link, "description": escape(self.teaser)}
        fields["pubDate"] = self.date and format_datetime(self.date)
        fields["content:encoded"] = self.inline and paragraphs(self.text)
        body = "".join(f"<{tag}>{escape(value)}</{tag}>" for tag, value in fields.items() if value)
        guid = f'<guid isPermaLink="false">{escape(self.guid)}</guid>' if self.guid else ""
        return f"<item>{guid}{body}</item>"


def invent(seed, paragraphs=3):
    """A title, teaser and text on a subject of their own, in English with made-up nouns."""
    chance = random.Random(seed)

    def noun():
        return "".join(chance.choice("bdfgklmnprtvz") + chance.choice("aiou") for _ in range(3)) + "n"

    name, subject, lines = noun().title(), [noun(), noun()], []
    for _ in range(paragraphs):
        nouns = [*subject, *(noun() for _ in range(6))]
        lines += [
            " ".join(shape.format(*nouns, N=name) for shape in part) for part in (_SHAPES[:3], _SHAPES[3:])
        ]
        subject = [subject[1], noun()]
    first, second = lines[0].split()[1], lines[0].split()[8]
    return (
        f"{name} {first} rebuilds {second}",
        f"{name} will get its {second} back, the {first} council says.",
        "\n".join(lines),
    )


def paragraphs(text):
    return "".join(f"<p>{escape(line)}</p>" for line in text.split("\n"))


def page(title, text):
    head = f"<!doctype html><title>{escape(title)}</title><nav><a href='/'>Home</a></nav>"
    return f"{head}<article><h1>{escape(title)}</h1>{paragraphs(text)}</article><footer>Fiction</footer>"


def rss(items, title="News"):
    root = '<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/">'
    listed = "".join(item.xml() for item in items)
    return f"{root}<channel><title>{escape(title)}</title>{listed}</channel></rss>"


@dataclass
class Seen:
    path: str
    status: int
    headers: dict


@dataclass
class Site:
    """One publisher, on a port of its own. `routes` maps a path to a function from request to response."""

    loop: asyncio.AbstractEventLoop
    name: str
    address: str = "127.0.0.1"
    latency: float = 0
    port: int = 0
    routes: dict = field(default_factory=dict)
    requests: list[Seen] = field(default_factory=list)
    watch: object = None
    active: int = 0
    most_active: int = 0

    @property
    def base(self):
        return f"http://{self.address}:{self.port}"

    def start(self):
        async def listen():
            self._handler = web.Server(self._handle, access_log=None, handler_cancellation=True)
            self._server = await self.loop.create_server(self._handler, sock=sock)

        sock = socket.create_server((self.address, self.port), backlog=256)
        self.port = sock.getsockname()[1]
        asyncio.run_coroutine_threadsafe(listen(), self.loop).result()
        return self

    def stop(self):
        async def close():
            self._server.close()
            await self._handler.shutdown(0.01)

        asyncio.run_coroutine_threadsafe(close(), self.loop).result()

    def serve(self, path, body="", kind=HTML, status=200, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        data = body.encode() if isinstance(body, str) else body

        async def respond(request):
            if "ETag" in headers and request.headers.get("If-None-Match") == headers["ETag"]:
                return web.Response(status=304, headers=headers)
            return web.Response(body=data, status=status, headers={"Content-Type": kind, **headers})

        self.routes[path] = respond
        return self.base + path

    def feed(self, items, path="/feed", **headers):
        return self.serve(path, rss(items, self.name), RSS, **headers)

    def path(self, item):
        return item.link.removeprefix(self.base)

    def hits(self, path):
        return [seen.status for seen in self.requests if seen.path == path]

    def pages_asked(self):
        return [seen.path for seen in self.requests if seen.path.startswith("/news/")]

    async def _handle(self, request):
        self.active += 1
        self.most_active = max(self.most_active, self.active)
        try:
            await asyncio.sleep(self.latency)
            if self.watch:
                self.watch(request.path)
            route = self.routes.get(request.path)
            response = await route(request) if route else web.Response(status=404)
            self.requests.append(
                Seen(request.path, response.status, dict(request.headers, target=request.raw_path))
            )
            return response
        finally:
            self.active -= 1
