"""Fit the judge on marked pieces, and write its weights.

    python benchmarks/fit_judge.py MARKS... [--asides FILE] [--trial]

benchmarks/marks.py describes the files of marks. The first counts most, and the judge gets as strict as it
is. The asides are sign-offs, pleas and adverts, one a line, with {} for a word of the piece's subject; they
are put into pieces as unusable sentences. --trial writes nothing, and reports on each half of the first
file's sites by a judge that was fitted without them.
"""

import argparse
import random
import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import stopwordsiso
import torch
from marks import Piece, read_pieces, report
from torch.nn import functional

from digest.model.document import LineRole, Recipe
from digest.summarizers.judge.chances import judged
from digest.summarizers.judge.network import STEPS, WEIGHTS_FILE, Judge
from digest.summarizers.judge.signs import Signs, measure
from digest.summarizers.judge.vocabulary import Vocabulary
from digest.summarizers.methods.gist import told
from digest.summarizers.split_text import STANDFIRST, SplitText, Unit, split
from digest.summarizers.word_classes import word_class
from digest.text.language import detect
from digest.text.sentences import sentences

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
LANGUAGES = ("ar", "bg", "de", "es", "fr", "hi", "it", "ja", "nl", "pl", "pt", "ru", "vi", "zh")
"""Their stop words are known to the judge, whether or not a marked piece has them."""
CLASSES = "PNSJRVZDGTMO"
STAND_INS = ["<X>", "<number>", "<mark>", *(f"<{letter}>" for letter in CLASSES)]
FEWEST_SITES, FEWEST_SITES_NOT_ENGLISH = 24, 5
DIMENSIONS, KEPT_DIMENSIONS = 48, 32
TUNED_WORDS = 400
"""The vectors of the commonest words are fitted too."""

NETWORKS, PAIR_WIDTH, UNIT_WIDTH = 3, 48, 64
EPOCHS, BATCH, RATE, DECAY = 8, 8, 3.5e-3, 0.1
DROPOUT, WORD_DROPOUT = 0.15, 0.1
QUESTION_WEIGHTS = (2, 2.5, 1.5, 1.5, 2)
RANKING_WEIGHT = 0.08
FOLDS = 2
FIRST_FILE_WEIGHT = 4
MOST_FILES, LENIENCY_PACE = 20, 5
"""Each further file may be marked more or less strictly than the first, by so much faster a fitted amount."""


Row = tuple[Unit, list[float]]
_NO = [0.0] * len(QUESTION_WEIGHTS)


@dataclass(frozen=True)
class Example:
    """`answers` has a row for the title and each unit. Where it is NaN, either answer is right."""

    signs: Signs
    answers: np.ndarray
    marking: int


def vocabulary_of(pieces: Sequence[Piece], texts: Sequence[SplitText]) -> Vocabulary:
    """The words that several sites use, commonest first, with their classes and the encoder's vectors."""
    sites, counts, rarity = defaultdict(set), Counter(), defaultdict(dict)
    for is_english in (True, False):
        own = [
            (piece, text)
            for piece, text in zip(pieces, texts, strict=True)
            if (text.language == "en") == is_english
        ]
        holders = Counter(term for _, text in own for term in text.words.frequencies)
        for piece, text in own:
            for token, term in text.words.term_of.items():
                sites[token.lower()].add(piece.site)
                counts[token.lower()] += text.words.counts[token]
                share = (holders[term] + 0.5 if term else 1.5) / len(own)
                rarity[token.lower()][is_english] = np.log(share) / np.log(1.5 / len(own))
    known = {
        word
        for word in sites
        if len(sites[word]) >= (FEWEST_SITES if True in rarity[word] else FEWEST_SITES_NOT_ENGLISH)
    }
    known |= {word for word in stopwordsiso.stopwords(LANGUAGES) if word.isalpha() and len(word) < 9}
    words = sorted(known, key=lambda word: (-counts[word], word))
    # Principal components, weighted so that common words are told apart best.
    share = np.sqrt([counts[word] + 3 for word in words])
    share /= share.sum()
    vectors = encoded(words)
    vectors -= share @ vectors
    _, spread, axes = np.linalg.svd(vectors * np.sqrt(share)[:, None], full_matrices=False)
    vectors = vectors @ axes[:DIMENSIONS].T / np.sqrt(spread[:DIMENSIONS])
    vectors /= 2 * np.sqrt(share @ vectors**2).mean()
    kinds = STAND_INS + [
        "<number>"
        if word[0].isdigit()
        else "<mark>"
        if not word[0].isalpha()
        else f"<{word_class(word) if True in rarity[word] else 'X'}>"
        for word in words
    ]
    meanings = np.vstack([np.zeros((len(STAND_INS), DIMENSIONS)), vectors])
    return Vocabulary(
        {word: number for number, word in enumerate(STAND_INS + words)},
        np.hstack([np.array(kinds)[:, None] == np.array(STAND_INS), meanings]).astype(np.float32),
        np.array([min([1, *rarity[word].values()]) for word in STAND_INS + words], np.float32),
    )


