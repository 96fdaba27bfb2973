"""The commands, in the order that help lists them, and the options that all share."""

import logging
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from digest import __version__
from digest.cli import feed_commands, health, running, searching, setup, steering, summarizing
from digest.cli.session import session
from digest.logs import LogOptions

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
# In a query, "-house" leaves a word out. It is no option, and no -h either.
TAKES_QUERY = {"ignore_unknown_options": True, "help_option_names": ["--help"]}
COMMANDS: list[Callable[..., None]] = [
    *(setup.demo, setup.init, running.run, running.poll, running.publish, running.preview, running.daemon),
    *(searching.search, searching.show, searching.export, searching.topics, searching.resummarize),
    *(steering.like, steering.dislike, steering.save, steering.follow, steering.taste),
    *(steering.mute, steering.boost),
    *(summarizing.summarize, running.serve, health.status, health.explain, health.test_mail, health.backup),
    *(running.transcribe, running.mcp, running.worker),
]

for command in COMMANDS:
    app.command(context_settings=TAKES_QUERY if "words" in command.__annotations__ else None)(command)
app.add_typer(feed_commands.app, name="feeds")


def shared_options_first(arguments: list[str]) -> list[str]:
    """People write the options that all commands share after the command as often as before it."""
    shared, own, rest = [], [], iter(arguments)
    for word in rest:
        if word == "--":
            own += [word, *rest]
        elif word.partition("=")[0] in ("--config", "--quiet", "--verbose", "--json-logs"):
            shared += [word, *islice(rest, word == "--config")]
        else:
            own.append(word)
    return shared + own


def _version(asked: bool) -> None:
    if asked:
        print(f"digest {__version__}")
        raise typer.Exit


@app.callback()
def options(
    context: typer.Context,
    config: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The config. Default: ./digest.toml")
    ] = None,
    quiet: Annotated[
        bool, typer.Option("--quiet", help="Say only what went wrong, as cron wants it.")
    ] = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", help="Say more, with tracebacks for a bug report.")
    ] = False,
    json_logs: Annotated[bool, typer.Option("--json-logs", help="Write logs as JSON Lines.")] = False,
    version: Annotated[bool, typer.Option("--version", callback=_version, help="Show the version.")] = False,
) -> None:
    """Turn the feeds you follow into one short, ranked mail a day. To see one, try `digest demo`."""
    unattended = context.invoked_subcommand in ("daemon", "worker", "serve")
    log_options = LogOptions(
        style="json" if json_logs else "timed" if unattended else "bare",
        level=logging.DEBUG if verbose else logging.WARNING if quiet else logging.INFO,
        tracebacks=verbose or unattended,
    )
    session.begin(config, log_options)
