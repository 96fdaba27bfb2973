"""How well articles are grouped into stories, beside no grouping and NewsBlur's title rules.

    python benchmarks/stories.py FOLDER

FOLDER holds NAME.dev.jsonl.gz files: an article a line, with `day` (the batch to group), `story` (its label),
`outlet`, `lang`, `title` and `text`. Every article is given the same date.
"""

import argparse
import gzip
import json
import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import combinations
from pathlib import Path

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from digest.model.article import Article
from digest.settings import Feed
from digest.stories.clusters import cluster
from digest.stories.inputs import Candidate
from digest.text.clean import paragraphs, shorten

NOW = datetime(2030, 1, 1, tzinfo=UTC)
TITLE_STOP_WORDS = """
    a am an and are as at be been being but by can could did do does for from go had has have he her his if in
    is it its may me might my no not of oh ok on or our shall she should so that the their this to up us was
    we were will with would your
"""


@dataclass(frozen=True)
class Day:
    """A batch of articles, and the story that each belongs to."""

    articles: list[Article]
    stories: list[str]


Grouper = Callable[[list[Article]], Sequence[int]]


def read_sets(folder: Path) -> dict[str, list[Day]]:
    sets = {}
    for path in sorted(folder.glob("*.dev.jsonl.gz")):
        days: dict[str, Day] = defaultdict(lambda: Day([], []))
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for number, record in enumerate(map(json.loads, lines)):
                days[record["day"]].articles.append(as_article(number, record))
                days[record["day"]].stories.append(record["story"])
        sets[path.name.partition(".")[0]] = list(days.values())
    return sets


def as_article(number: int, record: dict[str, str]) -> Article:
    outlet, text = record["outlet"] or record["id"], paragraphs(record["text"])[:4000]
    return Article(
        id=number,
        url=f"https://{outlet}/{record['id']}",
        title=record["title"] or shorten(text, 80),
        feed=f"https://{outlet}/feed",
        outlet=outlet,
        section=None,
        author=None,
        categories=(),
        image=None,
        published=NOW,
        first_seen=NOW,
        language=record["lang"],
        text=text,
        text_source="feed",
        summary=(shorten(text, 300),),
        topics=(),
    )


def by_digest(articles: list[Article]) -> list[int]:
    feeds = (Feed(url="https://example.org/feed"),)
    stories = cluster([Candidate(article, feeds) for article in articles], earlier=())
    labels = {member.article.id: label for label, story in enumerate(stories) for member in story.members}
    return [labels[article.id] for article in articles]


def by_titles(articles: list[Article]) -> list[int]:
    """NewsBlur's rules: titles in different feeds are equal, or share 60% of the shorter one's words."""
    titles = [re.sub(r"[^\w\s]", "", re.sub("[-/]", " ", a.title.lower())).split() for a in articles]
    stop = set(TITLE_STOP_WORDS.split())
    words = [
        {
            re.sub(r"(?<=\w\w[^s])s$", "", word)
            for word in title
            if len(word) > 1 and not word.isdigit() and word not in stop
        }
        for title in titles
    ]

    uses = Counter(word for own in words for word in own)

    def match(one: int, other: int) -> bool:
        shorter = min(len(words[one]), len(words[other]))
        equal = titles[one] == titles[other] and len(" ".join(titles[one])) >= 10
        shared = words[one] & words[other]
        alike = shorter >= 5 and len(shared) >= 0.6 * shorter and min(map(uses.get, shared)) <= 50
        return articles[one].feed != articles[other].feed and (equal or alike)

    pairs = np.array([pair for pair in combinations(range(len(articles)), 2) if match(*pair)], int)
    graph = coo_array((np.ones(len(pairs)), tuple(pairs.reshape(-1, 2).T)), shape=(len(articles),) * 2)
    labels = connected_components(graph, directed=False)[1].tolist()
    # It keeps the first ten articles of a group.
    return [label if labels[:index].count(label) < 10 else index for index, label in enumerate(labels)]


def figures(days: Sequence[Day], found: Sequence[Sequence[int]]) -> str:
    """B-cubed F1, and the precision and recall of the pairs put together."""
    labels = [
        ((number, story), (number, label))
        for number, (day, own) in enumerate(zip(days, found, strict=True))
        for story, label in zip(day.stories, own, strict=True)
    ]
    both, wanted, given = Counter(labels), *map(Counter, zip(*labels, strict=True))
    precision = np.mean([both[story, label] / given[label] for story, label in labels])
    recall = np.mean([both[story, label] / wanted[story] for story, label in labels])
    right, due, made = (sum(n * (n - 1) for n in sizes.values()) for sizes in (both, wanted, given))
    pairs = f"{right / made:.3f} / {right / due:.2f}" if made and due else "-"
    return f"{2 * precision * recall / (precision + recall):.3f}  {pairs:12}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    methods: dict[str, Grouper] = {
        "none": lambda articles: range(len(articles)),
        "newsblur": by_titles,
        "digest": by_digest,
    }
    print(f"{'set':10} {'method':9} F1     pair P / R    CPU ms an article")
    for name, days in read_sets(parser.parse_args().folder).items():
        for method, grouper in methods.items():
            start = time.process_time()
            found = [grouper(day.articles) for day in days]
            cost = 1000 * (time.process_time() - start) / sum(map(len, found))
            print(f"{name:10} {method:9} {figures(days, found)}  {cost:.2f}")


if __name__ == "__main__":
    main()
