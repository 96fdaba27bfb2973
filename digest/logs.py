"""Log lines on standard error, plain or as JSON, free of secrets and control characters."""

import json
import logging
import sys
import traceback
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from digest.model.errors import cause_of
from digest.text.addresses import redacted
from digest.text.clean import one_line


@dataclass(frozen=True, slots=True)
class LogOptions:
    """A process that runs unattended logs `tracebacks` unasked, since its faults may never be seen again."""

    style: Literal["bare", "timed", "json"] = "bare"
    level: int = logging.INFO
    tracebacks: bool = False


def configure(options: LogOptions) -> None:
    """Show our own records from the given level up, and only the errors of libraries."""
    logging.basicConfig(handlers=[_StandardError(options)], level=logging.ERROR, force=True)
    logging.captureWarnings(True)
    logging.getLogger("digest").setLevel(options.level)


class _StandardError(logging.Handler):
    def __init__(self, options: LogOptions) -> None:
        super().__init__()
        self._options = options

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError, ValueError):  # a full or closed log must not stop the work
            # Looked up on each call, because a progress bar swaps the stream to keep lines above itself.
            print(self.format(record), file=sys.stderr, flush=True)

    def format(self, record: logging.LogRecord) -> str:
        message, trace = record.getMessage(), ""
        if error := record.exc_info and record.exc_info[1]:
            if (cause := cause_of(error)) not in message:
                message += f" ({cause})"
            if self._options.tracebacks:
                trace = _traceback(error)
            else:
                message += " For a bug report, run it again with --verbose."
        message, level = redacted(one_line(message)), record.levelname.lower()
        time = datetime.fromtimestamp(record.created, UTC).astimezone().isoformat(timespec="seconds")
        if self._options.style == "json":
            fields = {"time": time, "level": level, "message": message}
            return json.dumps(fields | {"traceback": trace} if trace else fields)
        line = f"{time} {level:7} {message}" if self._options.style == "timed" else message
        return f"{line}\n{trace}" if trace else line


def _traceback(error: BaseException) -> str:
    lines = "".join(traceback.format_exception(error)).splitlines()
    return "\n".join("  " * line.startswith(" ") + redacted(one_line(line)) for line in lines)
