"""A Maildir, read in the order in which its files were put there.

A file's ctime tells that, whatever its name and mtime say. It also changes when a mail program renames the
file to mark it, and that mail is then read once more and recognized.
"""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from zlib import crc32

from digest.fetch.mailboxes.progress import MAIL_BYTES, Bookmark, StoredMail, Withheld
from digest.model.errors import FetchFailed

# A number is a ctime in nanoseconds, followed by a hash of the name that tells the files of one tick apart.
_HASH_BITS = 32
_COARSEST_TICK = 2 * 10**9


class Maildir:
    def __init__(self, folder: Path) -> None:
        self._paths = dict[int, Path]()
        self.settled = (time.time_ns() - _COARSEST_TICK) << _HASH_BITS
        try:
            parts = [part for part in (folder / "new", folder / "cur") if part.is_dir()]
            self.validity = sum(part.stat().st_ino for part in parts)
            for file in (file for part in parts for file in part.iterdir()):
                with suppress(FileNotFoundError):
                    if not file.name.startswith(".") and file.is_file():
                        changed = file.lstat().st_ctime_ns
                        self._paths[changed << _HASH_BITS | crc32(os.fsencode(file.name))] = file
        except OSError as error:
            raise FetchFailed(_unreadable(error), "lasting") from None
        if not parts:
            raise FetchFailed(_no_maildir(folder), "lasting")

    def numbers(self, bookmark: Bookmark) -> list[int]:
        return sorted(filter(bookmark.awaits, self._paths))

    def read(self, numbers: Sequence[int]) -> Iterator[StoredMail | Withheld]:
        for number in numbers:
            try:
                with self._paths[number].open("rb") as file:
                    written = datetime.fromtimestamp(os.fstat(file.fileno()).st_mtime, UTC)
                    yield StoredMail(number, file.read(MAIL_BYTES), written)
            except FileNotFoundError:
                pass  # deleted, or renamed and so awaited under a later number
            except OSError as error:
                yield Withheld(number, _unreadable(error))


def _no_maildir(folder: Path) -> str:
    if not folder.exists():
        return f"there is no folder {folder}. Check the path, which counts from the config's folder"
    inner = sorted(part.parent for part in folder.glob("*/cur"))
    hint = f", such as maildir:{inner[0]}" if inner else ""
    return f"{folder} is no Maildir. Name a folder that holds cur and new{hint}"


def _unreadable(error: OSError) -> str:
    return f"{error.filename} cannot be read ({error.strerror}). Let the user that runs Digest read it"
