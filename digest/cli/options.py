"""Arguments and options that several commands take."""

import re
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from digest.model.errors import UsageError, did_you_mean


def _query(context: typer.Context, words: list[str] | None) -> list[str] | None:
    """Any text is a query, but one that is nearly an option is a slip."""
    options = [name for parameter in context.command.params for name in parameter.opts]
    for word in words or ():
        if re.match("--[a-z]{2}", word) and (hint := did_you_mean(word.partition("=")[0], options)):
            raise UsageError(f"`digest {context.info_name}` has no option {word}. {hint}")
        if re.fullmatch("-[a-z]", word):
            typer.echo(f'{word} leaves out the word "{word[1]}". For the options, see --help.', err=True)
    return words


Json = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
Output = Annotated[
    Path | None, typer.Option("--output", metavar="FILE", dir_okay=False, help="Write to a file.")
]
Id = Annotated[int, typer.Argument(metavar="ID", help="An article's id, as `digest search` shows it.")]
Words = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[QUERY]",
        callback=_query,
        help='Words, "a phrase", OR, -word, prefix*, title:, author:, site:, kind:',
    ),
]

ReaderName = Annotated[str | None, typer.Option("--reader", metavar="NAME", help="An edition's reader.")]

Method = Annotated[
    str | None, typer.Option(help="gist, news, frequency, graph, tfidf, kmeans, spacy, textrank or lead.")
]
Sentences = Annotated[int | None, typer.Option(help="How many sentences to keep.")]
Ratio = Annotated[float | None, typer.Option(help="What share of the sentences to keep, such as 0.2.")]


def _filters(
    *,
    feed: Annotated[
        str | None, typer.Option(help="Only this feed: its address or outlet, or part of one.")
    ] = None,
    section: Annotated[str | None, typer.Option(help="Only this section.")] = None,
    topic: Annotated[str | None, typer.Option(help="Only this topic.")] = None,
    language: Annotated[str | None, typer.Option(help="Only this language, such as en or de.")] = None,
    since: Annotated[str | None, typer.Option(help="From when: 2027-01-05, december, yesterday, 2w.")] = None,
    until: Annotated[str | None, typer.Option(help="Up to when, that day included.")] = None,
    mailed: Annotated[bool, typer.Option("--mailed", help="Only what a digest showed in its mail.")] = False,
    muted: Annotated[
        bool, typer.Option("--muted", help="Only what your rules left out of a digest.")
    ] = False,
    saved: Annotated[bool, typer.Option("--saved", help="Only what the reader has saved.")] = False,
    reader: ReaderName = None,
) -> None: ...


def with_filters(command: Any) -> Any:
    """Show Typer the options above in place of a command's `**filters`."""
    *own, _ = signature(command).parameters.values()
    command.__signature__ = Signature([*own, *signature(_filters).parameters.values()])
    return command
