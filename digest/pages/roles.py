"""What an element of a page says that it is, by its tag, names and style."""

import re
from functools import lru_cache

from selectolax.lexbor import LexborNode

from digest.markup.seen import Attributes, is_hidden

PLAIN, BODY, DOUBTFUL, FURNITURE, HIDDEN = range(5)
"""Of several claims, the highest counts. What is doubtful is furniture, unless it holds the article."""

_FURNITURE_TAGS = frozenset({"nav", "aside", "footer", "form", "dialog", "menu", "label", "fieldset", "time"})
_LINKED_HEADING = ":is(h1, h2, h3, h4) a, a :is(h1, h2, h3, h4)"

# Sought in each word of a class or id.
_FURNITURE_WORD = re.compile(
    r"comment(?!ar(y|ies))|kommentar|disqus|footer|sidebar|navigation|navbar|breadcrumb|pagination|"
    r"related|recommend|popular|trending|advert|promo|outbrain|taboola|share|sharing|"
    r"newsletter|signup|login|subscri(be|ption)$|upsell|regwall|cookie|consent|gdpr|"
    r"byline|author|caption|timestamp|copyright|disclaimer|disclosure|noprint|"
    r"^(nav|menu|tags|credits?|bio|toc|reply|respond|next|prev)$"
)
_DOUBTFUL_WORD = re.compile(
    r"widget|social|sponsor|popup|modal|overlay|banner|button|gallery|slider|slideshow|"
    r"^(ads?|cta|meta|date|btn|hidden|hide|more|print|rating)$"
)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")

# Sought in a whole class or id.
_BODY_NAME = re.compile(r"(article|entry|post|story|blog)[-_]*(body|content|text)")
# These tell a topic, a state or a style, as in "tag-cookies" and "has-sidebar", or wrap everything.
_NO_CLAIM = ("tag-", "category-", "has-", "no-", "with-", "is-", "overflow-", "elementor-widget")


def role_of(node: LexborNode, attributes: Attributes) -> int:
    """What an element claims to be. An <article> with a linked heading may be a card for another page."""
    tag, role = node.tag, _role_of_names(attributes.get("class"))
    if is_hidden(node, attributes):
        return HIDDEN
    if tag in _FURNITURE_TAGS or (tag == "figure" and not node.css_first("table, pre, blockquote")):
        return FURNITURE
    if tag == "article" and node.css_first(_LINKED_HEADING):
        role = max(role, DOUBTFUL)
    return max(role, _role_of_names(attributes.get("id")), _role_of_names(attributes.get("itemprop")))


@lru_cache(maxsize=16_384)
def _role_of_names(names: str | None) -> int:
    # A colon marks a conditional style, as in "md:hidden".
    claims = [name for name in (names or "").split() if ":" not in name and not name.startswith(_NO_CLAIM)]
    text = " ".join(claims)
    role = max(map(_role_of_word, _WORD.findall(text)), default=PLAIN)
    return BODY if not role and _BODY_NAME.search(text.lower()) else role


@lru_cache(maxsize=16_384)
def _role_of_word(word: str) -> int:
    if _FURNITURE_WORD.search(word.lower()):
        return FURNITURE
    return DOUBTFUL if _DOUBTFUL_WORD.search(word.lower()) else PLAIN
