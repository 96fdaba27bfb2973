"""Extraction quality and CPU time on saved pages, beside trafilatura alone, without readers' comments.

    python benchmarks/pages.py FOLDER

FOLDER holds a NAME.html.gz for each page, and a truth.json that gives each NAME its `source` ("aeb",
"trafilatura" or "wcxb") and either the article's `body` or the snippets that must (`with`) and must
not (`without`) be in it.
"""

import argparse
import gzip
import json
import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import trafilatura

from digest.model.errors import Unreadable
from digest.pages.extract import PageVisit
from digest.pipeline.file_formats import read_page


class Tally(NamedTuple):
    right: int
    extra: int
    missed: int

    @property
    def f1(self) -> float:
        return 2 * self.right / max(2 * self.right + self.extra + self.missed, 1)


def digest_text(page: bytes) -> str:
    try:
        return read_page(page, "text/html", PageVisit("https://example.org/article")).document.text
    except Unreadable:
        return ""


EXTRACTORS: dict[str, Callable[[bytes], str]] = {
    "trafilatura": lambda page: trafilatura.extract(page, include_comments=False) or "",
    "with fast": lambda page: trafilatura.extract(page, include_comments=False, fast=True) or "",
    "Digest": digest_text,
}


def tally(truth: dict[str, Any], text: str) -> Tally:
    """Each benchmark counts its own unit: snippets, runs of four words, or lower-case words."""
    if truth["source"] == "trafilatura":
        line = " ".join(text.split())
        present = [" ".join(snippet.split()) in line for snippet in truth["with"] + truth["without"]]
        wanted, unwanted = present[: len(truth["with"])], present[len(truth["with"]) :]
        return Tally(wanted.count(True), unwanted.count(True), wanted.count(False))
    expected, got = (units(truth["source"], each) for each in (truth["body"], text))
    return Tally((expected & got).total(), (got - expected).total(), (expected - got).total())


def units(source: str, text: str) -> Counter[tuple[str, ...]]:
    size, tokens = (4, re.findall(r"\w+", text)) if source == "aeb" else (1, re.findall(r"\w+", text.lower()))
    return Counter(tuple(tokens[start : start + size]) for start in range(len(tokens) - size + 1))


def f1(source: str, tallies: list[Tally]) -> float:
    """Each benchmark also averages in its own way."""
    if source == "trafilatura":
        return Tally(*map(sum, zip(*tallies, strict=True))).f1
    if source == "wcxb":
        return fmean(each.f1 for each in tallies)
    precision = fmean(each.right / found for each in tallies if (found := each.right + each.extra))
    recall = fmean(each.right / max(each.right + each.missed, 1) for each in tallies)
    return 2 * precision * recall / (precision + recall)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    truths = json.loads((folder / "truth.json").read_text(encoding="utf-8"))
    seconds = dict.fromkeys(EXTRACTORS, 0.0)
    tallies: defaultdict[tuple[str, str], list[Tally]] = defaultdict(list)
    for name, truth in truths.items():
        page = gzip.decompress((folder / f"{name}.html.gz").read_bytes())
        # They take turns, so that a busy machine slows both alike.
        for extractor, extract in EXTRACTORS.items():
            began = time.process_time()
            text = extract(page)
            seconds[extractor] += time.process_time() - began
            tallies[extractor, truth["source"]].append(tally(truth, text))

    sources = sorted({truth["source"] for truth in truths.values()})
    print(f"{len(truths)} pages".ljust(12), *(f"{each:>12}" for each in [*sources, "CPU a page", "share"]))
    for extractor, spent in seconds.items():
        scores = (f"{f1(source, tallies[extractor, source]):12.3f}" for source in sources)
        cost = f"{1000 * spent / len(truths):9.2f} ms {spent / seconds['trafilatura']:12.2f}"
        print(f"{extractor:12}", *scores, cost)


if __name__ == "__main__":
    main()
