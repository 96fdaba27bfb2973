"""Writing and locking files safely, and finding the ones that ship with Digest."""

import fcntl
import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

OWNER_ONLY = 0o600


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[Path]:
    """Yield a draft that takes the place of `path` only once it is whole and on disk.

    It keeps the old file's owner, and its permissions unless it is `private` and those let everyone read it.
    """
    draft = path.with_name(f".{path.name}.part")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(OWNER_ONLY if private else 0o666)
    except OSError as error:
        raise OSError(
            error.errno, f"{error.strerror}; its folder must exist and be writable", str(path)
        ) from None
    try:
        if path.exists():
            hand_over(draft, like=path)
            if not (private and path.stat().st_mode & stat.S_IROTH):
                shutil.copymode(path, draft)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def locked(path: Path, how: int = fcntl.LOCK_EX) -> Iterator[None]:
    """Hold a lock that dies with the process. Reading is enough for it, also on a file that root has made."""
    with path.open("rb" if path.exists() and not os.access(path, os.W_OK) else "ab") as file:
        fcntl.flock(file, how)
        yield


def hand_over(path: Path, *, like: Path) -> None:
    """Give a new file another's group and owner where we may, so that `sudo` takes nothing away."""
    wanted = like.stat()
    with suppress(OSError):
        os.chown(path, -1, wanted.st_gid)
        os.chown(path, wanted.st_uid, -1)


def keep_from_others(*paths: Path) -> None:
    """Make files that everyone can read their owner's alone. Access that was given to a group stays."""
    for path in paths:
        with suppress(OSError):
            if path.stat().st_mode & stat.S_IROTH:
                path.chmod(OWNER_ONLY)


def bundled(folder: Literal["config", "migrations"]) -> Path:
    """A folder that lies inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parent
    return packed if (packed := package / "bundled" / folder).is_dir() else package.parent / folder
