"""Log lines on standard error, plain or as JSON, free of secrets and control characters."""

import json
import logging
import sys
from datetime import UTC, datetime
from typing import Literal

from digest.text.addresses import redacted
from digest.text.clean import one_line

Style = Literal["bare", "timed", "json"]


class _Lines(logging.Handler):
    def __init__(self, style: Style) -> None:
        super().__init__()
        self.style = style

    def emit(self, record: logging.LogRecord) -> None:
        cause = f" ({record.exc_info[1]!r})" if record.exc_info else ""
        line = redacted(one_line(record.getMessage() + cause))
        time = datetime.fromtimestamp(record.created, UTC).astimezone().isoformat(timespec="seconds")
        if self.style == "json":
            line = json.dumps({"time": time, "level": record.levelname.lower(), "message": line})
        elif self.style == "timed":
            line = f"{time} {record.levelname.lower():7} {line}"
        # Looked up on each call, because a progress bar swaps the stream to keep lines above itself.
        print(line, file=sys.stderr, flush=True)


def configure(style: Style, level: int = logging.INFO) -> None:
    """Show our own records from `level` up, and only the errors of libraries."""
    logging.basicConfig(handlers=[_Lines(style)], level=logging.ERROR, force=True)
    logging.captureWarnings(True)
    logging.getLogger("digest").setLevel(level)
