"""Files that exist only while sqlmine works."""

import atexit
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
    """A draft that takes the place of `path` in one move, and only once it is complete.

    A pipe, a device or a stream that is open already is written through instead.
    """
    try:
        with _written_through(path) if is_stream(path) else _moved_to(path.resolve()) as draft:
            yield draft
    except OSError as failure:
        raise Error(f"Cannot write {path}: {failure.strerror}.") from failure


def is_stream(path: Path) -> bool:
    return _descriptor(path) is not None or (path.exists() and not path.is_file())


@contextmanager
def _moved_to(path: Path) -> Iterator[Path]:
    draft = path.with_name(f".sqlmine-{token_hex(8)}.draft")
    try:
        draft.touch()
        if path.exists():
            shutil.copymode(path, draft)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    finally:
        if os.path.lexists(draft):
            draft.unlink()


@contextmanager
def _written_through(path: Path) -> Iterator[Path]:
    draft, descriptor = scratch_path(), _descriptor(path)
    try:
        yield draft
        sys.stdout.flush()
        target = path if descriptor is None else os.dup(descriptor)
        with draft.open("rb") as written, open(target, "wb") as stream:  # noqa: PTH123
            shutil.copyfileobj(written, stream)
    finally:
        draft.unlink(missing_ok=True)


def _descriptor(path: Path) -> int | None:
    """The open stream that a path means. Opening it anew would start a log file over."""
    with suppress(OSError):
        for standard in (1, 2):
            if os.path.samestat(path.stat(), os.fstat(standard)):
                return standard
    with suppress(OSError, ValueError):
        while not path.parent.samefile("/dev/fd"):
            path.stat()  # fails on a loop of links
            path = path.parent / path.readlink()
        return int(path.name)
    return None
