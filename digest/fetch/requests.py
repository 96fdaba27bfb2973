"""The requests that we make for a configured feed, its pages and its recordings."""

from collections.abc import Mapping
from typing import IO

from digest.fetch.client import Request
from digest.model.limits import FEED_MEGABYTES, PAGE_MEGABYTES, PICTURE_MEGABYTES, RECORDING_MEGABYTES
from digest.settings import Feed

# Most hosts have one feed, and idle connections to thousands of them would use up our descriptors.
_FEED = {
    "Accept": "application/atom+xml, application/rss+xml, application/feed+json, */*;q=0.8",
    "Connection": "close",
}
_PAGE = {"Accept": "text/html, application/xhtml+xml, */*;q=0.8"}


def for_feed(feed: Feed, url: str | None = None, validators: Mapping[str, str] | None = None) -> Request:
    return Request(url or feed.url, FEED_MEGABYTES, {**_FEED, **(validators or {})}, feed, is_feed=True)


def for_page(url: str, feed: Feed | None, validators: Mapping[str, str] | None = None) -> Request:
    return Request(url, PAGE_MEGABYTES, {**_PAGE, **(validators or {})}, feed)


def for_recording(url: str, feed: Feed, into: IO[bytes]) -> Request:
    return Request(url, RECORDING_MEGABYTES, feed=feed, into=into)


def for_picture(url: str, into: IO[bytes]) -> Request:
    return Request(url, PICTURE_MEGABYTES, {"Accept": "image/jpeg, image/png, image/gif"}, into=into)
