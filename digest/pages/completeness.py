"""Whether a feed carries an article's full text."""

import re
from dataclasses import dataclass

from digest.markup.fragment import Fragment, read_fragment
from digest.model.document import Document
from digest.model.entry import Entry
from digest.text.words import words

# A content element is meant for the article, so a short one may be whole. Elsewhere only length can show it.
# Each gives the fewest words for a number of paragraphs.
_CONTENT = {3: 60, 2: 120, 1: 200}
_ELSEWHERE = {3: 250, 1: 400}
# In a longer text, an ellipsis or a link to its own page is the author's.
_LONGEST_EXCERPT = 3000
_ELLIPSES = ("…", "...", ". . .", "(…)", "(...)")
_DECORATION = re.compile(r"[?&]utm_|#more")
_HOST = re.compile(r"(?:https?://|tag:)(?:www\.)?([\w.-]+)")


@dataclass(frozen=True, slots=True)
class FeedText:
    """What a feed says of an article, as plain text. When it is `complete`, the page has no more."""

    document: Document
    teaser: str
    complete: bool
    is_preview: bool


def feed_text(entry: Entry) -> FeedText:
    """The best text that an entry has, and whether that is the whole article."""
    teaser = read_fragment(entry.teaser)
    content = teaser if entry.content == entry.teaser else read_fragment(entry.content)
    best = max(content, teaser, key=lambda fragment: len(fragment.text))
    dedicated = len(content.text) > 1.2 * len(teaser.text) and not _is_link_post(entry)
    is_enough = (entry.kind == "post" and bool(best.text)) or _is_long(
        best.text, _CONTENT if dedicated else _ELSEWHERE
    )
    complete = is_enough and not (best.is_preview or _is_cut_short(best, entry.url))
    return FeedText(best.document, teaser.text, complete, best.is_preview)


def _is_cut_short(fragment: Fragment, url: str | None) -> bool:
    """Whether a text trails off, ends in a link to its own page (in any language), or only lists links."""
    if fragment.refers_on or fragment.linked > 0.5 or fragment.text.endswith(("[…]", "[...]")):
        return True
    to_own_page = fragment.last_link is not None and _DECORATION.split(fragment.last_link)[0] == url
    return len(fragment.text) < _LONGEST_EXCERPT and (to_own_page or fragment.text.endswith(_ELLIPSES))


def _is_link_post(entry: Entry) -> bool:
    """Whether the entry comments on an article elsewhere: its id and its link name two sites."""
    own, linked = _HOST.match(entry.guid or ""), _HOST.match(entry.url or "")
    if own and linked:
        return own[1] != linked[1] and f"{own[1]}/" in entry.content
    # Reddit links a post of its own twice.
    return "[comments]</a>" in entry.content and entry.content.count(f'"{entry.url}"') < 2


def _is_long(text: str, words_by_paragraphs: dict[int, int]) -> bool:
    count, lines = len(words(text[:5000])), text.count("\n") + 1
    return any(lines >= paragraphs and count >= least for paragraphs, least in words_by_paragraphs.items())
