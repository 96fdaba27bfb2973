"""The text of a Markdown file, read as the HTML that it stands for."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

from digest.documents.lines import joined
from digest.markup.blocks import as_document, blocks
from digest.markup.seen import is_hidden
from digest.markup.tree import parse
from digest.model.document import Document
from digest.text.clean import one_line

_FRONT_MATTER = re.compile(
    r"\s*+(---|\+\+\+)[ \t]*\n(?=[\w-]+ *[:=])(.*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.S
)
_FRONT_TITLE = re.compile(r"^title *[:=](.+)", re.MULTILINE | re.IGNORECASE)
# Footnotes, tasks' boxes and alerts.
_MARKS = re.compile(r"\[\^[\w-]+\]:?|^\[[ xX]\] |^\[![A-Z]+\]")


def read_markdown(text: str) -> Document:
    """The title is the front matter's, or the first top heading. Tables and pictures are no sentences."""
    text, title = "\n".join(text.splitlines()), ""
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        title = named[1].strip(" \"'") if (named := _FRONT_TITLE.search(front[2])) else ""
    body = parse(_html(text)).body
    found = blocks(body, lambda node, named: node.tag == "table" or is_hidden(node, named)) if body else []
    headings = (block for block in found if block.is_heading and (block.role.level == 1 or block is found[0]))
    if (heading := next(headings, None)) and title in ("", heading.text):
        found.remove(heading)
        title = heading.text
    return as_document(found, one_line(title))


def _html(text: str) -> str:
    # An indented block is as often a paragraph as it is code.
    markdown = MarkdownIt().enable(["table", "strikethrough"]).disable("code")
    markdown.core.ruler.before("inline", "unwrap", _unwrap)
    return str(markdown.render(text))


def _unwrap(state: StateCore) -> None:
    for token in state.tokens:
        if token.type == "inline":
            token.content = joined([_MARKS.sub("", token.content).splitlines()])
