"""Fit the weights that say what an entry is worth, and write them into the package.

    python benchmarks/fit_worth.py ENTRIES.jsonl.gz

Each record has `feed`, `title`, `text` and `worth`: 0 for deals, plugs and housekeeping, 1 for routine, 2 for
good and 3 for major. The figures that it prints are for feeds that the weights were not fitted on.
"""

import argparse
import gzip
import json
from collections import Counter
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from digest.stories.worth import BLATANT, CONSTANT, WEIGHTS_FILE, signs
from digest.text.stop_words import stop_words
from digest.text.words import stems

FOLDS = 10
FEWEST_FEEDS = 4
"""A word that fewer feeds use would teach who wrote an entry, not what it is."""
ROOM = 0.28
Record = dict[str, str]


def invented() -> list[Record]:
    lines = Path(__file__).with_name("worth_samples.txt").read_text(encoding="utf-8").splitlines()[1:]
    return [dict(zip(("worth", "title", "text"), line.split("|"), strict=True), feed=line) for line in lines]


def matrix(records: list[Record], names: list[str]) -> csr_array:
    found = [signs(record["title"], record["text"]) for record in records]
    return csr_array(np.array([[own.get(name, 0) for name in names] for own in found]))


def fit(records: list[Record]) -> tuple[list[str], np.ndarray]:
    """The signs, and for each its weight in a ridge regression of worth and a logistic one of junk."""
    uses = {(sign, record["feed"]) for record in records for sign in signs(record["title"], record["text"])}
    names = sorted(sign for sign, feeds in Counter(sign for sign, _ in uses).items() if feeds >= FEWEST_FEEDS)
    rows, grades = matrix(records, names), np.array([int(record["worth"]) for record in records])
    alike = Counter((record["feed"], record["worth"]) for record in records)
    share = np.array([min(1, 6 / alike[record["feed"], record["worth"]]) ** 0.5 for record in records])
    shrunk = np.array(names) != CONSTANT
    # "Our" and "you" may lower an entry, but they must not bar it.
    stiff = shrunk * np.where(np.isin(names, stems(sorted(stop_words("en") - {"off"}), "en")), 1, 0.04)

    def squares(weights: np.ndarray) -> tuple[float, np.ndarray]:
        error = rows @ weights - grades
        return share @ error**2 / 2 + shrunk @ weights**2, rows.T @ (share * error) + 2 * shrunk * weights

    def surprise(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds, is_junk = rows @ weights, grades == 0
        loss = share @ (np.logaddexp(0, odds) - is_junk * odds) + stiff @ weights**2
        return loss, rows.T @ (share * (expit(odds) - is_junk)) + 2 * stiff * weights

    fitted = [
        minimize(each, np.zeros(len(names)), jac=True, method="L-BFGS-B").x for each in (squares, surprise)
    ]
    return names, np.column_stack(fitted)


def trial(records: list[Record]) -> str:
    feeds = sorted({record["feed"] for record in records})
    fold = np.array([feeds.index(record["feed"]) % FOLDS for record in records])
    found = np.zeros((len(records), 2))
    for number in range(FOLDS):
        names, weights = fit([records[n] for n in np.flatnonzero(fold != number)] + invented())
        found[fold == number] = matrix([records[n] for n in np.flatnonzero(fold == number)], names) @ weights
    grades = np.array([record["worth"] for record in records])
    best = found[:, 0] >= np.quantile(found[:, 0], 1 - ROOM)
    return (
        f"The best {ROOM:.0%} hold {best[grades == 3].mean():.2f} of the major entries, and are "
        f"{np.mean(grades[best] == 0):.3f} junk. Taken for junk, by worth: "
        f"{np.bincount(grades[found[:, 1] > BLATANT], minlength=4)} of {np.bincount(grades)}."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("entries", type=Path)
    with gzip.open(parser.parse_args().entries, "rt", encoding="utf-8") as lines:
        records = list(map(json.loads, lines))
    print(trial(records))
    rows = (
        f"{name}\t{grade:.2f}\t{junk:.2f}\n"
        for name, (grade, junk) in zip(*fit(records + invented()), strict=True)
    )
    WEIGHTS_FILE.write_text(
        "# Stem, grade, junk. Fitted by benchmarks/fit_worth.py.\n" + "".join(rows), "utf-8"
    )


if __name__ == "__main__":
    main()
