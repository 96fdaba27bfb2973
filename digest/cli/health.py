"""`status`, `explain`, `test-mail` and `backup`."""

import logging
from typing import Annotated

import typer

from digest.cli import output
from digest.cli.options import Id, Json
from digest.cli.session import session
from digest.model.errors import SendFailed, UsageError


def status(as_json: Json = False) -> None:
    """Show each feed's health, and what is due or pending."""
    from digest.cli import views

    try:
        archive = session.archive()
    except UsageError as error:
        if not session.path.is_file():
            raise
        raise UsageError(f"{error} A running daemon goes on with the last good config.") from None
    with archive:
        found = archive.status()
    if as_json:
        output.json_lines([found])
    else:
        output.show(*views.status(found, archive.settings.timezone))


def explain(id: Id, as_json: Json = False) -> None:
    """Say why an article was placed, merged or left out."""
    with session.archive() as archive:
        found = archive.explain(id)
    if as_json:
        return output.json_lines(
            [{"id": id, "title": found.article.title, "text": found.text, "editions": found.verdicts}]
        )
    verdicts = (
        f"\n{each.edition}{f', no. {each.number}' if each.number else ''}: {each.reason}"
        for each in found.verdicts
    )
    return output.show(f"{found.article.title} ({found.article.outlet})", found.text, *verdicts)


def test_mail(
    to: Annotated[
        list[str] | None, typer.Argument(metavar="[ADDRESS]...", help="Default: every recipient.")
    ] = None,
) -> None:
    """Send a test mail, and name the step that fails."""
    from digest.deliver.mail import Mailer
    from digest.deliver.message import test_letter
    from digest.model.clock import system_clock
    from digest.settings.values import mail_address

    settings, failed = session.settings(), False
    recipients = dict.fromkeys(
        map(mail_address, to or [each for edition in settings.editions for each in edition.to])
    )
    if not recipients:
        raise UsageError(
            "No edition has a recipient. Set `to` in the config, or run `digest test-mail ADDRESS`."
        )
    with Mailer(settings.smtp) as mailer:
        for recipient in recipients:
            try:
                mailer.send(test_letter(system_clock()), recipient)
                print(f"{settings.smtp.host} took a test mail for {recipient}.")
            except SendFailed as error:
                logging.getLogger(__name__).error("No mail for %s: %s", recipient, error)
                failed = True
    raise typer.Exit(int(failed))


def backup(
    path: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="Default: a dated file beside the database.")
    ] = None,
    to: Annotated[
        str | None, typer.Option(metavar="URL", help="An empty SQLite or PostgreSQL database.")
    ] = None,
) -> None:
    """Copy the whole archive, also while the daemon runs."""
    if path and to:
        raise UsageError("Give a file or --to, not both.")
    with session.archive() as archive:
        session.say(f"Copied the archive to {archive.backup(to or path)}")
