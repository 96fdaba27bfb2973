"""`demo` and `init`."""

import logging
import os
import sys
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from tempfile import mkdtemp
from typing import Annotated, TypeVar

import typer

from digest.cli import output
from digest.cli.feed_commands import import_into
from digest.cli.running import poll_step
from digest.cli.session import session
from digest.files import bundled
from digest.logs import LogOptions
from digest.model.errors import DigestError, UsageError
from digest.runtime.processes import warm_up

T = TypeVar("T")


class Starter(StrEnum):
    world = "world"
    technology = "technology"
    science = "science"


def demo() -> None:
    """Make a digest from sample sites. Needs no config or network."""
    warm_up()

    from digest.demo.samples import deliver_letter, serve
    from digest.manage.config_file import add_tables
    from digest.model.clock import system_clock
    from digest.pipeline import steps
    from digest.render import terminal

    config = Path(mkdtemp(prefix="digest-demo-"), "digest.toml")
    session.begin(config, LogOptions(level=logging.WARNING))
    for name in [name for name in os.environ if name.upper().startswith("DIGEST_")]:
        del os.environ[name]  # or the samples could end up in a real archive
    with serve(system_clock()) as feeds:
        config.write_text("[[editions]]\nminutes = 5\n")
        deliver_letter(config.parent / "Mail", system_clock())
        sources = [*feeds, ("maildir:Mail", "Newsletters")]
        add_tables(config, ({"url": url, "section": section} for url, section in sources))
        with session.pipeline() as pipeline:
            poll_step(pipeline)
            digest = steps.compose(pipeline, pipeline.settings.editions[0])
            steps.deliver(pipeline)
    if not digest or len(digest.stories) < 2:  # one is the newsletter
        raise DigestError("The sample sites on 127.0.0.1 could not be read. Does a firewall block loopback?")
    output.show(terminal.Printed(digest))
    print("These outlets and their news are fiction. As a mail, the digest looks like this:")
    print(f"  {config.parent / 'out/latest.html'}")
    print(f"Search what was read:\n  digest --config {config} search bridge")


def init(
    starter: Annotated[
        list[Starter] | None, typer.Option(help="Add a starter list of feeds. May be repeated.")
    ] = None,
) -> None:
    """Write a commented config."""
    from digest.manage.config_file import create

    path = session.path
    if path.exists():
        raise UsageError(f"{path} exists already. Edit it, or name a new one with --config.")
    asking = sys.stdin.isatty() and sys.stdout.isatty()
    own = _ask("An OPML file of your feeds (leave empty for none)", "", _subscriptions) if asking else b""
    if asking and not (starter or own):
        starter = [
            each
            for each in Starter
            if typer.confirm(f"Start with a few {each} feeds?", each == Starter.world)
        ]
    create(path, _ask_about_rules() | _ask_about_mail() if asking else {})
    print(f"Wrote {path}")
    lists = [
        (bundled("config") / f"starters/{each}.opml").read_bytes() for each in dict.fromkeys(starter or ())
    ]
    for body in filter(None, [own, *lists]):
        import_into(body)
    print(
        f"Next: {'' if own or lists else '`digest feeds add ADDRESS`, then '}`digest run` for a first digest."
    )


def _subscriptions(typed: str) -> bytes:
    from digest.feeds.subscriptions import read_subscriptions

    if not typed:
        return b""
    try:
        # A file that is dragged into a terminal may come in quotes.
        read_subscriptions(body := Path(typed.strip("'\"")).expanduser().read_bytes())
    except OSError as error:
        raise UsageError(f"{typed} cannot be read: {error.strerror}") from None
    return body


def _ask_about_rules() -> dict[str, object]:
    from digest.manage.rule_lists import typed_rule

    def rules(typed: str) -> list[str]:
        return [typed_rule(each).written for each in typed.split(",") if each.strip()]

    questions = {"boost": "What do you always want to read about?", "mute": "And never?"}
    answers = {
        key: _ask(f"{text} (words, with commas between)", "", rules) for key, text in questions.items()
    }
    return {key: value for key, value in answers.items() if value}


def _ask_about_mail() -> dict[str, object]:
    from digest.settings.values import host_name, mail_address

    def server(typed: str) -> dict[str, object]:
        name, colon, port = typed.strip().partition(":")
        if colon and port.isdecimal() and 0 < int(port) < 65536:
            return {"host": host_name(name), "port": int(port)}
        return {"host": host_name(typed)}

    to = _ask(
        "Mail the digest to (leave empty for files only)", "", lambda typed: typed and mail_address(typed)
    )
    if not to:
        return {}
    mailbox = to.rpartition("<")[2].rstrip(">")
    answers = {
        "to": [to],
        **_ask("Mail server, with :port if it is not 587", f"smtp.{mailbox.partition('@')[2]}", server),
    }
    if typer.confirm("Does it need a login?", default=True):
        answers["username"] = typer.prompt("Username", mailbox)
        answers["password"] = typer.prompt(
            "Password (leave empty to set it later)", "", hide_input=True, show_default=False
        )
        if typer.confirm("Like and save stories by mail? That needs no web server"):
            login = {key: answers[key] for key in ("username", "password") if answers[key]}
            answers["taps"] = _ask_about_taps(mailbox, str(answers["host"])) | login
    print("Check these with `digest test-mail`.")
    return {key: value for key, value in answers.items() if value}


def _ask_about_taps(mailbox: str, server: str) -> dict[str, object]:
    from digest.settings.mailbox_address import mailbox_address
    from digest.settings.values import mail_address

    address = _ask("Taps are mailed to", mailbox.replace("@", "+digest@"), mail_address)
    print(f"Have a filter put the mail for {address} in a folder of its own.")
    folder = f"imaps://{server.replace('smtp', 'imap', 1)}/Digest"
    return {"address": address, "url": _ask("That folder", folder, mailbox_address)}


def _ask(question: str, default: str, read: Callable[[str], T]) -> T:
    while True:
        try:
            return read(typer.prompt(question, default, show_default=bool(default)).strip())
        except DigestError as error:
            print(f"{str(error).rstrip('.')}.")
