"""Finding how much of a digest fits a mail, a chat message or a feed entry."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from digest.model.digest import Digest
from digest.render.items import WHOLE, Allowance
from digest.render.render_options import RenderOptions
from digest.render.view import Page, arrange

CUT = Allowance(reports=6, summary=1500, address=2000, failing=10)
"""For a mail or a feed entry that is too long."""
# With more articles and failing feeds than this, a digest is never tried uncut.
_MOST_UNCUT = 400


def fullest(
    digest: Digest,
    options: RenderOptions,
    write: Callable[[Page], str],
    fits: Callable[[str], bool],
    cut: Allowance,
    uncut: Allowance = WHOLE,
) -> tuple[Page, str]:
    """The digest `uncut` if its text fits, or else as many stories as do, each `cut`. That may be none."""

    @cache
    def written(allowance: Allowance) -> tuple[Page, str]:
        page = arrange(digest, options, allowance)
        return page, write(page)

    size = sum(map(uncut.reports_of, digest.stories)) + min(len(digest.failing), uncut.failing)
    if size <= _MOST_UNCUT and fits(written(uncut)[1]):
        return written(uncut)
    tries = [replace(cut, stories=count) for count in range(min(len(digest.stories), _MOST_UNCUT) + 1)]
    too_many = bisect_left(tries, True, lo=1, key=lambda allowance: not fits(written(allowance)[1]))
    return written(tries[too_many - 1])
