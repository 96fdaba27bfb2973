"""Filling the templates: the user's own where there are any, else ours."""

import textwrap
import traceback
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    FunctionLoader,
    PrefixLoader,
    StrictUndefined,
    TemplateSyntaxError,
    select_autoescape,
)

from digest.model.errors import UsageError
from digest.render.escaping import markdown_link, markdown_text
from digest.render.render_options import RenderOptions
from digest.render.wording import Wording
from digest.text.clean import counted, decode
from digest.text.translation import direction

_OURS = FileSystemLoader(Path(__file__).with_name("templates"))
_LINE_LENGTH = 72


def fill(name: str, options: RenderOptions, **values: object) -> str:
    """Render a template, or say where in the user's folder that went wrong."""
    files = _files(options.templates)
    try:
        return _environment(files, name.endswith(".md"), options.say).get_template(name).render(values)
    except Exception as error:
        if not files:
            raise
        cause = error.message if isinstance(error, TemplateSyntaxError) else error
        raise UsageError(
            f"{_place(error, files) or options.templates}: {str(cause).rstrip('.')}. "
            "Mend the template, or remove it to use the built-in one."
        ) from error


def _files(folder: Path | None) -> frozenset[Path]:
    try:
        return frozenset(folder.iterdir() if folder else ())
    except OSError as error:
        raise UsageError(
            f"The templates folder {folder} cannot be read: {error.strerror}. "
            'Check "templates" in the config.'
        ) from None


def _place(error: Exception, files: frozenset[Path]) -> str | None:
    """The last of the user's lines that ran. Jinja puts templates into tracebacks as if they were code."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if Path(frame.filename) in files]
    return f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else None


@lru_cache(maxsize=32)
def _environment(files: frozenset[Path], markdown: bool, say: Wording) -> Environment:
    """Cached by the files, since Jinja notices one that changes but not one that is added."""
    by_name = {file.name: file for file in files}
    theirs = FunctionLoader(lambda name: _source(by_name[name]) if name in by_name else None)
    environment = Environment(
        loader=ChoiceLoader([theirs, _OURS, PrefixLoader({"default": _OURS})]),
        autoescape=select_autoescape(("html", "xml")),
        finalize=markdown_text if markdown else None,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(
        counted=counted,
        day=say.date,
        direction=direction,
        link=markdown_link,
        masthead=say.masthead,
        wrap=_wrap,
    )
    # Only the web pages have archive links and buttons.
    environment.globals.update(say=say, _=say.gettext, article_link=None, buttons=None)
    return environment


def _source(file: Path) -> tuple[str, str, Callable[[], bool]]:
    """A template's text, its name in errors, and how to tell that it is unchanged."""
    body = file.read_bytes()
    return decode(body), str(file), lambda: file.read_bytes() == body


def _wrap(text: str, first: str = "") -> str:
    """Fold a paragraph that begins with `first`, and hang its other lines under the text."""
    return textwrap.fill(
        text,
        _LINE_LENGTH,
        initial_indent=first,
        subsequent_indent=" " * len(first),
        break_long_words=False,
        break_on_hyphens=False,
    )
