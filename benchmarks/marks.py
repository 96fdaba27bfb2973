"""Pieces whose sentences a model has marked, and whether a summary is sound by those marks.

    python benchmarks/marks.py FILE...

A file holds a piece a line, with `site`, `kind`, `title`, `html` and `units`: each sentence, heading and item
with its letters. L can lead, K is a key point, F stands alone, D needs the unit before it, and I names
an item of the list that tells the piece. A unit without letters is unusable. Of the kinds, `talk` is a
transcript, and a `teased` piece opens with its publisher's own line.
"""

import argparse
import gzip
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from statistics import fmean

from digest.markup.fragment import read_fragment
from digest.model.document import Document, Recipe, Summary
from digest.summarizers import summarize


@dataclass(frozen=True)
class Piece:
    site: str
    kind: str
    document: Document
    units: list[list[str]]
    marking: int
    """The number of its file."""

    @cached_property
    def _letters(self) -> tuple[list[str], str, list[int]]:
        texts = [_squeezed(text) for text, _ in self.units]
        return texts, "".join(texts), [number for number, text in enumerate(texts) for _ in text]

    def located(self, sentence: str) -> list[int]:
        """The marked units that a sentence shows, for it may have been split otherwise."""
        (texts, joined, owners), own = self._letters, _squeezed(sentence)
        if own in texts:
            return [texts.index(own)]
        start = joined.find(own)
        shares = Counter(owners[start : start + len(own)] if start >= 0 else ())
        return [unit for unit, share in shares.items() if share >= 0.3 * min(len(own), len(texts[unit]))]

    def marks(self, unit: int) -> set[str]:
        """Where a piece has no lead, any sentence that stands alone may open its summary."""
        own = set(self.units[unit][1])
        return own | {"L"} if not self._has_lead and own - {"I"} and "D" not in own else own

    @cached_property
    def _has_lead(self) -> bool:
        return any("L" in own for _, own in self.units)

    def is_its_list(self, summary: Sequence[str]) -> bool:
        items = ["I" in self.marks(unit) for sentence in summary for unit in self.located(sentence)]
        return sum(items) >= max(3, 0.75 * len(items))

    def flaws(self, summary: Sequence[str]) -> set[str]:
        """What keeps a summary from being sound."""
        units = [unit for sentence in summary for unit in self.located(sentence)]
        marks = list(map(self.marks, units))
        if self.is_its_list(summary):
            return set()
        following = list(zip(units, units[1:], marks[1:], strict=False))
        found = {
            "no lead": not marks or "L" not in marks[0],
            "unusable": any(own <= {"I"} for _, _, own in following),
            "dangling": any("D" in own and before != unit - 1 for before, unit, own in following),
            "thin": any("K" in own for _, own in self.units) and not any("K" in own for own in marks),
        }
        return {name for name, holds in found.items() if holds}


def read_pieces(files: Iterable[Path]) -> list[Piece]:
    pieces = []
    for marking, file in enumerate(files):
        with gzip.open(file, "rt", encoding="utf-8") as lines:
            for row in map(json.loads, lines):
                document = replace(read_fragment(row["html"]).document, title=row["title"])
                if row["kind"] == "talk":
                    roles = tuple(role._replace(kind="speech") for role in document.structure)
                    document = replace(document, structure=roles)
                pieces.append(Piece(row["site"], row["kind"], document, row["units"], marking))
    return pieces


def report(pieces: Sequence[Piece], summaries: Sequence[Summary]) -> None:
    """Print the share of sound summaries for each kind, and for each quarter by sureness."""
    sound, flaws, keys, words = defaultdict(list), Counter(), [], []
    ranked = sorted(zip(pieces, summaries, strict=True), key=lambda pair: pair[1].sureness or 0)
    for rank, (piece, summary) in enumerate(ranked):
        flaws.update(found := piece.flaws(summary.sentences))
        language = "English" if summary.language == "en" else "other languages"
        for group in (language, f"kind: {piece.kind}", f"quarter {1 + 4 * rank // len(ranked)}"):
            sound[group].append((not found, summary.sureness or 0))
        if not piece.is_its_list(summary.sentences):
            keys.append(
                sum("K" in piece.marks(unit) for each in summary.sentences for unit in piece.located(each))
            )
            words.append(len(str(summary).split()))
    for group, own in sorted(sound.items()):
        share, sureness = map(fmean, zip(*own, strict=True))
        print(f"{group:20} {len(own):5} pieces, {share:.3f} sound, sureness {sureness:.2f}")
    print(", ".join(f"{name} {count / len(pieces):.2f}" for name, count in flaws.most_common()))
    print(f"Apart from true lists: {fmean(keys):.2f} key points in {fmean(words):.1f} words")


def _squeezed(text: str) -> str:
    return re.sub(r"\W", "", text.lower())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("marks", nargs="+", type=Path)
    marked = read_pieces(parser.parse_args().marks)
    report(marked, [summarize(piece.document, Recipe(), topics=False) for piece in marked])
