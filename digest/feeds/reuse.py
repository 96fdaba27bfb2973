"""Whether an entry that has a listing's link or guid is that article, edited, or a new one in its place."""

import re
from urllib.parse import urlsplit

from digest.feeds.fingerprints import worded_alike
from digest.model.entry import Fingerprinted, Listing
from digest.text.words import resemble

_DAY = 86_400
# An id, a date or a headline. A link without any, such as /today, may stand for ever-new items.
_OF_ONE_ARTICLE = re.compile(r"\d{3}|[^\W_][-_][^\W_]+[-_][^\W_]")


def is_reuse(current: Fingerprinted, listing: Listing, *, alone: bool, habitual: bool) -> bool:
    """`alone` tells that the feed lists no other entry, `habitual` that it has reused this link before."""
    entry, new, old = current.entry, current.fingerprints, listing.fingerprints
    same_title, same_date = new.title == old.title, new.date is not None and new.date == old.date
    if same_title and (same_date or new.body == old.body):
        return False
    reworded = not same_title or new.wording != old.wording
    if habitual:
        return reworded

    same_body = new.body is not None and new.body == old.body
    moved = abs(new.date - old.date) if new.date and old.date else 0
    retitled = not resemble(entry.title, listing.title)
    if new.wording and old.wording:
        rewritten = not worded_alike(new.wording, old.wording)
    else:
        rewritten = retitled and not same_body

    if new.guid != old.guid:
        if same_title or same_date:
            return rewritten and (alone or moved > 0)
        return new.date is not None or not same_body
    if new.link != old.link:
        # A feed with one entry at a time, or that numbers them by position, never shows a guid twice at once.
        return retitled and not (same_date or same_body) and (alone or moved >= _DAY)
    if alone and rewritten and (retitled or not same_date):
        return True
    # Bulletins are often made from a template, so a lone one need only differ.
    is_due = moved >= _DAY / 2 and _is_standing(entry.url or "")
    return is_due and (rewritten or (alone and reworded and old.wording is not None))


def _is_standing(url: str) -> bool:
    parts = urlsplit(url)
    return not _OF_ONE_ARTICLE.search(parts.path + parts.query)
