"""A digest in the terminal: its Markdown, in which all text from feeds is escaped."""

from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import Markdown
from rich.padding import Padding
from rich.theme import Theme

from digest.model.digest import Digest
from digest.render.formats import markdown
from digest.render.render_options import RenderOptions

_WIDTH = 88
_STYLES = {"h1": "bold", "h2": "bold red underline", "h3": "bold", "link_url": "bold", "hr": "dim"}


@dataclass(frozen=True, slots=True)
class Printed:
    """The whole digest, in a column narrow enough to read."""

    digest: Digest

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        column = Padding(Markdown(markdown(self.digest, RenderOptions())), (1, 2))
        with console.use_theme(Theme({f"markdown.{name}": style for name, style in _STYLES.items()})):
            return list(console.render(column, options.update_width(min(options.max_width, _WIDTH))))
