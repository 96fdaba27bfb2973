"""`search`, `show`, `export`, `topics` and `resummarize`."""

from dataclasses import asdict
from itertools import chain, islice
from typing import Annotated, Literal

import typer

from digest.cli import options, output
from digest.cli.options import Feed, Json, Language, Mailed, Muted, Section, Since, Topic, Until, Words
from digest.cli.session import session
from digest.text.clean import counted


def search(
    context: typer.Context,
    words: Words = None,
    feed: Feed = None,
    section: Section = None,
    topic: Topic = None,
    language: Language = None,
    since: Since = None,
    until: Until = None,
    mailed: Mailed = False,
    muted: Muted = False,
    saved: options.Saved = False,
    reader: options.ReaderName = None,
    order: Annotated[
        Literal["relevance", "date"], typer.Option(help="The best or the newest first.")
    ] = "relevance",
    limit: Annotated[int, typer.Option(min=1, help="Hits on a page.")] = 20,
    page: Annotated[int, typer.Option(min=1, help="Which page.")] = 1,
    as_json: Json = False,
) -> None:
    """Search the archive. Filters alone list the newest articles."""
    from digest.archive.export import record
    from digest.cli import views

    query = options.query(context, words)
    with session(context).archive() as archive:
        found = archive.find(
            query,
            order=order,
            limit=limit,
            offset=(page - 1) * limit,
            fold=not as_json,
            **options.filters(context),
        )
    if as_json:
        output.json_lines(record(hit) | {"partial": hit.partial} for hit in found.hits)
    else:
        output.show(*views.hits(found, query, archive.settings.timezone))
    if found.more or not as_json:
        typer.echo(views.tally(found, page), err=True)


def show(context: typer.Context, id: options.Id, as_json: Json = False) -> None:
    """Show one article, with its story and related ones."""
    from digest.archive.export import shown_record
    from digest.cli import views

    with session(context).archive() as archive:
        shown = archive.show(id)
    if as_json:
        output.json_lines([shown_record(shown)])
    else:
        output.show(*views.article(shown, archive.settings.timezone))


def export(
    context: typer.Context,
    words: Words = None,
    feed: Feed = None,
    section: Section = None,
    topic: Topic = None,
    language: Language = None,
    since: Since = None,
    until: Until = None,
    mailed: Mailed = False,
    muted: Muted = False,
    saved: options.Saved = False,
    reader: options.ReaderName = None,
    form: Annotated[
        Literal["jsonl", "csv", "md"] | None,
        typer.Option("--format", case_sensitive=False, help="Default: as --output ends, or jsonl."),
    ] = None,
    file: options.Output = None,
) -> None:
    """Write articles as JSON Lines, CSV or Markdown."""
    from digest.archive.export import write

    ending = file.suffix.lower() if file else ""
    form = form or ("csv" if ending == ".csv" else "md" if ending == ".md" else "jsonl")
    encoding = "utf-8-sig" if form == "csv" else "utf-8"  # by the mark, a spreadsheet knows the encoding
    query = options.query(context, words)
    with session(context).archive() as archive, output.destination(file, encoding) as out:
        articles = archive.export(query, **options.filters(context))
        first = list(islice(articles, 1))
        write(chain(first, articles), form, out)
    if query and not first:
        typer.echo(
            f'No article matches the query "{query}". To write to a file, use --output FILE.', err=True
        )


def topics(
    context: typer.Context,
    feed: Feed = None,
    section: Section = None,
    topic: Topic = None,
    language: Language = None,
    since: Since = None,
    until: Until = None,
    mailed: Mailed = False,
    muted: Muted = False,
    saved: options.Saved = False,
    reader: options.ReaderName = None,
    limit: Annotated[int, typer.Option(min=1, help="Topics in each list.")] = 15,
    as_json: Json = False,
) -> None:
    """List the top and the rising topics of a period."""
    from digest.cli import views

    with session(context).archive() as archive:
        trends = archive.topics(limit=limit, **options.filters(context))
    if as_json:
        output.json_lines(
            {"list": name} | asdict(each) for name in ("top", "rising") for each in getattr(trends, name)
        )
    else:
        output.show(*views.trends(trends))


def resummarize(
    context: typer.Context,
    words: Words = None,
    method: options.Method = None,
    sentences: options.Sentences = None,
    ratio: options.Ratio = None,
    feed: Feed = None,
    section: Section = None,
    topic: Topic = None,
    language: Language = None,
    since: Since = None,
    until: Until = None,
    mailed: Mailed = False,
    muted: Muted = False,
    saved: options.Saved = False,
    reader: options.ReaderName = None,
) -> None:
    """Summarize stored articles again, by another method."""
    steps = [(0, 0)]
    with session(context).archive() as archive, output.progress(("Summarizing", lambda: steps[-1])):
        done = archive.resummarize(
            options.query(context, words),
            method=method,
            sentences=sentences,
            ratio=ratio,
            on_progress=lambda done, total: steps.append((done, total)),
            **options.filters(context),
        )
    session(context).say(f"Summarized {counted(done, 'article')} again.")
