"""`like`, `dislike`, `save`, `follow` and `taste`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from digest.cli import output
from digest.cli.options import Json, ReaderName
from digest.cli.session import session
from digest.model.errors import UsageError
from digest.model.taste import Reaction
from digest.text.clean import counted

if TYPE_CHECKING:
    from digest.archive.archive import Archive
    from digest.model.article import Article

Ids = Annotated[
    list[int],
    typer.Argument(metavar="ID...", help="Articles' ids, as the mail and `digest search` show them."),
]
Undo = Annotated[bool, typer.Option("--undo", help="Take it back.")]

_DONE: dict[Reaction, tuple[str, str]] = {
    "like": ("Liked", "No longer liked"),
    "dislike": ("Disliked", "No longer disliked"),
    "save": ("Saved", "No longer saved"),
    "follow": ("Following", "No longer following"),
}
_LISTED = 10


def like(context: typer.Context, ids: Ids, reader: ReaderName = None, undo: Undo = False) -> None:
    """Ask for more articles like these."""
    _react(context, "like", ids, reader, undo)


def dislike(context: typer.Context, ids: Ids, reader: ReaderName = None, undo: Undo = False) -> None:
    """Ask for fewer articles like these."""
    _react(context, "dislike", ids, reader, undo)


def save(
    context: typer.Context,
    which: Annotated[list[str], typer.Argument(metavar="ID|ADDRESS...", help="Articles' ids, or any pages.")],
    reader: ReaderName = None,
    undo: Undo = False,
) -> None:
    """Keep articles or web pages for later, with their text."""
    _react(context, "save", [int(each) if each.isdecimal() else each for each in which], reader, undo)


def follow(context: typer.Context, ids: Ids, reader: ReaderName = None, undo: Undo = False) -> None:
    """Have the later reports of a story told, and marked."""
    _react(context, "follow", ids, reader, undo)


def taste(
    context: typer.Context,
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME]", help="With --forget: a subject, category, outlet, author or word."),
    ] = None,
    forget: Annotated[bool, typer.Option("--forget", help="Unlearn NAME, or else everything.")] = False,
    stars: Annotated[
        Path | None,
        typer.Option(
            "--import",
            metavar="FILE",
            dir_okay=False,
            help="Save the stars of Miniflux, FreshRSS or Feedly, or a list of addresses.",
        ),
    ] = None,
    reader: ReaderName = None,
    as_json: Json = False,
) -> None:
    """Show what has been learned from likes, forget it, or start from imported stars."""
    from digest.cli import taste_view
    from digest.manage.reader import Reader

    name = " ".join(names) if names else None
    if name is not None and not forget:
        raise UsageError(f'To unlearn "{name}", add --forget. To import a file, put --import before it.')
    if forget and stars:
        raise UsageError("Give either --forget or --import.")
    with session(context).archive() as archive:
        who = Reader(archive, reader)
        if forget:
            session(context).say(f"Forgot what {counted(who.forget(name), 'article')} had taught.")
        elif stars:
            _report(context, archive, "Saved", who.name, who.import_stars(stars.read_bytes()))
        elif as_json:
            output.json_lines([archive.taste(reader)])
        else:
            output.show(*taste_view.learned(archive.taste(reader)))


def _react(
    context: typer.Context, reaction: Reaction, which: Sequence[int | str], name: str | None, undo: bool
) -> None:
    from digest.manage.reader import Reader

    with session(context).archive() as archive:
        reader = Reader(archive, name)
        ids = [each if isinstance(each, int) else reader.read(each) for each in which]
        _report(context, archive, _DONE[reaction][undo], reader.name, reader.react(reaction, ids, undo=undo))


def _report(
    context: typer.Context, archive: "Archive", done: str, reader: str, articles: Sequence["Article"]
) -> None:
    whose = f" ({reader})" if len(archive.settings.readers) > 1 else ""
    titles = [f"#{article.id} {article.title}" for article in articles]
    for what in titles if len(titles) <= _LISTED else [counted(len(titles), "article")]:
        session(context).say(f"{done}{whose}: {what}")
