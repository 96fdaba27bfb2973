"""Leaving out the text that a site repeats, which makes its articles look alike."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain

from digest.text.sentences import fragments

# Two texts of this length that are the same are one piece under two titles, not a standing notice.
_WHOLE_PIECE = 600


def without_repeats(titles: Sequence[str], texts: Sequence[str], sites: Sequence[int]) -> list[str]:
    """Each text without the sentences that its site also prints in another piece."""
    by_site: dict[int, list[int]] = defaultdict(list)
    for index, site in enumerate(sites):
        by_site[site].append(index)
    own = list(texts)
    for indices in by_site.values():
        if len(indices) == 1:
            continue
        printings = Counter(texts[index] for index in indices)
        found = {text: fragments(text) for text in printings}
        pieces = {}
        for index in indices:
            text = texts[index]
            retitled = printings[text] == 2 and len(text) >= _WHOLE_PIECE
            pieces[text if retitled else titles[index]] = found[text]
        uses = Counter(chain.from_iterable(pieces.values()))
        repeated = {fragment for fragment, times in uses.items() if times > 1}
        for index in indices:
            for fragment in sorted(found[texts[index]] & repeated, reverse=True):
                own[index] = own[index].replace(fragment, "")
    return own
