"""Which of a newsletter's addresses anyone may be given, and which is that of its web version.

Nearly every link in a newsletter names its reader. So an address is public only if all of it can be read as
words and numbers, and it loses its query.
"""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from digest.documents.newsletters.chrome_phrases import LEAVING, WEB_VERSION
from digest.markup.blocks import Block
from digest.text.words import words

_LONGEST = 4000
_LONGEST_NOTICE = 200
_EACH_END = 15
_WRAPPED = re.compile(r"(?<=[=/])https?(?::|%3A)%2F%2F[^&/#]+|(?<==)https?://[^&#]+", re.IGNORECASE)
_PIECE = r"(?:[^\W\d_A-Z]{1,24}\d{0,4}|\d{1,8}[a-z]{0,2})"
# Mailchimp's addresses begin with the sender's account, and some blogs end a title with the post's id.
_READABLE = re.compile(
    r"https?://(?:mailchi\.mp/\w+|[\w-]+(?:\.[\w-]+)+(?::\d{1,5})?)"
    rf"(?:/[@~]?{_PIECE}(?:[-_.]+{_PIECE})*)*(?:/(?:{_PIECE}-)+[a-z]+-[a-z]+-[\da-f]{{3,12}})?/?"
)
# A host that passes its visitors on, a path that does, or an address that acts for the reader.
_PERSONAL = re.compile(
    r"//(?:[^/]+\.)?(?:\w?(?:clicks?|links?|track(?:ing|er)?)|trk|clk|ct|url|redirect|go|e?mail|em|[celrt])"
    r"[\d-]*\.[^./]+\.|/(?:clicks?|links?|track(?:ing)?|redir(?:ect)?|ls|ss|cl|go|out|[a-oq-z])(?:/|$)"
    r"|\b(?:unsub|opt-?out|(?:log|sign)-?(?:in|on|up|out)\b|magic-?link|auth\b|token|confirm\b|verify\b"
    r"|account\b|preferences|profile\b|subscri(?:be|ber|ption)s?\b|manage\b|refer(?:ral)?\b|invite\b)|=.*@"
)
# A script, or a page with a short name like these, shows whichever letter its query or the calendar asks for.
_ANY_LETTER = re.compile(
    r"\.(?:php|jsp|aspx?|cfm|cgi|do)$|/(?!(?:\w+[-.]){3})[^/]*"
    r"\b(?:view|browser|online|web-?(?:version|view)|mirror|preview|latest|current|index)\b[^/]*$"
)
_NUMBERED = re.compile(
    r"/p/[^/]+$|\b20\d\d[-/]?[01]\d\b|"
    r"\b(?:issues?|editions?|archives?|posts?|(?:news)?letters?|ausgaben?|numero|no|nr)[-_/]?\d{1,5}(?:\.html?)?$"
)


def web_version(candidates: Iterable[str], subject: str) -> str | None:
    """The first of these links that gives a public address of this one letter."""
    for page, query in map(_untracked, candidates):
        # In Mailchimp's archive, `u` is the sender and `id` the letter. Only `e` is the reader.
        named = {key: value for key, value in parse_qsl(query) if key in ("u", "id")}
        if len(named) == 2 and page.rstrip("/").endswith(".campaign-archive.com") and is_public(page):
            return f"{page}?{urlencode(named)}"
        if is_public(page) and not _ANY_LETTER.search(path := urlsplit(unquote(page)).path.rstrip("/")):
            slug = path.rpartition("/")[2].replace("_", "-").split("-")
            is_titled = any(len(word) > 2 and word in slug for word in words(subject.lower()))
            if len(slug) > (1 if is_titled else 3 if query else 2) or _NUMBERED.search(path):
                return page
    return None


def labelled_links(lines: list[Block]) -> Iterator[str]:
    """Those at a letter's ends that say "View in browser", or whose line does."""
    for text, role, _ in lines[:_EACH_END] + lines[-_EACH_END:]:
        for link in role.links:
            label = text if len(role.links) == 1 else text[link.start : link.end]
            if len(label) < _LONGEST_NOTICE and WEB_VERSION.search(label.lower()):
                yield link.address


def is_public(link: str) -> bool:
    """Whether an address, as it is written, does nothing and names nobody."""
    link = unquote(link)
    return bool(_READABLE.fullmatch(link)) and not (_is_personal(link) or LEAVING.search(link))


def in_prose(link: str) -> str | None:
    """Where a link in a letter's text leads, if that is public."""
    page, query = _untracked(link)
    return page if not query and is_public(page) else None


def of_headline(link: str) -> str:
    """A tracker stays if it hides where it leads, for a letter of links is of no use without them."""
    page, query = _untracked(link)
    return f"{page}?{query}" if query and not _is_personal(unquote(query)) else page


def _is_personal(text: str) -> bool:
    return bool(_PERSONAL.search(text.lower().replace("_", "-")))


def _untracked(link: str) -> tuple[str, str]:
    """The address that a tracker would pass on to, where it is written out, and what counts of its query."""
    link = link.strip()[:_LONGEST]
    while wrapped := _WRAPPED.search(link):
        link = unquote(wrapped[0])
    page, _, query = link.partition("#")[0].partition("?")
    return page, "&".join(pair for pair in query.split("&") if not pair.startswith("utm_"))
