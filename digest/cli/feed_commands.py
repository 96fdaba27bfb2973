"""`feeds add`, `remove`, `list`, `check`, `import` and `export`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from digest.cli import output
from digest.cli.options import Json, Output
from digest.cli.session import session
from digest.model.errors import UsageError
from digest.text.clean import counted

if TYPE_CHECKING:
    from digest.model.entry import Entry, ParsedFeed
    from digest.settings import Feed, Settings

app = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Add, remove, list, check, import and export feeds."
)


@app.command()
def add(
    address: Annotated[
        str, typer.Argument(help="A feed's address, its site's, or a mailbox's: imaps://… or maildir:…")
    ],
    section: Annotated[str | None, typer.Option(help="The digest's section for it.")] = None,
    name: Annotated[str | None, typer.Option(help="Its name, in place of the feed's own title.")] = None,
    scrape: Annotated[
        str | None,
        typer.Option(metavar="SELECTOR", help="Follow the page's links that this CSS selector matches."),
    ] = None,
    username: Annotated[str | None, typer.Option(help="The login of an IMAP folder.")] = None,
    password_file: Annotated[Path | None, typer.Option(help="Holds its password. Default: ask.")] = None,
    token_command: Annotated[
        str | None, typer.Option(metavar="COMMAND", help="Prints its OAuth token.")
    ] = None,
) -> None:
    """Find a site's feed, or else its list of articles, and add it to the config. Or add a mailbox."""
    from digest.manage import subscribing
    from digest.settings.mailbox_address import mailbox_scheme

    settings = session.settings(optional=True)
    login = {"username": username, "password_file": password_file, "token_command": token_command}
    if mailbox_scheme(address):
        return _add_mailbox(settings, address, name=name, section=section, scrape=scrape, **login)
    if any(login.values()):
        raise UsageError(
            "The login options are for an imaps:// address. A feed's login goes into the config."
        )
    added = subscribing.add(settings, address, name=name, section=section, selector=scrape)
    feed, parsed = added.feed, added.parsed
    if parsed is None:
        return print(
            f"{feed.shown} is in {session.path} already." + " It will be polled again." * added.revived
        )
    title = name or parsed.title or "the feed"
    print(f"Added {title} ({feed.shown}, {_amount(feed, parsed)}) to {session.path}.")
    if feed.scrape:
        print("Its entries are the links of that page. These come first:")
        _show_first(parsed.entries)
        print("If they are not its articles, set `scrape` in the config to a CSS selector for the links.")
    return None


@app.command()
def remove(feed: Annotated[str, typer.Argument(help="Its address or name.")]) -> None:
    """Take a feed out of the config. Its articles stay in the archive."""
    from digest.manage.config_file import remove_feed

    remove_feed(session.path, found := session.settings().feed(feed))
    print(f"Removed {found.shown} from {session.path}.")


@app.command("list")
def list_(as_json: Json = False) -> None:
    """Show the config's feeds."""
    feeds = session.settings().feeds
    if as_json:
        output.json_lines(
            {"url": f.shown, "name": f.name, "section": f.section, "paused": f.paused} for f in feeds
        )
    elif feeds:
        rows = [(f.section or "", f.name or "", f.shown + " (paused)" * f.paused) for f in feeds]
        output.show(output.table(("Section", "Name", "Address"), rows))
    else:
        print("There are no feeds yet. Add one with `digest feeds add ADDRESS`.")


