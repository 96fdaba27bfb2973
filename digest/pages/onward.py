"""The addresses that a page gives: its own, that of its AMP version, and that of its next page."""

import re
from contextlib import suppress
from urllib.parse import SplitResult, urldefrag, urljoin, urlsplit

from selectolax.lexbor import LexborHTMLParser

from digest.markup.tree import attribute
from digest.text.addresses import origin

# What numbers a page. A bare "-2" may be another post of the same name, so it needs a file's ending.
_NUMBERING = (
    r"(?:/(?:page|seite|p)?[/-]?{0}/?|[-_,](?:(?:page|seite|p)-?{0}|{0}(?=\.\w+$))|"
    r"[?&](?:\w*page|paged|seite|pg|p)={0})"
)


def own_address(tree: LexborHTMLParser, url: str) -> str:
    """The canonical address, unless that is the home page, which careless sites name on every page."""
    named = _link(tree, "canonical", url)
    return named if named and not is_home_page(named) else url


def is_home_page(url: str) -> bool:
    parts = urlsplit(url)
    return not parts.query and not re.sub(r"/(?:index\.\w+|home|[a-z]{2})?(?=/|$)", "", parts.path)


def amp_page(tree: LexborHTMLParser, url: str) -> str | None:
    return _link(tree, "amphtml", url)


def next_page(tree: LexborHTMLParser, url: str, number: int) -> str | None:
    """The link to this very address with the next page's number. A blog's next post has another address."""
    numbering = re.compile(_NUMBERING.format(number + 1), re.IGNORECASE)
    own = _unnumbered(url, number)
    stem = own.path.partition(".")[0]
    for link in tree.css(f'[href*="{number + 1}"]:is(a, link[rel="next"])'):
        href = attribute(link, "href").partition("#")[0]
        may_be_own = stem in href or not href.startswith(("/", "http"))
        if may_be_own and (numbering.search(href) or href.strip("/").isdigit()):
            is_pager = "next" in attribute(link, "rel") or len(link.text(strip=True)) < 30
            if is_pager and (target := _joined(url, href)) and _unnumbered(target, number + 1) == own:
                return target
    return None


def _unnumbered(url: str, number: int) -> SplitResult:
    # A bare "1" may be the number of a post.
    numbering = r"/page/1/?|[?&]page=1" if number == 1 else _NUMBERING.format(number)
    parts = urlsplit(re.sub(f"(?i)(?:{numbering})(?=$|[.&?])", "", urldefrag(url).url))
    return parts._replace(scheme="", path=parts.path.rstrip("/"))


def _link(tree: LexborHTMLParser, relation: str, url: str) -> str | None:
    link = tree.css_first(f'link[rel="{relation}"][href]')
    return _joined(url, attribute(link, "href")) if link else None


def _joined(url: str, href: str) -> str | None:
    with suppress(ValueError):
        origin(joined := urljoin(url, href.strip()))  # which refuses a broken host or port
        return joined
    return None
