"""What a person would call an outlet, given the title of its feed."""

import re
from urllib.parse import urlsplit

_LONGEST_NAME = 40
_SEPARATOR = re.compile(r" [-–—|·•»>/]+ |(?: ?:){1,2} ")
_ABOUT = re.compile(r"(?:release notes from|stories by|posts by) (.+?)(?: on Medium)?", re.IGNORECASE)
_FORMAT = re.compile(r"\W*\b(?:(?:rss|atom|news)[ -]?feed|rss(?: 2\.0)?|latest (?:articles|posts))\W*$", re.I)
# A part of a title that is made of these words names a feed, not who publishes it.
_COMMON = re.compile(
    r"""(?: (?: the | all | and | top | latest | recent | new(?:est)? | breaking | main | full | public
              | front | home | page | homepage | rss | atom | feeds? | channel | app | edition | category
              | news | stories | posts | articles | entries | headlines | updates | content | blog | journal
              | world | international | aktuell | nachrichten | schlagzeilen | actualités | à\ la\ une
              | últimas | not[ií]cias | portada | notizie | nieuws | новости ) (?:\W+|$) )+""",
    re.IGNORECASE | re.VERBOSE,
)


def outlet_name(title: str, site: str) -> str:
    """The part of a title that names the site at this address. A title that may all be a name stays whole."""
    title = title.strip(" -–—|·•»:")  # left by a template whose tagline is empty
    if about := _ABOUT.fullmatch(title):
        return about[1]
    parts = _SEPARATOR.split(title)
    names = [name for part in parts if not _COMMON.fullmatch(part) and (name := _FORMAT.sub("", part))]
    domain = (urlsplit(site).hostname or "").removeprefix("www.")
    *labels, ending = domain.split(".")
    if own := next((name for name in names if _names_site(name, labels)), None):
        return own
    if names and len(names[0]) <= _LONGEST_NAME:
        return names[0] if len(names) == 1 or len(title) > _LONGEST_NAME else title
    says_nothing = len(parts) > 1 or (not names and not _names_site(title, labels))
    return domain if title and says_nothing and labels and ending.isalpha() else title


def _names_site(name: str, labels: list[str]) -> bool:
    letters = re.sub(r"^the |\W", "", name.casefold())
    hosts = (label.replace("-", "").removeprefix("the") for label in labels)
    return len(letters) > 2 and any(
        len(host) > 2 and (host.startswith(letters) or (letters.startswith(host) and len(name) < 30))
        for host in hosts
    )
