"""Telling new entries from articles that we already have."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from urllib.parse import urlsplit

from digest.feeds.fingerprints import worded_alike
from digest.model.entry import Entry, Fingerprinted, Fingerprints, Listing, Sighting
from digest.model.feed_state import FRESH
from digest.text.words import resemble

UNDATED_FRESH = 5
_FEWEST_TITLES = 3

_DAY = 86_400
# An id, a date or a headline. A link without any, such as /today, may stand for ever-new items.
_OF_ONE_ARTICLE = re.compile(r"\d{3}|[^\W_][-_][^\W_]+[-_][^\W_]")


def recognize(
    feed: int,
    listed: Sequence[Fingerprinted],
    listings: Sequence[Listing],
    *,
    first_poll: datetime | None = None,
    resumed: bool = False,
) -> list[Sighting]:
    """Match each entry with the listing that it is, in this feed or another, if any.

    `listings` holds all that share a link with an entry, and this feed's that share a guid or title.
    `first_poll` is the time of the first poll to find entries, if this is that one or has `resumed` it.
    """
    entries = _distinct(listed)
    own = [listing for listing in listings if listing.feed == feed]
    matches = _match(entries, own)
    shared_links = _shared(prints.link for _, prints in entries)
    reused_links = shared_links | {listing.fingerprints.link for listing in own}
    articles = {listing.article for listing in own}
    elsewhere = _by_link(listing for listing in listings if listing.article not in articles)
    broke_off_at = max(matches, default=-1) if resumed else -1

    sightings = []
    for position, (entry, prints) in enumerate(entries):
        known = matches.get(position) or _in_another_feed(prints, elsewhere, prints.link in reused_links)
        if known and position not in matches:
            if known.article in articles:
                continue  # another entry of this poll has led to it already
            articles.add(known.article)
        has_come_since = not entry.published and position <= broke_off_at
        backlog = first_poll is not None and not has_come_since and _is_old(entry, position, first_poll)
        own_page = prints.link not in shared_links and _has_page_to_read(entry)
        sightings.append(Sighting(entry, prints, known, own_page, backlog))
    return sightings


def _is_reuse(current: Fingerprinted, listing: Listing, *, alone: bool, habitual: bool) -> bool:
    """Whether an entry that has a listing's link or guid is a new article in its place, and no edit.

    `alone` tells that the feed lists no other entry, `habitual` that it has reused this link before.
    """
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


def _distinct(listed: Sequence[Fingerprinted]) -> list[Fingerprinted]:
    """Without entries that are merely listed twice. From here on, each has its article's link and title."""
    distinct: dict[Fingerprints, Fingerprinted] = {}
    for entry, prints in listed:
        standing_for = entry
        if entry.linked or entry.headline:
            standing_for = replace(entry, url=entry.linked or entry.url, title=entry.headline or entry.title)
        distinct.setdefault(
            replace(prints, guid=None) if prints.link else prints, Fingerprinted(standing_for, prints)
        )
    return list(distinct.values())


def _shared(values: Iterable[Hashable]) -> set[Hashable]:
    """The values that identify nothing: a missing one, and those that occur more than once."""
    return {None, *(value for value, count in Counter(values).items() if count > 1)}


def _match(entries: Sequence[Fingerprinted], own: Sequence[Listing]) -> dict[int, Listing]:
    """Pair entries with the feed's own listings, one to one, by the surest signs first."""
    matches: dict[int, Listing] = {}
    side_by_side = _shared(prints.link for _, prints in entries)
    # Of the articles that have had one link in turn, only the last can be there still.
    in_turn = _shared(listing.fingerprints.link for listing in own) - side_by_side
    last = {listing.fingerprints.link: listing for listing in sorted(own, key=lambda listing: listing.id)}
    current = [each for each in own if (link := each.fingerprints.link) not in in_turn or each is last[link]]

    def pair(sign: Callable[[Fingerprints], Hashable], among: Sequence[Listing], *, unique: bool) -> None:
        """With `unique`, a value that several entries or listings share is no sign."""
        if len(matches) == len(entries):
            return
        void: set[Hashable] = {None}
        if unique:
            void = _shared(sign(prints) for _, prints in entries) | _shared(
                sign(each.fingerprints) for each in among
            )
        taken, free = {listing.id for listing in matches.values()}, defaultdict(list)
        for listing in among:
            if listing.id not in taken and sign(listing.fingerprints) not in void:
                free[sign(listing.fingerprints)].append(listing)
        for position, entry in enumerate(entries):
            alike = free.get(sign(entry.fingerprints)) if position not in matches else None
            habitual = entry.fingerprints.link in in_turn
            if alike and not _is_reuse(entry, alike[-1], alone=len(entries) == 1, habitual=habitual):
                matches[position] = alike.pop()

    pair(lambda prints: prints, own, unique=False)
    # Some feeds date every entry "now".
    pair(lambda prints: prints.guid and prints.body and replace(prints, date=None), current, unique=False)
    pair(lambda prints: prints.link, current, unique=True)
    pair(lambda prints: prints.guid, current, unique=True)
    renumbered = not matches
    pair(lambda prints: prints.date and (prints.title, prints.date), own, unique=True)
    # Another release of ours, or of the publisher's software, may spell a title or a text otherwise.
    pair(lambda p: p.date and (p.link, p.guid, p.date), own, unique=True)
    pair(lambda p: p.wording and (p.link, p.guid, p.title, p.date, p.wording), own, unique=True)
    # Recurring items have these in common too, so they count only where links and guids have all changed.
    if renumbered:
        pair(lambda p: (p.date or p.body) and (p.title, p.date, p.body), own, unique=False)
        titles = {prints.title for _, prints in entries} & {each.fingerprints.title for each in own}
        if len(titles) >= max(_FEWEST_TITLES, len(entries) / 2):
            pair(lambda prints: None if prints.date or prints.body else prints.title, own, unique=True)
    return matches


def _by_link(listings: Iterable[Listing]) -> dict[int | None, dict[int, Listing]]:
    """Other feeds' listings by link, present or first, and then by title."""
    found: dict[int | None, dict[int, Listing]] = defaultdict(dict)
    for listing in sorted(listings, key=lambda listing: listing.id):
        for link in {listing.fingerprints.link, listing.first_link} - {None}:
            found[link][listing.fingerprints.title] = listing
    return found


def _in_another_feed(
    prints: Fingerprints, elsewhere: Mapping[int | None, Mapping[int, Listing]], link_reused: bool
) -> Listing | None:
    """The article that other feeds list under this link. Where it stands for several, more must agree."""
    by_title = elsewhere.get(prints.link, {})
    if link_reused:
        same = by_title.get(prints.title)
        return same if same and same.fingerprints.date == prints.date else None
    if len({listing.article for listing in by_title.values()}) > 1:
        return by_title.get(prints.title)
    return next(iter(by_title.values()), None)


def _is_old(entry: Entry, position: int, now: datetime) -> bool:
    return entry.published < now - FRESH if entry.published else position >= UNDATED_FRESH


def _has_page_to_read(entry: Entry) -> bool:
    """A recording is never requested, and the page of a post, comic or release adds only furniture.

    Nor is anything that a newsletter names, since its sender would learn of it.
    """
    if entry.kind == "newsletter":
        return False
    is_file = entry.url == entry.media or any(
        file.url == entry.url for file in entry.enclosures if entry.media
    )
    return not is_file and not (entry.content and entry.kind in ("post", "comic", "release"))
