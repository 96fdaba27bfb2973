"""Writing files safely, and finding the ones that ship with Digest."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft that takes the place of `path` only once it is whole and on disk."""
    draft = path.with_name(f".{path.name}.part")
    try:
        draft.unlink(missing_ok=True)
        draft.touch()
    except OSError as error:
        raise OSError(
            error.errno, f"{error.strerror}; its folder must exist and be writable", str(path)
        ) from None
    try:
        if path.exists():
            shutil.copymode(path, draft)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def replace_file(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_bytes(text.encode())


def bundled(folder: Literal["config", "migrations"]) -> Path:
    """A folder that lies inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parent
    return packed if (packed := package / "bundled" / folder).is_dir() else package.parent / folder
