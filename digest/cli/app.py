"""The commands, in the order that help lists them, and the options that all share."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from digest import __version__
from digest.cli import feeds, health, running, searching, serving, setup, summarizing
from digest.cli.session import Session

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["--help"], "max_content_width": 100},
)
COMMANDS: list[Callable[..., None]] = [
    *(setup.demo, setup.init, running.run, running.poll, running.publish, running.preview, serving.daemon),
    *(searching.search, searching.show, searching.export, searching.topics, searching.resummarize),
    *(summarizing.summarize, serving.serve, health.status, health.explain, health.test_mail, health.backup),
    serving.worker,
]

for command in COMMANDS:
    # In a query, "-word" leaves a word out. It is no option.
    app.command(context_settings={"ignore_unknown_options": "words" in command.__annotations__})(command)
app.add_typer(feeds.app, name="feeds")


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
    json_logs: Annotated[bool, typer.Option("--json-logs", help="Write logs as JSON Lines.")] = False,
    version: Annotated[bool, typer.Option("--version", callback=_version, help="Show the version.")] = False,
) -> None:
    """Turn the feeds you follow into one short, ranked mail a day. To see one, try `digest demo`."""
    context.obj = Session(
        config, quiet, json_logs, lasting=context.invoked_subcommand in ("daemon", "worker", "serve")
    )
