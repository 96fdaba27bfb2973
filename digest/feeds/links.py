"""Article links: cleaning them, and telling when two are the same."""

import re
from urllib.parse import quote, unquote_to_bytes, urljoin, urlsplit

from digest.text.addresses import without_login
from digest.text.clean import one_line

_MAX_LENGTH = 8000
_WEB = re.compile(r"https?://", re.IGNORECASE)
_READER_SCHEME = re.compile(r"^(?:feed|rss|itpc|pcast|podcast):(?://)?(https?://)?", re.IGNORECASE)
_HOST = re.compile(r"[^\s<>\"\\^`{|}]+")
_PICTURES = (".jpg", ".jpeg", ".png", ".gif", ".gifv", ".webp", ".svg", ".ico")
_TRACKING = re.compile(
    r"""(?: (?:utm|mtm|itm|hsa)_\w+ | pk_(?:campaign|source|medium|kwd|keyword|content)
          | at_(?:medium|campaign|custom\d|format|link_\w+|ptr_\w+|bbc_team)
          | ns_(?:mchannel|source|campaign|linkname|fee) | wt[._](?:mc|mc_id|zmc|z_rss)
          | (?:fb|g|d|y|tw|tt)clid | msclkid | [gw]braid | mc_[ce]id | _hs(?:enc|mi) | _g[al] | igshid
          | mkt_tok | oly_(?:anon|enc)_id | vero_(?:id|conv) | xtor | ocid | ncid | cmpid | smid | ref_src
        ) (?:=|$)
      | (?:ref|src|source|from|via|cmp|ito|mod|partner|origin|emc|maca|traffic_source)
        = (?:[\w.-]*[_.-])? rss""",
    re.IGNORECASE | re.VERBOSE,
)


def clean_link(href: str | None, base: str) -> str | None:
    """An absolute http(s) address without login or tracking parameters, and otherwise as written."""
    link = (
        one_line("".join(map(str.strip, href.replace("\t", "\n").splitlines())))
        if href and len(href) <= _MAX_LENGTH
        else ""
    )
    if not link:
        return None
    try:
        link = without_login((link if _WEB.match(link) else _joined(base, link)).replace(" ", "%20"))
        parts = urlsplit(link)
        if not (_WEB.match(link) and _HOST.fullmatch(parts.hostname or "")) or parts.port == 0:
            return None
    except ValueError:
        return None
    rest, *fragment = link.partition("#")
    page, *query = rest.partition("?")
    return parts.scheme + page[len(parts.scheme) :] + _untracked(*query) + _untracked(*fragment)


def canonical(url: str) -> str:
    """The form in which two links to one article are equal."""
    try:
        parts = urlsplit(url.strip())
        port = "" if parts.port in (None, 80, 443) else f":{parts.port}"
    except ValueError:
        return url
    host = _ascii_host((parts.hostname or "").rstrip(".").removeprefix("www."))
    path = "/".join(map(_requoted, parts.path.rstrip("/").split("/")))
    pairs = (pair.replace("+", " ") for pair in parts.query.split("&") if pair and not _TRACKING.match(pair))
    query = "&".join(sorted("=".join(map(_requoted, pair.split("=", 1))) for pair in pairs))
    route = parts.fragment.rstrip("/") if parts.fragment.startswith(("!", "/")) else ""
    return host + port + path + (query and "?" + query) + (route and "#" + _requoted(route))


def feed_key(url: str) -> str:
    """The form in which two spellings of one feed's address are equal."""
    return canonical(url).casefold()


def without_reader_scheme(address: str) -> str:
    """The http(s) address behind one that opens a reader, such as feed://…; any other as it is."""
    return _READER_SCHEME.sub(lambda found: found[1] or "http://", address.strip())


def leads_elsewhere(link: str, page: str) -> bool:
    """Whether two clean links are on different sites."""
    first, second = ("." + (urlsplit(url).hostname or "").removeprefix("www.") for url in (link, page))
    return not (first.endswith(second) or second.endswith(first))


def is_picture(link: str) -> bool:
    return urlsplit(link).path.lower().endswith(_PICTURES)


def _joined(base: str, link: str) -> str:
    """A link such as "#42" would inherit the query of a feed's address, which may be its token."""
    return urljoin(base.partition("?")[0], link)


def _untracked(mark: str, parameters: str) -> str:
    """A query or fragment after its "?" or "#", without tracking parameters."""
    kept = [pair for pair in parameters.split("&") if not _TRACKING.match(pair)]
    return mark + "&".join(kept) if kept else ""


def _requoted(text: str) -> str:
    return quote(unquote_to_bytes(text.encode(errors="replace")), safe="")


def _ascii_host(host: str) -> str:
    try:
        return host if host.isascii() else host.encode("idna").decode()
    except UnicodeError:
        return host
