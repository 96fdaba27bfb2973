"""Articles as JSON Lines, CSV or Markdown, one at a time."""

import csv
import json
from collections.abc import Iterable
from datetime import datetime
from itertools import chain, islice, starmap
from typing import Any, Literal, TextIO

from digest.archive.results import ArticleInContext
from digest.model.article import Article

Format = Literal["jsonl", "csv", "md"]
FIELDS = (
    *("id", "url", "title", "feed", "outlet", "section", "author", "published", "first_seen"),
    *("language", "text", "text_source", "summary", "topics", "kind", "discussions", "media", "duration"),
)


def record(article: Article) -> dict[str, Any]:
    values = {name: getattr(article, name) for name in FIELDS}
    if article.tapped:
        values["saved"] = article.tapped
    return {
        name: value.isoformat(timespec="seconds") if isinstance(value, datetime) else value
        for name, value in values.items()
    }


def shown_record(shown: ArticleInContext) -> dict[str, Any]:
    """An article, with the ids of its story's other reports and of related ones."""
    return record(shown.article) | {
        name: [each.id for each in getattr(shown, name)] for name in ("story", "related")
    }


def write(articles: Iterable[Article], form: Format, out: TextIO) -> None:
    if form == "jsonl":
        out.writelines(json.dumps(record(article), ensure_ascii=False) + "\n" for article in articles)
    elif form == "csv":
        table, records = csv.writer(out), map(record, articles)
        first = list(islice(records, 1))
        table.writerow(first[0] if first else FIELDS)
        table.writerows(starmap(_cell, each.items()) for each in chain(first, records))
    else:
        out.writelines(map(_markdown, articles))


def _cell(name: str, value: Any) -> Any:
    if isinstance(value, tuple):
        value = ("; " if name == "topics" else " ").join(value)
    # A spreadsheet would run such a cell as a formula.
    return (
        f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value
    )


def _markdown(article: Article) -> str:
    from digest.render.escaping import markdown_link, markdown_text

    details = f"{article.outlet} · {article.date:%Y-%m-%d} · no. {article.id}"
    details += f" · saved {article.tapped:%Y-%m-%d %H:%M} UTC" if article.tapped else ""
    blocks = [f"## {markdown_link(article.title, article.url)}", markdown_text(details)]
    if article.more_items is not None:
        blocks.append("\n".join(f"> - {markdown_text(item)}" for item in article.summary))
    elif article.summary:
        blocks.append(f"> {markdown_text(' '.join(article.summary))}")
    return "\n\n".join([*blocks, *map(markdown_text, article.text.splitlines())]) + "\n\n"
