"""The hashes by which an entry is recognized when its source lists it again."""

from collections.abc import Callable, Sequence
from typing import TypeVarTuple
from zlib import crc32

from digest.feeds.field_text import rough_text
from digest.feeds.links import canonical
from digest.feeds.posts import with_link
from digest.feeds.show_notes import without_sign_off
from digest.model.entry import Entry, Fingerprinted, Fingerprints, ParsedFeed
from digest.model.hashing import fingerprint
from digest.text.words import words

Ts = TypeVarTuple("Ts")

_OPENING = 1000
_SAMPLED_WORDS = 24
_BITS = 63


def parse_and_fingerprint(
    parse: Callable[[*Ts], ParsedFeed], *args: *Ts
) -> tuple[ParsedFeed, list[Fingerprinted]]:
    """Both steps as one job for a worker."""
    feed = parse(*args)
    return feed, fingerprinted(feed.entries)


def fingerprinted(entries: Sequence[Entry]) -> list[Fingerprinted]:
    """Each entry as it is to be read, with the hashes of what was listed, which our edits must not change."""
    edited = map(with_link, without_sign_off(entries))
    return list(map(Fingerprinted, edited, map(_fingerprints, entries)))


def worded_alike(one: int, other: int) -> bool:
    """Whether two texts, given by their `wording`, are versions of one. Unrelated ones share a third."""
    return (one & other).bit_count() >= 0.55 * (one | other).bit_count()


def _fingerprints(entry: Entry) -> Fingerprints:
    url, body = entry.linked or entry.url, entry.teaser + entry.content
    return Fingerprints(
        link=fingerprint(canonical(url)) if url else None,
        guid=fingerprint(entry.guid) if entry.guid else None,
        title=fingerprint(entry.title.casefold()),
        date=int(entry.published.timestamp()) if entry.published else None,
        body=fingerprint(body) if body else None,
        # An aggregator's text is mostly its figures, which change all the time.
        wording=None if entry.discussion.url else _wording(entry.teaser or entry.content),
    )


def _wording(html: str) -> int:
    """A bit for each of a sample of a text's first words. Every version of it gives much the same sample."""
    hashes = {crc32(word.encode()) for word in words(rough_text(html, _OPENING).casefold())}
    return sum({1 << (each % _BITS) for each in sorted(hashes)[:_SAMPLED_WORDS]})
