"""The outlines of an OPML file.

Exports are often ill-formed, with bare ampersands, and quotes or tags within values. An XML parser
loses feeds there, even when it recovers, so the tags are matched one by one.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from digest.feeds.address_list import Subscription
from digest.feeds.field_text import resolved
from digest.feeds.links import clean_link
from digest.feeds.outlets import outlet_name
from digest.text.clean import one_line

OWN_TITLE = "Digest feeds"
"""In our own exports, names and sections are the user's choice and need no tidying."""
_DEEPEST = 50
_OUTLINE = re.compile(
    r"<!--.*?(?:-->|\Z)|<(/?)(outline\b(?:[^<]++|<(?!/?(?:outline|body|opml)\b|!--))*+)",
    re.IGNORECASE | re.DOTALL,
)
# A quote ends a value only before another attribute or the end of the tag.
_ATTRIBUTE = re.compile(
    r"""(?<![\w:.-]) ([\w:.-]++) \s*=\s*
        (?: (["']) (.{0,8000}?) \2 (?= \s*+ (?: [\w:.-]++\s*= | /?> | \Z ) ) | ([^\s"'<>]+) )""",
    re.VERBOSE | re.DOTALL,
)


@dataclass(slots=True)
class _Folder:
    name: str
    feeds: int = 0


def outlines(opml: str) -> Iterator[Subscription]:
    """Every outline that is no folder."""
    found = []
    folders: list[_Folder] = []
    for closing, tag in _OUTLINE.findall(opml):
        if closing or not tag:
            folders = folders[:-1] if closing else folders
            continue
        values = {name.lower(): resolved(quoted or bare) for name, _, quoted, bare in _ATTRIBUTE.findall(tag)}
        name = values.get("title") or values.get("text", "")
        is_feed = values.get("type", "").lower() in ("rss", "atom")
        address = values.get("xmlurl") or (values.get("url", "") if is_feed else "")
        is_open = not tag.rstrip().endswith("/>")
        if address or "htmlurl" in values or "url" in values or (is_feed and not is_open):
            found.append((address, name, values, folders))
            for folder in folders:
                folder.feeds += 1
            name = ""
        if is_open:
            folders = [*folders[-_DEEPEST:], _Folder(name)]
    is_ours = f"<title>{OWN_TITLE}</title>" in opml
    for address, name, values, around in found:
        section = around[-1].name if around else ""
        if not is_ours:
            section = _section(name, around) or _category(values)
            site = clean_link(values.get("htmlurl") or address, "") or ""
            name = name if name == address else outlet_name(one_line(name), site)
        # FreshRSS calls a page that it scrapes "HTML+XPath".
        yield Subscription(address, name, section, is_page=values.get("type", "").lower().startswith("html"))


def _section(feed_name: str, around: list[_Folder]) -> str:
    """The innermost folder, but for one that only wraps this feed under the feed's own name."""
    own = feed_name.strip().casefold()
    names = (each.name for each in reversed(around) if each.feeds > 1 or each.name.strip().casefold() != own)
    return next(filter(None, names), "")


def _category(values: dict[str, str]) -> str:
    """The last step of the first path in a list such as "/Sport/Sailing,/Local"."""
    return values.get("category", "").partition(",")[0].strip(" /").rpartition("/")[2]
