"""`like`, `dislike`, `save`, `follow`, `taste`, `mute` and `boost`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import typer

import digest
from digest.cli import output
from digest.cli.options import Json, ReaderName
from digest.cli.session import session
from digest.model.errors import UsageError
from digest.model.taste import Reaction
from digest.text.clean import counted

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


RuleWords = Annotated[
    list[str],
    typer.Argument(metavar="RULE", help="Words, /a pattern/, or such as outlet:Name or kind:video."),
]

DryRun = Annotated[bool, typer.Option("--dry-run", help="Only show what it would catch.")]
EXAMPLES = 5


def like(ids: Ids, reader: ReaderName = None, undo: Undo = False) -> None:
    """Ask for more articles like these."""
    _react("like", ids, reader, undo)


def dislike(ids: Ids, reader: ReaderName = None, undo: Undo = False) -> None:
    """Ask for fewer articles like these."""
    _react("dislike", ids, reader, undo)


def save(
    which: Annotated[list[str], typer.Argument(metavar="ID|ADDRESS...", help="Articles' ids, or any pages.")],
    reader: ReaderName = None,
    undo: Undo = False,
) -> None:
    """Keep articles or web pages for later, with their text."""
    _react("save", [int(each) if each.isdecimal() else each for each in which], reader, undo)


def follow(ids: Ids, reader: ReaderName = None, undo: Undo = False) -> None:
    """Have the later reports of a story told, and marked."""
    _react("follow", ids, reader, undo)


def taste(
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
    from digest.cli import views

    name = " ".join(names) if names else None
    if name is not None and not forget:
        raise UsageError(f'To unlearn "{name}", add --forget. To import a file, put --import before it.')
    if forget and stars:
        raise UsageError("Give either --forget or --import.")
    with session.archive() as archive:
        who = digest.Reader(archive, reader)
        if forget:
            session.say(f"Forgot what {counted(who.forget(name), 'article')} had taught.")
        elif stars:
            _report(archive, "Saved", who.name, who.import_stars(stars.read_bytes()))
        elif as_json:
            output.json_lines([archive.taste(reader)])
        else:
            output.show(*views.learned(archive.taste(reader)))


def mute(rule: RuleWords, undo: Undo = False, dry_run: DryRun = False) -> None:
    """Leave the articles that meet a rule out of digests."""
    _change_rule("mute", " ".join(rule), undo=undo, dry_run=dry_run)


def boost(rule: RuleWords, undo: Undo = False, dry_run: DryRun = False) -> None:
    """Rank the articles that meet a rule higher."""
    _change_rule("boost", " ".join(rule), undo=undo, dry_run=dry_run)


def _change_rule(name: Literal["mute", "boost"], typed: str, *, undo: bool, dry_run: bool) -> None:
    from digest.manage.rule_lists import add_rule, remove_rule, typed_rule

    if undo and not dry_run:
        remove_rule(session.path, name, typed)
        return session.say(f'Took the {name} rule "{typed}" out of {session.path}.')
    rule = typed_rule(typed)
    with session.archive() as archive:
        caught = archive.catch(rule)
    if not dry_run:
        added = add_rule(session.path, name, rule)
        session.say(f'The {name} rule "{rule.written}" is {"now" if added else "already"} in {session.path}.')
    session.say(f"It catches {len(caught.articles):,} of the newest {counted(caught.among, 'article')}.")
    for article in caught.articles[:EXAMPLES]:
        session.say(f"  {article.title} ({article.outlet})")
    return None


def _react(reaction: Reaction, which: Sequence[int | str], name: str | None, undo: bool) -> None:
    with session.archive() as archive:
        reader = digest.Reader(archive, name)
        id_at = reader.find if undo else reader.read
        ids = [each if isinstance(each, int) else id_at(each) for each in which]
        _report(archive, _DONE[reaction][undo], reader.name, reader.react(reaction, ids, undo=undo))


def _report(archive: "digest.Archive", done: str, reader: str, articles: Sequence["digest.Article"]) -> None:
    whose = f" ({reader})" if len(archive.settings.readers) > 1 else ""
    titles = [f"#{article.id} {article.title}" for article in articles]
    for what in titles if len(titles) <= _LISTED else [counted(len(titles), "article")]:
        session.say(f"{done}{whose}: {what}")