def encoded(words: list[str]) -> np.ndarray:
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER).eval()
    vectors = []
    for start in range(0, len(words), 128):
        given = tokenizer(words[start : start + 128], padding=True, return_tensors="pt")
        with torch.no_grad():
            states, mask = model(**given).last_hidden_state, given["attention_mask"][..., None]
        vectors.append(((states * mask).sum(1) / mask.sum(1)).numpy())
    return np.vstack(vectors)


def answers_for(piece: Piece, unit: Unit) -> list[float]:
    """Lead, key, alone, following and item, as in `Chances`."""
    found = piece.located(unit.text)
    marks = [set(piece.units[each][1]) for each in found] or [set()]
    usable = all(own - {"I"} for own in marks)
    lead = usable and ("L" in marks[0] or (np.nan if "L" in piece.marks(found[0]) else 0))
    return [lead, any("K" in own for own in marks), usable and "D" not in marks[0], usable, "I" in marks[0]]


def versions(
    piece: Piece, text: SplitText, asides: dict[str, list[str]], vocabulary: Vocabulary
) -> list[Example]:
    """The piece as it is, twice, and as feeds also bring such pieces."""
    draw = random.Random(piece.document.text)
    marked = [(unit, answers_for(piece, unit)) for unit in text.units]

    def example(rows: list[Row], title: str, is_whole: bool) -> Example:
        (first, its), *rest = ((unit._replace(place=n), own) for n, (unit, own) in enumerate(rows))
        is_teaser = piece.kind == "teased" and first.text == text.units[0].text and rest
        answers = dict([(first._replace(line=STANDFIRST, place=-2) if is_teaser else first, its), *rest])
        shown = replace(text, title=title, units=tuple(answers))
        shown = shown if is_whole else shown.core
        right = np.array([_NO, *map(answers.get, shown.units)], np.float32)
        return Example(measure(shown, vocabulary), right, piece.marking)

    changed = (_changed(marked, text, asides[text.language], draw) for _ in range(4))
    return [example(marked, text.title, False)] * 2 + [
        example(*each, draw.random() < 0.2) for each in changed
    ]


def _changed(
    rows: list[Row], text: SplitText, asides: list[str], draw: random.Random
) -> tuple[list[Row], str]:
    """Shorter, plain, with asides, with its title again, or untitled."""
    title = text.title
    if draw.random() < 0.25 and not any(answers[4] for _, answers in rows):
        rows = _teaser(rows, draw)
    elif draw.random() < 0.35:
        rows, title = _fewer_items(rows, title, draw.randint(3, 6))
    if draw.random() < 0.35:
        rows = _thinned(rows, draw)
    if draw.random() < 0.15:
        rows = [(unit._replace(role=LineRole()), answers) for unit, answers in rows]
    words = text.words
    subjects = [token for token, _ in words.counts.most_common() if words.term_of[token]][:6] or ["it"]
    subjects += filter(words.term_of.get, words.tokens[0])
    for aside in draw.choices(asides, k=draw.randint(0, 2)) if asides else ():
        aside = aside.format(*draw.choices(subjects, k=3))
        rows = _with_unusable(rows, _gap(rows, draw), sentences(aside, text.language))
    if title and draw.random() < 0.08:
        return _with_unusable(rows, 0, [title.rstrip(".?!") + "."]), title
    return rows, title if draw.random() > 0.12 else ""


def _teaser(rows: list[Row], draw: random.Random) -> list[Row]:
    """A few sentences from the top or from a lead. Where none can lead, one that stands alone will do."""
    start = draw.choice([0, *(at for at, (_, answers) in enumerate(rows) if answers[0] == 1)])
    rows = rows[start : start + draw.choice([1, 1, 2, 2, 3, 5])]
    if any(answers[0] == 1 for _, answers in rows):
        return rows
    return [(unit, [answers[2], *answers[1:]]) for unit, answers in rows]


def _fewer_items(rows: list[Row], title: str, count: int) -> tuple[list[Row], str]:
    """A list that ends after so many items, under a title that says so."""
    items = [at for at, (_, answers) in enumerate(rows) if answers[4]]
    if len(items) <= count:
        return rows, title
    return rows[: items[count]], title.replace(str(len(items)), str(count))


