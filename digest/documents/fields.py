"""Which of a record's fields hold its text and its title."""

from collections.abc import Iterable

PLAINLY_TEXT = (
    "text",
    "fulltext",
    "body",
    "content",
    "articletext",
    "articlebody",
    "bodytext",
    "contenttext",
)
TEXT = (*PLAINLY_TEXT, "article", "document", "story", "transcript", "message", "abstract", "description")
TITLE = ("title", "headline", "articletitle", "heading", "subject")


def field(names: Iterable[str], wanted: tuple[str, ...]) -> str | None:
    """The name that best matches one of `wanted`, whatever its case and punctuation."""
    plain = {"".join(filter(str.isalnum, name.lower())): name for name in reversed(list(names))}
    return next((plain[name] for name in wanted if name in plain), None)
