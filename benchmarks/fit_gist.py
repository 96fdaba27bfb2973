"""Fit the weights of the `gist` method, and write them into the package.

    python benchmarks/fit_gist.py NEWS WRITING

Each folder holds NAME.train.jsonl.gz files, in the form that summaries.py describes. The news serves to tell
a report from other writing, and for the figures of English stems. Three more linear models are fitted on the
writing, each on the output of those before: whether a stem is in the reference, the ROUGE points that a
sentence adds, and which series, if any, beats the sentences. The weights for other languages come from the
same English articles, without the figures.
"""

import argparse
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, pairwise
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from summaries import SENTENCES, Example, read_sets, recipe_for, report, tokens

from digest.summarizers.gist.lists import contenders
from digest.summarizers.gist.prose import Appraisal, choose
from digest.summarizers.gist.reports import report_signs
from digest.summarizers.gist.series import Series, all_series
from digest.summarizers.gist.series_signs import series_signs
from digest.summarizers.gist.signs import overlap_signs, sentence_signs, stem_signs
from digest.summarizers.gist.survey import Survey
from digest.summarizers.gist.weights import RAREST, STEMS_FILE, WEIGHTS_FILE, GistWeights, as_chance
from digest.summarizers.methods.gist import abridge
from digest.summarizers.split_text import prepare

FOLDS = 5
MOST_OF_A_CORPUS = 800
FEWEST_ARTICLES = 10  # that have a stem, for it to get figures
USUAL_POINTS = 27  # of a summary, which one more word dilutes
LIST_POINTS = {"list": 3, "howto": -2}
LABELLED_BEST_POINTS = 4  # ROUGE is no reader, so what was labelled as best counts too


@dataclass(frozen=True)
class Case:
    example: Example
    survey: Survey

    @cached_property
    def fold(self) -> int:
        return zlib.crc32((self.example.site or self.example.document.text).encode()) % FOLDS

    @cached_property
    def reference(self) -> list[str]:
        return tokens(self.example.references[0], self.example.language)

    @cached_property
    def kept(self) -> np.ndarray:
        words = self.survey.text.table
        return words.marked(words.stems_in(self.example.references[0]))

    @cached_property
    def sentences(self) -> list[list[str]]:
        return [tokens(sentence, self.example.language) for sentence in self.survey.text.sentences]

    def points(self, summary: list[str]) -> float:
        found = tokens(" ".join(summary), self.example.language)
        return hits(found, *self.wanted([])) / (len(found) + len(self.reference))

    def wanted(self, said: list[str]) -> tuple[Counter, set]:
        """The reference's words and pairs that have not been said."""
        return Counter(self.reference) - Counter(said), set(pairwise(self.reference)) - set(pairwise(said))

    def is_best(self, passage: str) -> bool:
        return any(passage in best or (len(best) > 30 and best in passage) for best in self.example.best)


def hits(found: list[str], words: Counter, pairs: set) -> float:
    """Over the two lengths this gives mean ROUGE, with ROUGE-1 standing in for the slow ROUGE-Lsum."""
    singles = (Counter(filter(words.__contains__, found)) & words).total()
    return 200 * (1.75 * singles + len(pairs.intersection(pairwise(found)))) / 3


