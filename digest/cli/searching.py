"""`search`, `show`, `export`, `topics` and `resummarize`."""

from dataclasses import asdict
from itertools import chain, islice
from typing import Annotated, Any, Literal

import typer

from digest.cli import output
from digest.cli.options import Id, Json, Method, Output, Ratio, Sentences, Words, with_filters
from digest.cli.session import session
from digest.text.clean import counted


@with_filters
def search(
    words: Words = None,
    order: Annotated[
        Literal["relevance", "date"], typer.Option(help="The best or the newest first.")
    ] = "relevance",
    limit: Annotated[int, typer.Option(min=1, help="Hits on a page.")] = 20,
    page: Annotated[int, typer.Option(min=1, help="Which page.")] = 1,
    as_json: Json = False,
    **filters: Any,
) -> None:
    """Search the archive. Filters alone list the newest articles."""
    from digest.archive.export import record
    from digest.cli import views

    query = " ".join(words or ())
    with session.archive() as archive:
        found = archive.find(
            query,
            order=order,
            limit=limit,
            offset=(page - 1) * limit,
            fold=not as_json,
            **filters,
        )
    if as_json:
        output.json_lines(record(hit) | {"partial": hit.partial} for hit in found.hits)
    else:
        output.show(*views.hits(found, query, archive.settings.timezone))
    if found.more or not as_json:
        typer.echo(views.tally(found, page), err=True)


def show(id: Id, as_json: Json = False) -> None:
    """Show one article, with its story and related ones."""
    from digest.archive.export import shown_record
    from digest.cli import views

    with session.archive() as archive:
        shown = archive.show(id)
    if as_json:
        output.json_lines([shown_record(shown)])
    else:
        output.show(*views.article(shown, archive.settings.timezone))


@with_filters
def export(
    words: Words = None,
    form: Annotated[
        Literal["jsonl", "csv", "md"] | None,
        typer.Option("--format", case_sensitive=False, help="Default: as --output ends, or jsonl."),
    ] = None,
    file: Output = None,
    **filters: Any,
) -> None:
    """Write articles as JSON Lines, CSV or Markdown."""
    from digest.archive.export import write

    ending = file.suffix.lower() if file else ""
    form = form or ("csv" if ending == ".csv" else "md" if ending == ".md" else "jsonl")
    encoding = "utf-8-sig" if form == "csv" else "utf-8"  # by the mark, a spreadsheet knows the encoding
    query = " ".join(words or ())
    with session.archive() as archive, output.destination(file, encoding) as out:
        articles = archive.export(query, **filters)
        first = list(islice(articles, 1))
        write(chain(first, articles), form, out)
    if query and not first:
        typer.echo(
            f'No article matches the query "{query}". To write to a file, use --output FILE.', err=True
        )


@with_filters
def topics(
    limit: Annotated[int, typer.Option(min=1, help="Topics in each list.")] = 15,
    as_json: Json = False,
    **filters: Any,
) -> None:
    """List the top and the rising topics of a period."""
    from digest.cli import views

    with session.archive() as archive:
        trends = archive.topics(limit=limit, **filters)
    if as_json:
        output.json_lines(
            {"list": name} | asdict(each) for name in ("top", "rising") for each in getattr(trends, name)
        )
    else:
        output.show(*views.trends(trends))


@with_filters
def resummarize(
    words: Words = None,
    method: Method = None,
    sentences: Sentences = None,
    ratio: Ratio = None,
    **filters: Any,
) -> None:
    """Summarize stored articles again, by another method."""
    with session.archive() as archive, output.bar("Summarizing") as report:
        done = archive.resummarize(
            " ".join(words or ()),
            method=method,
            sentences=sentences,
            ratio=ratio,
            on_progress=report,
            **filters,
        )
    session.say(f"Summarized {counted(done, 'article')} again.")
