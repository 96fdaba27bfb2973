"""The pages' templates, and what they can call."""

from datetime import datetime, tzinfo
from functools import cache
from pathlib import Path
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from digest.render import taste_wording
from digest.render.escaping import web_link
from digest.render.wording import Wording
from digest.settings import Settings
from digest.text.clean import shorten
from digest.text.translation import direction
from digest.web import marking

FOLDER = Path(__file__).with_name("templates")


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
