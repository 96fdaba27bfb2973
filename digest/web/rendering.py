"""Filling the pages' templates."""

from datetime import datetime, tzinfo
from functools import cache
from pathlib import Path
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse

from digest.render import taste_wording
from digest.render.escaping import web_link
from digest.render.wording import Wording
from digest.settings import Settings
from digest.text.clean import shorten
from digest.text.translation import direction
from digest.web import marking

FOLDER = Path(__file__).with_name("templates")
_COOKIE = "digest-language"


def page(request: Request, template: str, *, status: int = 200, **values: object) -> HTMLResponse:
    response, language = (
        HTMLResponse(fragment(request, template, status=status, **values), status),
        _language(request),
    )
    # That page is in English for everyone.
    if template != "api.html" and language != request.cookies.get(
        _COOKIE, request.state.archive.settings.language()
    ):
        response.set_cookie(_COOKIE, language, httponly=True)
    return response


def fragment(request: Request, template: str, **values: object) -> Markup:
    def with_query(**changes: object) -> str:
        """A link to this page with other parameters: from its first page on, and with no word of a change."""
        merged = {**request.query_params, **dict.fromkeys(("page", "added", "removed", "at")), **changes}
        return "?" + urlencode({name: value for name, value in merged.items() if value})

    settings, asked = (
        request.state.archive.settings,
        request.query_params.get("reader", "").strip().casefold(),
    )
    values.setdefault("reader", asked if asked in settings.readers else settings.reader())
    found = _environment(Wording(_language(request))).get_template(template)
    return Markup(
        found.render(values, request=request, root=root(request), settings=settings, with_query=with_query)
    )


def for_reader(settings: Settings, reader: str, **more: str) -> str:
    """The query with which a link stays with a reader."""
    query = urlencode(more | {"reader": reader} if settings.readers[1:] else more)
    return query and f"?{query}"


def root(request: Request) -> str:
    """The way to the front page. Links are relative, so that a proxy can serve us under any path."""
    depth: int = request.scope["raw_path"].count(b"/") - 1
    return "../" * depth or "./"


def _language(request: Request) -> str:
    """That of the route, of the edition in the address, of the last edition seen, or of the first."""
    settings: Settings = request.state.archive.settings
    edition = request.path_params.get("edition") or request.query_params.get("edition")
    last = (
        each.name
        for each in settings.editions
        if settings.language(each.name) == request.cookies.get(_COOKIE)
    )
    return getattr(request.state, "language", None) or settings.language(edition or next(last, None))


@cache
def _environment(say: Wording) -> Environment:
    def date(moment: datetime, zone: tzinfo, skeleton: str = "yMMMd") -> str:
        return say.date(moment.astimezone(zone), skeleton)

    def time(moment: datetime, zone: tzinfo) -> str:
        clock = f"{moment.astimezone(zone):%H:%M}"
        return say.gettext("{first}, {second}", first=date(moment, zone, "MMMd"), second=clock)

    environment = Environment(
        loader=FileSystemLoader(FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(say=say, _=say.gettext, ngettext=say.ngettext, taste_words=taste_wording)
    environment.filters.update(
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
    return environment
