"""One request for a page: whose it is, in which language, and how its template is filled."""

from collections.abc import Callable, Iterable
from datetime import datetime, tzinfo
from functools import cache
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Depends, Request
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from digest.archive.archive import Archive
from digest.render import taste_wording
from digest.render.escaping import web_link
from digest.render.wording import Wording
from digest.settings import Settings
from digest.text.clean import shorten
from digest.text.translation import direction
from digest.web import marking
from digest.web.worker import Worker

_COOKIE = "digest-language"

FOLDER = Path(__file__).with_name("templates")


class Visit:
    """Templates know its attributes by their names."""

    def __init__(self, request: Request) -> None:
        self.request, self.state = request, request.state
        self.archive: Archive = self.state.archive
        self.worker: Worker = self.state.worker
        self.settings = self.archive.settings
        # Links are relative, so that a proxy can serve us under any path.
        self.root: str = "../" * (request.scope["raw_path"].count(b"/") - 1) or "./"
        given = {**request.query_params, **request.path_params}
        self.named_reader = given.get("reader", "").strip().casefold()
        self.editions = [each for each in self.settings.editions if self.named_reader in ("", each.reader)]
        self.enter(given.get("edition"))

    def enter(self, name: str | None) -> None:
        """Take an edition's reader and language. Without one, the last language seen holds."""
        edition = [each for each in self.editions if each.name == name]
        languages = [self.settings.language(each.name) for each in edition or self.editions]
        last = self.request.cookies.get(_COOKIE, "")
        self.language = last if last in languages else next(iter(languages), self.settings.language())
        own = edition or (self.editions if self.named_reader else ())
        self.reader = own[0].reader if own else self.settings.reader()

    def page(self, template: str, **values: Any) -> HTMLResponse:
        status = values.get("status", 400 if "problem" in values else 200)
        response = HTMLResponse(self._filled(template, **values), status)
        # That page is in English for everyone.
        if template != "api.html" and self.language != self.request.cookies.get(
            _COOKIE, self.settings.language()
        ):
            response.set_cookie(_COOKIE, self.language, httponly=True)
        return response

    def redirect(self, path: str) -> RedirectResponse:
        """Behind `root`, no path can lead to another site."""
        return RedirectResponse(self.root + path, 303)

    def buttons(self, ids: Iterable[int]) -> Callable[..., Markup]:
        """What makes each article's form. Its keywords go into the address to which the form returns."""
        done = self.archive.reactions(list(ids), self.reader)
        return lambda id_, **more: self._filled("buttons.html", id=id_, done=done[id_], more=more)

    def with_query(self, **changes: object) -> str:
        """A link to this page with other parameters: from its first page on, and with no word of a change."""
        merged = {**self.request.query_params, **dict.fromkeys(("page", "added", "removed", "at")), **changes}
        return "?" + urlencode({name: value for name, value in merged.items() if value})

    def _filled(self, template: str, **values: object) -> Markup:
        found = environment(self.language).get_template(template)
        return Markup(found.render(vars(self), with_query=self.with_query, **values))


def for_reader(settings: Settings, reader: str, **more: str) -> str:
    """The query with which a link stays with a reader."""
    query = urlencode(more | {"reader": reader} if settings.readers[1:] else more)
    return query and f"?{query}"


@cache
def environment(language: str) -> Environment:
    say = Wording(language)

    def date(moment: datetime, zone: tzinfo, skeleton: str = "yMMMd") -> str:
        return say.date(moment.astimezone(zone), skeleton)

    def time(moment: datetime, zone: tzinfo) -> str:
        clock = f"{moment.astimezone(zone):%H:%M}"
        return say.gettext("{first}, {second}", first=date(moment, zone, "MMMd"), second=clock)

    made = Environment(
        loader=FileSystemLoader(FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.globals.update(say=say, _=say.gettext, ngettext=say.ngettext, taste_words=taste_wording)
    made.filters.update(
        absent_from=marking.absent_from,
        commands=marking.commands,
        date=date,
        day=say.date,
        direction=direction,
        for_reader=for_reader,
        links=marking.links,
        masthead=say.masthead,
        matches=marking.matches,
        whole_text=marking.whole_text,
        shorten=shorten,
        time=time,
        web_link=web_link,
    )
    return made


async def _visit(request: Request) -> Visit:
    visit = Visit(request)
    visit.settings.reader(visit.named_reader)  # refuses an unknown one
    return visit


TheVisit = Annotated[Visit, Depends(_visit)]
