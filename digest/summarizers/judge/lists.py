"""A summary as a list: the items of a round-up, the steps of a how-to, the changes of a release."""

import re
from itertools import accumulate

import numpy as np

from digest.model.document import Recipe, Summary
from digest.summarizers.judge.chances import Chances
from digest.summarizers.judge.signs import counts_in
from digest.summarizers.split_text import MOST_ITEMS, NUMBER, SplitText, Unit
from digest.text.length import word_count

_FEWEST = 3
_MOST_WORDS = 80
_LONGEST_LINE = 28
_FRAME = re.compile(
    r"\?$|^(?:Conclusi[oó]n|Fazit|FAQ|Frequently [Aa]sked|Final [Tt]hought|Introduction$|Summary$)"
)
"""Questions and stock headings frame a list, and look like its items."""
_PROMISED = 8
"""Under "7 ways", seven like lines are the list in three cases of four, which the networks underrate."""
_ALIKE = 0.3
"""An item has at least this share of the likeliest ones' chance."""


def as_list(text: SplitText, chances: Chances, recipe: Recipe) -> Summary | None:
    """None if there are too few items, also for the length that the user has set."""
    item = chances.item * (chances.form == np.bincount(chances.form, chances.item**3).argmax())
    found = [index for index in np.flatnonzero(item).tolist() if not _FRAME.search(text.units[index].text)]
    # Over plain lines, a headline's number more often counts people.
    is_marked = all(text.units[index].is_marked for index in found)
    is_promised = is_marked and any(count - len(found) in (0, 1) for count in counts_in(text.title))
    if not is_promised:
        least = _ALIKE * np.sort(item)[-_FEWEST:].mean()
        found = [index for index in found if item[index] > least]
    if len(found) < max(2, min(recipe.sentences or 0, len(text.sentences))):
        return None
    counts = [
        int(number[1] or number[2]) for index in found if (number := NUMBER.match(text.units[index].text))
    ]
    if len(counts) >= _FEWEST and counts == sorted(set(counts), reverse=True):
        found.reverse()  # a countdown begins with its winner
    units = [text.units[index] for index in found[: recipe.sentences or MOST_ITEMS]]
    names, labels = list(map(_name, units)), list(map(_label, units))
    if _within(names, _MOST_WORDS) < len(names):
        names = labels[: recipe.sentences or max(_FEWEST, _within(labels, _MOST_WORDS))]
    scores = item[found[: len(names)]]
    sureness = 1 - (1 - float(scores.sum()) / max(_FEWEST, len(names))) ** (_PROMISED if is_promised else 1)
    short = [label.rstrip(".") for label in labels[: _within(labels, _LONGEST_LINE) or 1]]
    line = "; ".join(short) + "; …" * (len(short) < len(found))
    return Summary(
        tuple(names),
        tuple(scores.tolist()),
        (),
        text.language,
        line,
        len(found) - len(names),
        sureness,
        sureness,
    )


def _name(unit: Unit) -> str:
    number = NUMBER.match(unit.text)
    return unit.text[number.end() if number else 0 :].rstrip(" :–—-") or unit.text


def _label(unit: Unit) -> str:
    """What is bold at the start of an item, unless the sentence runs on from it."""
    for bold in filter(unit.text.startswith, unit.role.bold):
        if bold.endswith(":") or unit.text[len(bold) :].startswith((":", " –", " —", " -", " (")):
            return _name(unit._replace(text=bold))
    return _name(unit)


def _within(names: list[str], words: int) -> int:
    """How many of them fit."""
    return sum(spent <= words for spent in accumulate(map(word_count, names)))
