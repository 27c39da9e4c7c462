"""A text file, made ready for the engine to parse."""

import glob
import gzip
import io
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from sqlmine.engine import Run
from sqlmine.engine.scratch import scratch_path
from sqlmine.errors import Error
from sqlmine.sources.file_names import compression_of, is_workbook
from sqlmine.sources.missing import Markers
from sqlmine.sources.partitions import partition
from sqlmine.sources.readers import readers
from sqlmine.sources.text.workbook import copy_sheet
from sqlmine.sources.urls import Url
from sqlmine.wording import option

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_OPENERS: dict[str | None, Any] = {"gzip": gzip.open, "zstd": zstd.open, None: open}
_HEAD_LINES = 1000
LONGEST_ROW = 32_000_000
"""In bytes; as much as DuckDB's buffer holds anyway."""


@dataclass(frozen=True)
class TextOptions:
    header: bool
    encoding: str
    skip: int
    as_is: bool
    missing: Markers | None
    sheet: str | None
    list_column: str | None = None
    """If the header is just this name, the separators below it divide items, not columns."""


@dataclass(frozen=True)
class TextFile:
    path: Path
    readable: Path
    """The file itself, or a copy in UTF-8 with one kind of line end: the engine reads no other."""
    head: list[str]
    """The first lines."""
    partition: dict[str, str | None]
    url: str | None = None
    """Where a script finds the file, if not at `readable`."""

    @classmethod
    def open(cls, run: Run, path: Path, root: Path, options: TextOptions) -> "TextFile":
        if is_workbook(path):
            return cls._of_sheet(run, path, root, options.sheet)
        if options.sheet is not None:
            raise Error(f"{path.name} is no workbook; leave out {option('sheet')}.")
        encoding = options.encoding
        with _decoded(path, encoding) as text:
            head = list(islice(text, _HEAD_LINES))
            while run.engine.executes and text.read(2**20):
                pass
            mixed_line_ends = isinstance(text.newlines, tuple)
        if any("\0" in line for line in head):
            raise Error(
                f"{path.name} is not {encoding} text; if it is UTF-16, "
                f"pass {option('encoding', 'utf-16')}."
            )
        head[:1] = [line.removeprefix("\ufeff") for line in head[:1]]
        can_unpack = readers(run).in_process or compression_of(path) != "zstd"
        if encoding.startswith("utf-8") and not mixed_line_ends and can_unpack:
            return cls(path, path, head, partition(path, root))
        copy = _scratch_copy(run)
        with _decoded(path, encoding) as text, copy.open("w", encoding="utf-8") as plain:
            shutil.copyfileobj(text, plain)
        run.trace.header.append(
            f"First copy {path} to {copy} as UTF-8 with LF line ends, or name such a copy below."
        )
        return cls(path, copy, head, partition(path, root))

    @classmethod
    def _of_sheet(cls, run: Run, path: Path, root: Path, sheet: str | None) -> "TextFile":
        copy = _scratch_copy(run)
        name = copy_sheet(run, path, sheet, copy)
        run.trace.header.append(
            f'First save the sheet "{name}" of {path} to {copy} as CSV in UTF-8, or name such a copy below.'
        )
        with _decoded(copy, "utf-8") as text:
            return cls(path, copy, list(islice(text, _HEAD_LINES)), partition(path, root))

    @classmethod
    def download(cls, run: Run, url: Url, options: TextOptions) -> "TextFile":
        copy = url.download(run)
        file = cls.open(run, copy, copy.parent, options)
        if not run.engine.executes and file.readable == copy:
            return replace(file, url=url.path + url.query)
        run.trace.header.insert(0, f"First download {url.path} to {copy}.")
        return file

    def reading(self) -> dict[str, Any]:
        """What the templates need to read this file."""
        return {
            "path": self.url or glob.escape(str(self.readable)),
            "compression": compression_of(self.readable) or "none",
            "longest_row": LONGEST_ROW,
        }


def _scratch_copy(run: Run) -> Path:
    copy = scratch_path(".txt")
    copy.touch()
    run.trace.aliases.append((str(copy), "sqlmine_utf8_copy"))
    run.on_exit(copy.unlink)
    return copy


@contextmanager
def _decoded(path: Path, encoding: str) -> Iterator[io.TextIOWrapper]:
    try:
        with _OPENERS[compression_of(path)](path, "rt", encoding=encoding) as text:
            yield text
    except UnicodeError:
        raise Error(
            f"{path.name} is not {encoding} text; name its encoding, such as "
            f"{option('encoding', 'cp1252')} (Excel's CSV) or {option('encoding', 'utf-16')}."
        ) from None
    except (OSError, EOFError, LookupError, zlib.error, zstd.ZstdError) as failure:
        raise Error(f"Cannot read {path}: {getattr(failure, 'strerror', '') or failure}.") from None
