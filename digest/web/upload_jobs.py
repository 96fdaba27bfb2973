"""What the worker does."""

from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path

import digest
from digest import summarizers
from digest.documents.plain import unwrapped
from digest.model.document import Document, Recipe, Summary
from digest.model.errors import UsageError
from digest.pipeline.file_formats import read_documents

MOST_DOCUMENTS = 200


@dataclass(frozen=True, slots=True, kw_only=True)
class Summarized(Summary):
    """A summary, with its document's title."""

    title: str | None


def of_text(text: str, title: str, recipe: Recipe, language: str | None) -> Summarized:
    return of_document(Document(unwrapped(text), title), recipe, language)


def of_file(body: bytes, name: str, recipe: Recipe) -> list[Summarized]:
    """A summary of each document: a table or a JSON file holds several."""
    documents = list(islice(read_documents(body, name), MOST_DOCUMENTS + 1))
    if len(documents) > MOST_DOCUMENTS:
        raise UsageError(
            f"{name} holds over {MOST_DOCUMENTS} documents. Split it, or use `digest summarize`."
        )
    return [of_document(document, recipe) for document in documents]


def of_document(document: Document, recipe: Recipe, language: str | None = None) -> Summarized:
    summary = summarizers.summarize(document, recipe, language=language)
    return Summarized(**asdict(summary), title=document.title or None)


def save(config: Path, reader: str, address: str) -> None:
    with digest.Archive.open(config) as archive:
        who = digest.Reader(archive, reader)
        who.save(who.read(address, public_only=True))
