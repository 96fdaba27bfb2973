"""Telling new entries from articles that we already have."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime

from digest.feeds.links import canonical
from digest.records import Entry
from digest.states import FRESH, Listing, Marks, Sighting, fingerprint
from digest.text.likeness import resemble

UNDATED_FRESH = 5

Marked = tuple[Entry, Marks]


def mark(entries: Iterable[Entry]) -> list[Marked]:
    """Fingerprint a feed's entries, leaving out those that it merely lists twice.

    From here on, a link post stands for the article that it links.
    """
    marked, seen = [], set[Marks]()
    for listed in entries:
        entry = replace(listed, url=listed.linked) if listed.linked else listed
        body = entry.teaser + entry.content
        marks = Marks(
            link=fingerprint(canonical(entry.url)) if entry.url else None,
            guid=fingerprint(entry.guid) if entry.guid else None,
            title=fingerprint(entry.title.casefold()),
            date=int(entry.published.timestamp()) if entry.published else None,
            body=fingerprint(body) if body else None,
        )
        if (but_for_guid := replace(marks, guid=None) if marks.link else marks) not in seen:
            seen.add(but_for_guid)
            marked.append((entry, marks))
    return marked


def recognize(
    feed: int, marked: Sequence[Marked], listings: Sequence[Listing], *, first_poll: datetime | None = None
) -> list[Sighting]:
    """Match each entry with the listing that it is, in this feed or another, if any.

    `listings` holds all that share a link with an entry, and this feed's that share a guid or title.
    `first_poll` is the time of the poll if it is the first to find entries.
    """
    own = [listing for listing in listings if listing.feed == feed]
    links = _shared(marks.link for _, marks in marked)
    guids = _shared(marks.guid for _, marks in marked) | _shared(listing.marks.guid for listing in own)
    matches = _match(marked, own, links | _shared(listing.marks.link for listing in own), guids)

    listed = {listing.article for listing in own}
    elsewhere = defaultdict(list)
    for listing in listings:
        if listing.article not in listed:
            elsewhere[listing.marks.link].append(listing)
    reused = links | {listing.marks.link for listing in own}

    sightings = []
    for position, (entry, marks) in enumerate(marked):
        known = matches.get(position)
        if not known and (known := _in_another_feed(marks, elsewhere[marks.link], marks.link in reused)):
            elsewhere[marks.link] = [
                other for other in elsewhere[marks.link] if other.article != known.article
            ]
        backlog = first_poll is not None and _is_old(entry, position, first_poll)
        sightings.append(Sighting(entry, marks, known, marks.link not in links, backlog))
    return sightings


def _shared(values: Iterable[int | None]) -> set[int | None]:
    """The marks that identify nothing: a missing one, and those that occur more than once."""
    return {None, *(value for value, count in Counter(values).items() if count > 1)}


def _match(
    marked: Sequence[Marked], own: Sequence[Listing], links: set[int | None], guids: set[int | None]
) -> dict[int, Listing]:
    """Pair entries with the feed's own listings, one to one, the closest likenesses first."""
    index = defaultdict(list)
    for listing in own:
        for key in _keys(listing.marks, links, guids):
            index[key].append(listing)
    pairs = [
        (-_agreement(marks, listing.marks), position, -listing.id, listing)
        for position, (entry, marks) in enumerate(marked)
        for key in _keys(marks, links, guids)
        for listing in index[key]
        if key[0] == "exact" or not _is_reuse(entry, marks, listing)
    ]
    matches: dict[int, Listing] = {}
    taken = set()
    for _, position, _, listing in sorted(pairs, key=lambda pair: pair[:3]):
        if position not in matches and listing.id not in taken:
            matches[position] = listing
            taken.add(listing.id)
    return matches


def _keys(marks: Marks, links: set[int | None], guids: set[int | None]) -> list[tuple[object, ...]]:
    """The ways in which two entries of one feed can be the same article."""
    keys: list[tuple[object, ...]] = [("exact", marks)]
    if marks.link not in links:
        keys.append(("link", marks.link))
    if marks.guid not in guids:
        keys.append(("guid", marks.guid))
    if marks.date is not None:
        keys.append(("dated title", marks.title, marks.date))
    elif marks.body is not None:
        keys.append(("undated text", marks.title, marks.body))
    # Some feeds date every entry "now", so all else must be able to identify one alone.
    if marks.guid is not None and marks.body is not None:
        keys.append(("redated", marks.link, marks.guid, marks.title, marks.body))
    return keys


def _agreement(ours: Marks, theirs: Marks) -> int:
    pairs = zip(
        (ours.link, ours.guid, ours.title, ours.date, ours.body),
        (theirs.link, theirs.guid, theirs.title, theirs.date, theirs.body),
        strict=True,
    )
    return sum(one == other for one, other in pairs)


def _is_reuse(entry: Entry, marks: Marks, listing: Listing) -> bool:
    """Whether only the link, or only the guid, is left of the listed article."""
    old = listing.marks
    if marks.title == old.title or (marks.date is not None and marks.date == old.date):
        return False
    same_body = marks.body is not None and marks.body == old.body
    if marks.guid != old.guid:
        return marks.date is not None or not same_body
    return marks.link != old.link and not same_body and not resemble(entry.title, listing.title)


def _in_another_feed(marks: Marks, listings: Sequence[Listing], link_reused: bool) -> Listing | None:
    """The article that other feeds list under this link. Where it stands for several, the title decides."""
    if marks.link is None:
        return None
    if link_reused or len({listing.article for listing in listings}) > 1:
        listings = [listing for listing in listings if listing.marks.title == marks.title]
    return max(listings, key=lambda listing: (listing.marks.date == marks.date, listing.id), default=None)


def _is_old(entry: Entry, position: int, now: datetime) -> bool:
    return entry.published < now - FRESH if entry.published else position >= UNDATED_FRESH