def _thinned(rows: list[Row], draw: random.Random) -> list[Row]:
    """Without some of its later paragraphs, but with its items, its headings and what a sentence leans on."""
    share = draw.random()
    kept = {unit.line for unit, answers in rows if answers[4] or unit.role.kind == "heading"}
    kept |= {line for line in {unit.line for unit, _ in rows} if line < 2 or draw.random() < share}
    for (before, _), (unit, answers) in reversed(list(pairwise(rows))):
        if unit.line in kept and answers[2] != answers[3]:
            kept.add(before.line)
    return [row for row in rows if row[0].line in kept] or rows


def _gap(rows: list[Row], draw: random.Random) -> int:
    """An end of the piece, or an early place between paragraphs, but not before a sentence that leans."""
    gaps = [
        at
        for at in range(1, len(rows))
        if rows[at][0].line > rows[at - 1][0].line and rows[at][1][2] == rows[at][1][3]
    ]
    return draw.choice([0, len(rows), *draw.choices(gaps[:8] or [0], k=2)])


def _with_unusable(rows: list[Row], at: int, paragraph: list[str]) -> list[Row]:
    line = rows[at - 1][0].line + 1 if at else 0
    role = LineRole("speech" if rows[0][0].role.kind == "speech" else "paragraph")
    later = [(unit._replace(line=unit.line + 1), answers) for unit, answers in rows[at:]]
    return [*rows[:at], *((Unit(each, role, line, 0), _NO) for each in paragraph), *later]


class Networks(torch.nn.Module):
    """`Judge.chances` for several texts at once, before the vote."""

    def __init__(self, vocabulary: Vocabulary, signs: Signs) -> None:
        super().__init__()
        self.vectors = torch.from_numpy(vocabulary.vectors)
        self.reduction = torch.nn.Linear(self.vectors.shape[1], KEPT_DIMENSIONS, bias=False)
        torch.nn.init.orthogonal_(self.reduction.weight)
        self.tuning = torch.nn.Embedding(TUNED_WORDS + 1, KEPT_DIMENSIONS, padding_idx=TUNED_WORDS)
        self.tuning.weight.data.zero_()
        shapes = {
            "pairs": (2 * (KEPT_DIMENSIONS + signs.of_words.shape[1]), PAIR_WIDTH),
            "words": (4 * PAIR_WIDTH, UNIT_WIDTH),
            "signs": (signs.of_units.shape[1], UNIT_WIDTH),
            "around": (4 * UNIT_WIDTH, UNIT_WIDTH),
            "whole": (2 * UNIT_WIDTH, UNIT_WIDTH),
            "answers": (2 * UNIT_WIDTH, len(QUESTION_WEIGHTS)),
        }
        self.weights = torch.nn.ParameterDict(
            {
                name: torch.randn(NETWORKS, 1 + rows, columns) / (4 * rows) ** 0.5
                for name, (rows, columns) in shapes.items()
            }
        )
        self.weights["answers"].data[:, 0] -= 2
        self.leniency = torch.nn.Embedding(MOST_FILES, len(QUESTION_WEIGHTS), padding_idx=0)
        self.leniency.weight.data.zero_()

    def vectors_of(self, entries: torch.Tensor) -> torch.Tensor:
        return self.reduction(self.vectors[entries]) + self.tuning(entries.clamp(max=TUNED_WORDS))

    def forward(self, batch: Sequence[Signs], text: torch.Tensor) -> torch.Tensor:
        def joined(name: str) -> torch.Tensor:
            return torch.from_numpy(np.concatenate([getattr(signs, name) for signs in batch]))

        def layer(name: str, inputs: torch.Tensor) -> torch.Tensor:
            return inputs @ self.weights[name][:, 1:] + self.weights[name][:, :1]

        def dropped(values: torch.Tensor) -> torch.Tensor:
            return values * ((torch.rand(values.shape) > DROPOUT) / (1 - DROPOUT))

        def means(group: torch.Tensor) -> torch.Tensor:
            sums = torch.zeros(NETWORKS, int(group.max()) + 1, UNIT_WIDTH).index_add(1, group, units)
            return sums.index_select(1, group) / group.bincount()[group, None]

        size, vectors = joined("size"), self.vectors_of(joined("entries"))
        words = torch.cat([vectors * (torch.rand(len(vectors), 1) > WORD_DROPOUT), joined("of_words")], 1)
        # Side by side, the networks' first layers are one product.
        first = self.weights["pairs"].transpose(0, 1).flatten(1)
        pairs = torch.addmm(first[0], torch.cat([words, words.roll(-1, 0)], 1), first[1:]).relu()
        start, unit = size.cumsum(0) - size, torch.repeat_interleave(size)
        said = torch.zeros(len(size), pairs.shape[1]).index_add(0, unit, pairs) / (4 * size[:, None]).sqrt()
        most = torch.segment_reduce(pairs, "max", lengths=size)
        ends = pairs.index_select(0, torch.cat([start, start + (size - 2).clamp(min=0)])).chunk(2)
        read = torch.cat([part.unflatten(1, (NETWORKS, -1)) for part in (said, most, *ends)], 2).transpose(
            0, 1
        )
        units = dropped((layer("words", dropped(read)) + layer("signs", joined("of_units"))).relu())
        around = [units, units.roll(1, 1), units.roll(-1, 1), means(joined("form") * len(batch) + text)]
        whole = [units.index_select(1, torch.searchsorted(text, text)), means(text)]
        in_context = (layer("around", torch.cat(around, 2)) + layer("whole", torch.cat(whole, 2))).relu()
        return layer("answers", torch.cat([units, dropped(in_context)], 2))


