"""Getting a feed's XML ready for feedparser, which trusts entities and garbles what is not well-formed."""

import re
from collections import Counter
from html import escape
from xml.parsers import expat

from digest.feeds.field_text import REFERENCE, resolved
from digest.model.errors import Unreadable
from digest.model.limits import FEED_MEGABYTES

_ENTITY = re.compile(r"""<!ENTITY\s+([\w.-]+)\s+(?:"([^"]*)"|'([^']*)')""")
_FORBIDDEN = dict.fromkeys({*range(32), 0xFFFE, 0xFFFF} - {9, 10, 13})
_PIECE = re.compile(
    rf"""<!\[CDATA\[ .*? (?:\]\]>|\Z) | <!--.*?(?:-->|\Z)
       | <(?P<bound> /?(?:atom:)?(?:item|entry) | /(?:atom:)?(?:channel|feed|rss|rdf:rdf) ) (?=[\s>])
       | (?P<sign> (?-x:{REFERENCE.pattern}) | & | <(?![/?]?[^\W\d][^<>]*>) )""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)


def with_entities(xml: str, prolog: str) -> str:
    """Expand the feed's own entities, one level deep, once the result is known to fit."""
    entities = {name: double or single for name, double, single in _ENTITY.findall(prolog)}
    if not entities:
        return xml
    uses = Counter(reference[1] for reference in REFERENCE.finditer(xml))
    if len(xml) + sum(len(value) * uses[name] for name, value in entities.items()) > FEED_MEGABYTES * 10**6:
        raise Unreadable(f"the feed is over {FEED_MEGABYTES} MB once its entities are expanded")
    return REFERENCE.sub(lambda reference: entities.get(reference[1], reference[0]), xml)


def mended(xml: str) -> tuple[str, bool]:
    """The XML with each stray "&" and "<" as text, and whether it is whole. Half an entry is left out."""
    try:
        expat.ParserCreate().Parse(xml, True)
    except expat.ExpatError:
        xml = _PIECE.sub(lambda piece: escape(resolved(piece[0])) if piece["sign"] else piece[0], xml)
    else:
        return xml, True
    xml = xml.translate(_FORBIDDEN)
    last = next((piece for piece in reversed(list(_PIECE.finditer(xml))) if piece["bound"]), None)
    if last is None:
        return xml, False
    if not last["bound"].startswith("/"):
        return xml[: last.start()], False
    return xml[: last.end()] + ">", not last["bound"].lower().endswith(("item", "entry"))
