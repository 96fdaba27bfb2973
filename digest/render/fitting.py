"""Finding how much of a digest fits a mail, a chat message or a feed entry."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace

from digest.model.digest import Digest
from digest.render.items import Allowance
from digest.render.render_options import RenderOptions
from digest.render.view import Page, arrange

# With more articles and failing feeds than this, a digest is never tried uncut.
_MOST_UNCUT = 400


def fullest(digest: Digest, options: RenderOptions, tight: Allowance, fits: Callable[[Page], bool]) -> Page:
    """The digest uncut if it fits, or else as many stories as do, each cut to `tight`. That may be none."""
    uncut = uncut_like(tight)
    size = sum(map(uncut.reports_of, digest.stories)) + min(len(digest.failing), uncut.failing)
    if size <= _MOST_UNCUT and fits(page := arrange(digest, options, uncut)):
        return page

    def cut_to(stories: int) -> Page:
        return arrange(digest, options, replace(tight, stories=stories))

    counts = range(1, min(len(digest.stories), _MOST_UNCUT) + 1)
    return cut_to(bisect_left(counts, True, key=lambda stories: not fits(cut_to(stories))))


def uncut_like(tight: Allowance) -> Allowance:
    """A mail never names many failing feeds, since they would take the stories' minutes."""
    if tight.as_mailed:
        return Allowance(failing=tight.failing, as_mailed=True, texts=tight.texts)
    return Allowance()
