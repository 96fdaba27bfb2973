"""How a taste looks in a terminal."""

from collections.abc import Iterator
from itertools import groupby, islice

from rich.console import RenderableType
from rich.text import Text

from digest.model.taste import Taste
from digest.render import taste_wording as say

_LISTED = 5


def learned(taste: Taste) -> Iterator[RenderableType]:
    if not taste.preferences:
        yield say.nothing_learned(taste.reader)
        return
    yield say.basis(taste.reader, taste.liked, taste.disliked, taste.saved)
    for wanted, side in groupby(taste.preferences, lambda each: each.wanted):
        yield Text(f"\n{say.SIDES[wanted]}", "bold")
        for subject in side:
            if is_named := len(subject.articles) > 1:
                yield Text(f"  {subject.name} ({len(subject.articles)})")
            for id_, title in islice(subject.articles.items(), _LISTED):
                yield Text(f"    #{id_} {title}", "dim") if is_named else Text(f"  #{id_} {title}")
    yield Text("\n`digest taste --forget NAME` unlearns a subject, by its name or one of its words.", "dim")