@app.command()
def check(
    addresses: Annotated[
        list[str] | None, typer.Argument(metavar="[URL]...", help="Default: the config's feeds.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Fetch and parse feeds, and store nothing."""
    import asyncio

    from digest.manage import mailbox_setup, probe
    from digest.settings.mailbox_address import mailbox_scheme

    def typed(address: str) -> "Feed":
        if mailbox_scheme(address):
            return mailbox_setup.as_feed(settings, mailbox_setup.typed_table(settings, address))
        return probe.typed_feed(settings, address)

    settings = session.settings(optional=bool(addresses))
    feeds = list(map(typed, addresses)) if addresses else settings.polled
    results = asyncio.run(probe.check(settings, feeds))
    for result in results:
        url, title, entries = result.feed.shown, result.parsed.title, result.parsed.entries
        if as_json:
            listed = [
                {"title": entry.title, "url": entry.url, "linked": entry.linked, "published": entry.published}
                for entry in entries
            ]
            output.json_lines([{"url": url, "title": title, "error": result.error, "entries": listed}])
        elif result.error:
            print(f"failed  {url}: {result.error}")
        else:
            print(f"ok      {url}: {title or 'no title'}, {_amount(result.feed, result.parsed)}")
            _show_first(entries)
    if results and all(result.error for result in results):
        raise typer.Exit(1)


@app.command("import")
def import_(
    file: Annotated[typer.FileBinaryRead, typer.Argument(help="OPML, or a list of addresses.")],
) -> None:
    """Add the feeds of a subscription list. Its folders become sections."""
    import_into(file.read())


@app.command()
def export(
    file: Output = None,
    with_secrets: Annotated[
        bool, typer.Option("--with-secrets", help="Keep logins and tokens in addresses.")
    ] = False,
) -> None:
    """Write the feeds as OPML. Mailboxes are left out."""
    from digest.feeds.address_list import Subscription
    from digest.feeds.subscriptions import write_opml

    feeds = [feed for feed in session.settings().feeds if not feed.is_mailbox]
    with output.destination(file, private=with_secrets) as out:
        out.write(
            write_opml(
                Subscription(
                    f.url if with_secrets else f.shown, f.name or "", f.section or "", bool(f.scrape)
                )
                for f in feeds
            )
        )
    if not with_secrets and (masked := sum(feed.url != feed.shown for feed in feeds)):
        typer.echo(
            f"Hid what may be a secret in {counted(masked, 'feed')}. To keep it, add --with-secrets.",
            err=True,
        )


def import_into(body: bytes) -> None:
    from digest.manage import subscribing

    imported = subscribing.import_list(session.path, body)
    for name in imported.skipped:
        typer.echo(f'Skipped "{name}": no http(s) feed address.', err=True)
    there = f"; {imported.known:,} were there already" if imported.known else ""
    print(f"Added {counted(imported.added, 'feed')} to {session.path}{there}.")


def _add_mailbox(settings: "Settings", address: str, **keys: str | Path | None) -> None:
    from digest.manage import mailbox_setup

    table = mailbox_setup.typed_table(settings, address, **keys)
    if (feed := mailbox_setup.as_feed(settings, table)) in settings.feeds:
        return print(f"{feed.shown} is in {session.path} already.")
    if account := feed.imap:
        if not account.username:
            table["username"] = _asked("username", "--username")
        if not (account.password or account.token_command):
            table["password"] = _asked("password", "--password-file or --token-command")
    parsed = mailbox_setup.add(settings, table)
    print(f"Added {feed.outlet(parsed.title)} ({feed.shown}, {_amount(feed, parsed)}) to {session.path}.")
    return _show_first(parsed.entries)


def _asked(key: str, options: str) -> str:
    """A password is never an argument, which other users and the shell's history could see."""
    if sys.stdin.isatty():
        return str(typer.prompt(key.capitalize(), hide_input=key == "password"))
    if key == "password" and (piped := sys.stdin.readline().strip("\r\n")):
        return piped
    raise UsageError(f"The mailbox needs a {key}. Give {options}, or run this on a terminal.")


def _amount(feed: "Feed", parsed: "ParsedFeed") -> str:
    if feed.is_mailbox:
        return counted(len(parsed.entries), "letter") + ("" if parsed.whole else " and older ones")
    return counted(len(parsed.entries), "entry", "entries") + (
        "" if parsed.whole else " before it breaks off"
    )


def _show_first(entries: Sequence["Entry"]) -> None:
    for entry in entries[:3]:
        date = f"{entry.published:%Y-%m-%d}" if entry.published else "undated"
        sender = f"{entry.author}: " if entry.kind == "newsletter" and entry.author else ""
        print(f"        {date:10}  {sender}{entry.headline or entry.title}")
