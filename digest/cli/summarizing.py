"""`summarize`."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager
from itertools import zip_longest
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated, TextIO

import typer

from digest.cli import options, output
from digest.cli.session import session
from digest.model.document import Document, Summary
from digest.model.errors import DigestError, FetchFailed, Unreadable, UsageError

if TYPE_CHECKING:
    from digest.settings import Settings


def summarize(
    sources: Annotated[
        list[str], typer.Argument(metavar="SOURCE...", help="Files, web addresses, or - for standard input.")
    ],
    method: options.Method = None,
    sentences: options.Sentences = None,
    ratio: options.Ratio = None,
    language: Annotated[str | None, typer.Option(help="Such as en or de. Default: detect it.")] = None,
    scores: Annotated[bool, typer.Option("--scores", help="Show each sentence's score.")] = False,
    together: Annotated[
        bool, typer.Option("--together", help="Make one summary of all the sources.")
    ] = False,
    as_json: options.Json = False,
    file: options.Output = None,
) -> None:
    """Summarize pages, PDFs, mail, chats, recordings and other files. Needs no config."""
    from digest import summarizers

    settings = session.settings(optional=True)
    summarizers.check(recipe := settings.summary.with_overrides(method, sentences, ratio))
    documents = (document for source in sources for document in _documents(source, settings))
    results: Iterator[tuple[str, Summary]]
    if together:
        from digest.summarizers.together import summarize_together

        results = iter([("", summarize_together(list(documents), recipe, language=language))])
    else:
        results = ((each.title, summarizers.summarize(each, recipe, language=language)) for each in documents)
    with output.destination(file) as out:
        for number, (title, summary) in enumerate(results):
            if as_json:
                record = {
                    "title": title or None,
                    "sentences": summary.sentences,
                    "more_items": summary.more_items,
                    "line": summary.line,
                    "topics": summary.topics,
                    "language": summary.language,
                }
                output.json_lines([record | ({"scores": summary.scores} if scores else {})], out)
            else:
                _print("\n" * (number > 0) + f"{title}\n" * bool(title), summary, scores, out)


def _documents(source: str, settings: "Settings") -> Iterator[Document]:
    from digest.documents import MAX_BYTES
    from digest.documents.detection import is_recording
    from digest.pipeline.file_formats import read_documents

    try:
        if source.lower().startswith(("http://", "https://")):
            yield from _at_address(source, settings)
            return
        with sys.stdin.buffer if source == "-" else Path(source).expanduser().open("rb") as stream:
            start = stream.read(16)
            if is_recording(start, source):
                from digest.pipeline.listen import on_disk

                yield _heard(source, on_disk(stream, start), settings)
            else:
                yield from read_documents(start + stream.read(MAX_BYTES + 1 - len(start)), source)
    except FetchFailed as error:
        raise DigestError(f"{source} cannot be read: {error}.") from None
    except Unreadable as error:
        raise UsageError(str(error)) from None
    except OSError as error:
        raise UsageError(f"{source}: {error.strerror}. Give a file, an http(s) address, or -.") from None


def _at_address(url: str, settings: "Settings") -> Iterator[Document]:
    import asyncio

    from digest.documents.detection import is_recording
    from digest.manage import probe
    from digest.pipeline.file_formats import read_documents
    from digest.pipeline.listen import downloaded

    typed = probe.typed_feed(settings, url)
    if is_recording(b"", url):
        yield _heard(typed.shown, downloaded(typed.url, typed, settings), settings)
    else:
        page = asyncio.run(probe.download(settings, typed))
        yield from read_documents(page.body, page.url, page.content_type)


def _heard(name: str, recording: AbstractContextManager[IO[bytes]], settings: "Settings") -> Document:
    from digest.pipeline.listen import listen, model_folder

    model = model_folder(settings.speech_model)
    try:
        with recording as file, output.listening() as report:
            return listen(file, model, report)
    except Unreadable as error:
        raise UsageError(f"{'standard input' if name == '-' else name}: {error}") from None


def _print(heading: str, summary: Summary, scores: bool, out: TextIO) -> None:
    figures = [f"{score:7.3f}  " for score in summary.scores if scores]
    lines = [figure + line for figure, line in zip_longest(figures, summary.as_lines(), fillvalue="")]
    lines += [f"Topics: {', '.join(summary.topics[:10])}"] if summary.topics else []
    print(heading + ("\n".join(lines) or "(no text)"), file=out)
