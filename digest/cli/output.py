"""Writing results and showing progress."""

import dataclasses
import json
import logging
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from digest.files import replacing

if TYPE_CHECKING:
    from rich.console import RenderableType

Gauge = tuple[str, Callable[[], tuple[int, int]]]


def show(*parts: "RenderableType") -> None:
    """No text is taken for markup, since much of it comes from feeds."""
    from rich.console import Console

    width = min(Console().width, 110) if sys.stdout.isatty() else 110
    out = Console(markup=False, highlight=False, emoji=False, width=width)
    for part in parts:
        out.print(part)


def table(headings: Sequence[str], rows: Sequence[Sequence["RenderableType"]]) -> "RenderableType":
    """A plain table, without the columns that are empty throughout."""
    from rich.table import Column, Table

    used = [number for number in range(len(headings)) if any(row[number] for row in rows)]
    grid = Table(*(Column(headings[number], overflow="fold") for number in used), box=None, pad_edge=False)
    for row in rows:
        grid.add_row(*(row[number] for number in used))
    return grid


def json_lines(records: Iterable[Any], out: TextIO | None = None) -> None:
    def plain(value: Any) -> Any:
        return (
            value.isoformat(timespec="seconds") if isinstance(value, datetime) else dataclasses.asdict(value)
        )

    for record in records:
        print(json.dumps(record, ensure_ascii=False, default=plain), file=out)


@contextmanager
def destination(path: Path | None, encoding: str = "utf-8", *, private: bool = False) -> Iterator[TextIO]:
    """Standard output, or a file that keeps its old content if writing fails."""
    if path is None or str(path) == "-":
        yield sys.stdout
    elif path.exists() and not path.is_file():
        with path.open("w", encoding=encoding) as device:
            yield device
    else:
        with (
            replacing(path.resolve(), private=private) as draft,
            draft.open("w", encoding=encoding, newline="") as out,
        ):
            yield out


@contextmanager
def bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yields the function that moves it, to what is done of a total."""
    reports = [(0, 0)]
    with progress((label, lambda: reports[-1])):
        yield lambda done, total: reports.append((done, total))


listening = partial(bar, "Transcribing, in seconds")


@contextmanager
def progress(*gauges: Gauge) -> Iterator[None]:
    """On a terminal, show bars in place of log lines. A gauge gives what is done, and the total."""
    logger = logging.getLogger("digest")
    if not gauges or not sys.stderr.isatty() or logger.getEffectiveLevel() != logging.INFO:
        yield
        return
    from rich.console import Console
    from rich.live import Live
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    bars = Progress("{task.description}", BarColumn(), MofNCompleteColumn())
    tasks = {bars.add_task(label): gauge for label, gauge in gauges}

    def current() -> Progress:
        for task, gauge in tasks.items():
            done, total = gauge()
            bars.update(task, completed=done, total=max(done, total) or None)
        return bars

    logger.setLevel(logging.WARNING)
    try:
        with Live(
            console=Console(stderr=True), transient=True, get_renderable=current, redirect_stdout=False
        ):
            yield
    finally:
        logger.setLevel(logging.INFO)