def loss_of(networks: Networks, batch: Sequence[Example]) -> torch.Tensor:
    """Every answer counts, those of a long text less. So does ranking a true lead above the rest."""
    sizes = torch.tensor([len(each.answers) for each in batch])
    text = torch.repeat_interleave(sizes)
    odds = networks([each.signs for each in batch], text)
    odds = odds + LENIENCY_PACE * networks.leniency(torch.tensor([each.marking for each in batch]))[text]
    answers = torch.from_numpy(np.vstack([each.answers for each in batch]))
    weights = torch.tensor(QUESTION_WEIGHTS) * ~answers.isnan() / (60 * (sizes[text, None] + 10)).sqrt()
    answers = answers.nan_to_num()
    each = functional.binary_cross_entropy_with_logits(odds, answers.expand_as(odds), reduction="none")
    members, strength = functional.one_hot(text).float(), odds[..., 0].clamp(-20, 20).exp()
    has_lead = answers[:, 0] @ members > 0
    ranking = (strength @ members)[:, has_lead].log() - (strength * answers[:, 0] @ members)[
        :, has_lead
    ].log()
    return ((each * weights).sum() + RANKING_WEIGHT * ranking.sum()) / BATCH


def fit(examples: Sequence[list[Example]], vocabulary: Vocabulary) -> Judge:
    torch.manual_seed(0)
    draw, networks = random.Random(0), Networks(vocabulary, examples[0][0].signs)
    examples = [own for own in examples for _ in range(1 if own[0].marking else FIRST_FILE_WEIGHT)]
    shown = [draw.choice(own) for _ in range(EPOCHS) for own in draw.sample(examples, len(examples))]
    starts = range(0, len(shown), BATCH)
    optimizer = torch.optim.AdamW(networks.parameters(), weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, RATE, len(starts), pct_start=0.15)
    for start in starts:
        optimizer.zero_grad()
        loss_of(networks, shown[start : start + BATCH]).backward()
        optimizer.step()
        schedule.step()
    vectors = networks.vectors_of(torch.arange(len(vocabulary.numbers))).detach().numpy()
    weights = {name: each.detach().numpy() for name, each in networks.weights.items()}
    return Judge(replace(vocabulary, vectors=vectors), weights)


def write(judge: Judge) -> None:
    np.savez_compressed(
        WEIGHTS_FILE,
        entries=np.frombuffer(" ".join(judge.vocabulary.numbers).encode(), np.uint8),
        vectors=np.asfortranarray((judge.vocabulary.vectors * STEPS).round().clip(-127, 127), np.int8),
        rarity=judge.vocabulary.rarity.astype(np.float16),
        **{name: each.astype(np.float16) for name, each in judge.weights.items()},
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("marks", nargs="+", type=Path)
    parser.add_argument("--asides", type=Path)
    parser.add_argument("--trial", action="store_true")
    options = parser.parse_args()
    asides = defaultdict(list)
    for aside in options.asides.read_text(encoding="utf-8").splitlines() if options.asides else ():
        asides[detect(aside)].append(aside)
    pieces = read_pieces(options.marks)
    texts = [split(piece.document) for piece in pieces]
    vocabulary = vocabulary_of(pieces, texts)
    examples = [versions(piece, text, asides, vocabulary) for piece, text in zip(pieces, texts, strict=True)]
    if not options.trial:
        write(fit(examples, vocabulary))
        return
    tried = [(piece, text.core) for piece, text in zip(pieces, texts, strict=True) if not piece.marking]
    folds = {piece.site: zlib.crc32(piece.site.encode()) % FOLDS for piece, _ in tried}
    judges = [
        fit(
            [own for own, piece in zip(examples, pieces, strict=True) if folds.get(piece.site) != fold],
            vocabulary,
        )
        for fold in range(FOLDS)
    ]
    summaries = [told(text, judged(text, judges[folds[piece.site]]), Recipe()) for piece, text in tried]
    report([piece for piece, _ in tried], summaries)


if __name__ == "__main__":
    main()
