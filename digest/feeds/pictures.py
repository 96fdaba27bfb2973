"""The pictures in an entry's HTML that are meant to be looked at."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser

from digest.feeds.field_text import parse_count

_LOOKED_AT = 6
_SMALLEST = 80
_FURNITURE = re.compile(
    r"""emoji | smiley | smilies | avatar | badge | button | spacer | latex | \.svg\b | /~[rf]f?/ | /~/i/
      | (?<![a-z])icons?(?![a-z])
      | \b(?:pixel|beacon|track(?:er|ing)?|stats?|count(?:er)?|blank|1x1|ads?|share)[./?]
      | display:\ ?none | (?:width|height):\ ?[01]px""",
    re.IGNORECASE | re.VERBOSE,
)


def pictures(html: str) -> Iterator[dict[str, str]]:
    """The attributes of the first few, without counting pixels, emoji and buttons. Each has a `src`."""
    for tag in LexborHTMLParser(html).css("img")[:_LOOKED_AT] if "<img" in html.lower() else ():
        picture = {name: value or "" for name, value in tag.attributes.items()}
        picture["src"] = picture.get("data-src") or picture.get("src", "")
        sizes = (parse_count(picture.get(side, "").removesuffix("px")) for side in ("width", "height"))
        looks = " ".join(picture.get(name, "")[:500] for name in ("src", "class", "style"))
        is_small = any(size is not None and size < _SMALLEST for size in sizes)
        if picture["src"] and not is_small and not _FURNITURE.search(looks):
            yield picture
