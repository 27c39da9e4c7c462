"""Files that exist only while sqlmine works."""

import atexit
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from secrets import token_hex

from sqlmine.errors import Error


def scratch_path(ending: str = "") -> Path:
    """An unused path in a folder that only this user can read, removed when Python exits."""
    return _private_folder(os.getpid()) / (token_hex(8) + ending)


@cache
def _private_folder(process: int) -> Path:
    folder = tempfile.mkdtemp(prefix="sqlmine-")

    @atexit.register
    def remove() -> None:
        if os.getpid() == process:  # a forked child leaves its parent's folder alone
            shutil.rmtree(folder, ignore_errors=True)

    return Path(folder)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft beside `path` that takes its place in one move, and only once it is complete."""
    path = path.resolve()
    draft = path.with_name(f".sqlmine-{token_hex(8)}.draft")
    try:
        draft.touch()
        if path.exists():
            shutil.copymode(path, draft)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    except OSError as failure:
        raise Error(f"Cannot write {path}: {failure.strerror}.") from failure
    finally:
        if os.path.lexists(draft):
            draft.unlink()