def logistic(rows: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """By Newton's method, with a little shrinkage."""
    found, shrinkage = np.zeros(rows.shape[1]), 2
    for _ in range(7):
        chance = as_chance(rows @ found)
        curve = (rows.T * (weights * chance * (1 - chance))) @ rows
        slope = (weights * (chance - labels)) @ rows
        found -= np.linalg.solve(curve + shrinkage * np.eye(len(found)), slope + shrinkage * found)
    return found


def as_rows(signs: Mapping[str, np.ndarray]) -> np.ndarray:
    return np.array(list(signs.values()), float).T


def named(names: Mapping, values: np.ndarray) -> dict:
    """One weight for each name, or a pair of them."""
    return dict(zip(names, values.T.round(3).tolist(), strict=True))


def fit_report(cases: list[Case]) -> dict[str, float]:
    """English texts are also shown as if their language had no list of reporting words."""
    signs = [report_signs(case.survey.text) for case in cases]
    signs += [own | {"reporting": 0, "reporting_unknown": 1} for own in signs]
    labels = np.array([case.example.kind in (None, "news") for case in cases] * 2)
    weights = np.array([1 if case.example.kind else 0.15 for case in cases] * 2)
    return named(signs[0], logistic(np.array([list(own.values()) for own in signs], float), labels, weights))


def with_rarity(weights: GistWeights, cases: list[Case]) -> GistWeights:
    english = [case.survey.text.table for case in cases if case.example.language == "en"]
    holders = Counter(chain.from_iterable(words.stems for words in english))
    stems = sorted(stem for stem, count in holders.items() if count >= FEWEST_ARTICLES and stem)
    rarity = [np.log(len(english) / holders[stem]) / 5 for stem in stems]
    figures = np.array([np.clip([RAREST, *rarity], 0.01, RAREST), np.zeros(len(stems) + 1)])
    return replace(weights, english={stem: n for n, stem in enumerate(stems, 1)}, figures=figures.round(2))


def without_figures(weights: GistWeights) -> GistWeights:
    return replace(weights, figures=np.zeros_like(weights.figures))


def fit_stems(weights: GistWeights, cases: list[Case]) -> dict[str, list[float]]:
    signs = [stem_signs(case.survey, weights.figures_of(case.survey.text.table)[0]) for case in cases]
    kept = np.concatenate([case.kept for case in cases])
    found = logistic(np.vstack(list(map(as_rows, signs))), kept, np.ones(len(kept)))
    return named(signs[0], found[np.newaxis])


def with_biases(weights: GistWeights, cases: list[Case]) -> GistWeights:
    """One Newton step for each stem, on what the signs leave unexplained."""
    excess, doubt = np.zeros((2, len(weights.english) + 1))
    for case in (case for case in cases if case.example.language == "en"):
        chance, share = Appraisal(case.survey, weights).chance, 2 if case.example.kind else 0.5
        numbers = [weights.english.get(stem, 0) for stem in case.survey.text.table.stems]
        excess[numbers] += share * (case.kept - chance)
        doubt[numbers] += share * chance * (1 - chance)
    excess[0] = 0
    return replace(weights, figures=np.array([weights.figures[0], (excess / (doubt + 5)).round(1)]))


def choices(case: Case, appraisal: Appraisal) -> Iterator[tuple[dict, np.ndarray, np.ndarray]]:
    """For each pick: the signs, the sentences that could be picked, and the points that they add."""
    survey, size = case.survey, len(case.reference) + 65
    picks = list(choose(appraisal, SENTENCES)) if appraisal.weights.sentences else []
    own = sentence_signs(survey, appraisal.chance, appraisal.figures[0])
    for picked in [picks[:count] for count in range(len(picks))] if picks else [[]]:
        among = np.setdiff1d(np.flatnonzero(survey.is_full & (survey.length < 65)), picked)
        wanted = case.wanted([word for index in picked for word in case.sentences[index]])
        points = [
            (hits(case.sentences[index], *wanted) - USUAL_POINTS * len(case.sentences[index])) / size
            + LABELLED_BEST_POINTS * case.is_best(survey.text.sentences[index])
            for index in among
        ]
        if len(among) > 1:
            overlap = overlap_signs(survey, appraisal.chance, picked, range(len(survey.length)))
            yield own | overlap, among, np.array(points)


def fit_sentences(cases: list[Case], appraisals: list[Appraisal]) -> dict[str, list[float]]:
    """Ridge regression on the differences among an article's sentences."""
    squares = products = 0
    for case, appraisal in zip(cases, appraisals, strict=True):
        for signs, among, points in choices(case, appraisal):
            rows = as_rows(signs)[among]
            rows -= rows.mean(axis=0)
            squares += rows.T @ rows / np.sqrt(len(among))
            products += rows.T @ points / np.sqrt(len(among))
    return named(signs, np.linalg.solve(squares + 4 * np.eye(len(products)), products)[np.newaxis])


def series_points(case: Case, series: Series, prose: list[int]) -> float:
    names = [item.name for item in series.shown()]
    is_best = 2 * sum(any(item.name in best for item in series.items) for best in case.example.best)
    gain = case.points(names) - case.points([case.survey.text.sentences[index] for index in prose])
    return (
        gain
        + LABELLED_BEST_POINTS * (is_best >= len(case.example.best))
        + LIST_POINTS.get(case.example.kind, -8)
    )


def fit_series(cases: list[Case], appraisals: list[Appraisal]) -> dict[str, float]:
    """A softmax over each article's series and its prose, whose signs and points are all zero."""
    rows, targets, sizes = [], [], []
    for case, appraisal in zip(cases, appraisals, strict=True):
        if found := contenders(list(all_series(case.survey.text))):
            prose = list(choose(appraisal, SENTENCES))
            signs = series_signs(appraisal, found, prose)
            rows += [[0] * len(signs[0]), *(list(own.values()) for own in signs)]
            points = np.array([0, *(series_points(case, series, prose) for series in found)])
            shares = np.exp((points - points.max()) / 3)
            targets += list(shares / shares.sum() * np.sqrt(points.max() + 4) / 3)
            sizes.append(len(points))
    rows, targets, starts = np.array(rows, float), np.array(targets), np.cumsum(sizes) - sizes
    stakes = np.add.reduceat(targets, starts).repeat(sizes)
    shrinkage = 2 * np.delete(rows, starts, axis=0).var(axis=0)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = rows @ weights
        logs = scores - np.logaddexp.reduceat(scores, starts).repeat(sizes)
        slope = (stakes * np.exp(logs) - targets) @ rows
        return shrinkage @ weights**2 - targets @ logs, 2 * shrinkage * weights + slope

    return named(signs[0], minimize(loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B").x)


def fit_prose(cases: list[Case], apart: list[GistWeights]) -> dict[str, list[float]]:
    """Twice: for first picks, and then for all the picks that those weights lead to."""
    sentences = {}
    for _ in range(2):
        sentences = fit_sentences(cases, appraised(cases, apart, sentences))
    return sentences


def appraised(cases: list[Case], apart: list[GistWeights], sentences: dict) -> list[Appraisal]:
    return [Appraisal(case.survey, replace(apart[case.fold], sentences=sentences)) for case in cases]


def fit(cases: list[Case]) -> GistWeights:
    writing = [case for case in cases if case.example.kind]
    plain = with_rarity(GistWeights(fit_report(cases), {}, {}, {}, {}, np.zeros(0)), cases)
    foreign = replace(without_figures(plain), stems=fit_stems(without_figures(plain), writing))
    plain = replace(plain, stems=fit_stems(plain, writing))
    # The later models must not see biases that were fitted on the article at hand.
    apart = [with_biases(plain, [case for case in cases if case.fold != fold]) for fold in range(FOLDS)]
    sentences, foreign_sentences = fit_prose(writing, apart), fit_prose(writing, [foreign] * FOLDS)
    return replace(
        with_biases(plain, cases),
        stems={name: own + foreign.stems[name] for name, own in plain.stems.items()},
        sentences={name: own + foreign_sentences[name] for name, own in sentences.items()},
        series=fit_series(writing, appraised(writing, apart, sentences)),
    )


def write(weights: GistWeights) -> None:
    lines = [
        "# Fitted by benchmarks/fit_gist.py. A pair holds the weight for English, and for other languages."
    ]
    for part in ("report", "stems", "sentences", "series"):
        lines += ["", f"[{part}]", *(f"{name} = {value}" for name, value in getattr(weights, part).items())]
    WEIGHTS_FILE.write_text("\n".join(lines) + "\n", encoding="utf-8")
    rows = (
        f"{stem}\t{rarity:g}\t{bias + 0:g}\n"
        for stem, (rarity, bias) in zip(weights.english, weights.figures.T[1:], strict=True)
    )
    STEMS_FILE.write_text("stem\trarity\tbias\n" + "".join(rows), encoding="utf-8")


def cross_validate(cases: list[Case], folders: list[dict[str, list[Example]]]) -> None:
    """Report on summaries that were each made by weights that had not seen their site."""
    made = {}
    for fold in range(FOLDS):
        weights = fit([case for case in cases if case.fold != fold])
        for case in (case for case in cases if case.fold == fold):
            summary = abridge(case.survey.text, recipe_for("gist", case.example), weights)
            made[case.example.document] = list(summary.sentences)
    for sets in folders:
        tried = {
            name: [each for each in examples if each.document in made] for name, examples in sets.items()
        }
        report({"gist": lambda example: made[example.document]}, tried)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", type=Path, nargs=2)
    parser.add_argument("--trial", action="store_true", help="cross-validate by site, and write nothing")
    options = parser.parse_args()
    folders = [read_sets(folder, "train") for folder in options.folders]
    examples = [each for sets in folders for own in sets.values() for each in own[:MOST_OF_A_CORPUS]]
    cases = [Case(each, Survey(prepare(each.document, each.language))) for each in examples]
    cases = [case for case in cases if len(case.survey.text.sentences) > SENTENCES]
    if options.trial:
        cross_validate(cases, folders)
    else:
        write(fit(cases))


if __name__ == "__main__":
    main()
