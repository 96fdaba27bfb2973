"""What an entry is: an article, a short post, an episode, a video, a comic or a release."""

import re
from dataclasses import replace
from mimetypes import types_map
from posixpath import splitext
from urllib.parse import unquote, urlsplit

from digest.feeds.field_text import rough_text
from digest.feeds.pictures import pictures
from digest.model.entry import Enclosure, Entry
from digest.text.clean import one_line

_LONGEST_POST = 700
_LONGEST_CAPTION = 300
_LONGEST_NOTES = 4000
"""With more text than this, a recording that is no podcast's only goes with an article."""

_TYPES = {".m4a": "audio/mp4", ".m4v": "video/mp4", ".ogg": "audio/ogg", ".webp": "image/webp"}
_WATCH_PAGE = re.compile(
    r"https?://(?:(?:www\.|m\.)?(?:youtube\.com/(?:watch\?|shorts/|live/)|youtu\.be/|vimeo\.com/\d)"
    r"|[^/]+/videos/watch/)"
)
_RELEASE_PAGE = re.compile(
    r"/([^/]+)/(?:releases/tag|-/releases|-/tags)/[^?#]|//pypi\.org/project/([^/]+)/\d", re.IGNORECASE
)
_RELEASE_FEED = re.compile(
    r"(?:release notes|tags|releases) (?:from|for|of) (.+)|(.+?)\W+(?:releases|tags)", re.I
)
_VERSION = re.compile(
    r"(?:(?:release|version) v?\d+(?:\.\d+)+|v\d+(?:\.\d+)+|(?!\d+\.\d+\.\d{4}$)\d{1,3}\.\d+\.\d+)[\w.+-]*",
    re.I,
)
_COMIC = re.compile(r"comic(?!s?[ -]?(?:book|con))|cartoon|\bstrips?\b", re.IGNORECASE)
_SLUG = re.compile(r"(?:[^\W\d]+[-_]){3}")


def with_kind(entry: Entry, feed_title: str) -> Entry:
    """The entry with its kind, and what goes with that. It has no title yet if its feed gave it none."""
    html = max(entry.content, entry.teaser, key=len)
    if project := _project(entry, feed_title):
        named = project.casefold() in entry.title.casefold()
        return replace(
            entry, kind="release", headline=entry.headline if named else f"{project} {entry.title}".strip()
        )
    if recording := _recording(entry, html):
        entry = replace(entry, media=recording.url, duration=recording.duration)
        if entry.title or recording.type.startswith("audio"):
            return replace(entry, kind="episode" if recording.type.startswith("audio") else "video")
    if entry.linked or len(html) > 4 * _LONGEST_NOTES:
        return entry
    is_post = not entry.title and _is_post(rough_text(html))
    if is_post or _is_comic(entry, html, feed_title):
        # Its text is all of it, and no teaser.
        whole = entry if entry.content else replace(entry, teaser="", content=entry.teaser)
        return replace(whole, kind="post" if is_post else "comic")
    return entry


def with_type(file: Enclosure) -> Enclosure:
    """A file with the type that its name suggests, if the feed gave it none that says anything."""
    if file.type not in ("", "application/octet-stream"):
        return file
    ending = splitext(urlsplit(file.url).path)[1].lower()
    guess = "audio" if file.duration else file.type or "image"
    return replace(file, type=_TYPES.get(ending) or types_map.get(ending, guess))


def _project(entry: Entry, feed_title: str) -> str | None:
    """The project that an entry is a release of. A link to a release from elsewhere has a headline."""
    if entry.discussion.url or entry.linked:
        return None
    if page := _RELEASE_PAGE.search(entry.url or ""):
        return one_line(unquote(page[1] or page[2]))[:100]
    if _VERSION.fullmatch(entry.title):
        named = _RELEASE_FEED.fullmatch(feed_title)
        return (named[1] or named[2]) if named else feed_title
    return None


def _recording(entry: Entry, html: str) -> Enclosure | None:
    url = entry.linked or entry.url or ""
    files = [file for file in entry.enclosures if file.type.startswith(("audio", "video"))]
    duration = next((file.duration for file in entry.enclosures if file.duration), None)
    if _WATCH_PAGE.match(url):
        return Enclosure(url, "video", duration)
    if not files:
        return linked if (linked := with_type(Enclosure(url))).type.startswith(("audio", "video")) else None
    is_show = entry.transcripts or (duration and files[0].type.startswith("audio"))
    goes_with_article = not is_show and len(rough_text(html)) > _LONGEST_NOTES
    return None if goes_with_article else replace(files[0], duration=files[0].duration or duration)


def _is_post(text: str) -> bool:
    return 0 < len(text) <= _LONGEST_POST and not text.endswith(("…", "...", "…]", "...]"))


def _is_comic(entry: Entry, html: str, feed_title: str) -> bool:
    """A picture with next to no words, which calls itself a comic or has a joke for those who hover."""
    picture = next(pictures(html), None) if len(html) < _LONGEST_NOTES else None
    if picture is None or len(text := rough_text(html)) > _LONGEST_CAPTION:
        return False
    path, hover = urlsplit(entry.url or "").path, picture.get("title", "")
    if _COMIC.search(picture["src"].rpartition("/")[0]) or (
        not text and _COMIC.search(f"{feed_title} {path}")
    ):
        return True
    # News feeds also give a lone picture with a caption, but they put the headline in the link.
    return not text and " " in hover and hover != entry.title and not _SLUG.search(path)
