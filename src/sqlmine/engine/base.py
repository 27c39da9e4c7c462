"""What sqlmine needs from a database."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

Row = tuple[Any, ...]
FileFormat = Literal["parquet", "csv", "json", "jsonl"]


class Engine(ABC):
    """Runs SELECTs and stores their rows. Every failure leaves as a `sqlmine.Error`."""

    dialect: str
    executes = True
    scratch = ""
    """What precedes the name of a stored step, where the user can choose their place."""
    has_catalog = True
    """Whether it can say which tables and columns there are; if not, names are taken on trust."""
    lists_urls = False
    """Whether it finds the files in a folder that a URL names."""
    keeps_row_order = True
    """Whether rows are numbered 1, 2, 3 in the order of their source."""

    def __init__(self, con: Any) -> None:
        self.con = con
        self._holders: Counter[str] = Counter()

    def hold(self, table: str) -> None:
        self._holders[table] += 1

    def release(self, table: str) -> None:
        """Drop a scratch table once no run or result holds it."""
        self._holders[table] -= 1
        if not self._holders[table]:
            del self._holders[table]
            self.drop(table)

    @abstractmethod
    def store(self, name: str, selects: Sequence[str], grid: int | None) -> int | None:
        """Keep the rows of all `selects` as one scratch table, and count them.

        `grid` is a hint: the SELECTs group by integers that together fit in so many bits.
        """

    @abstractmethod
    def drop(self, name: str) -> None: ...

    @abstractmethod
    def fetch(self, select: str) -> list[Row] | None:
        """The rows of a small SELECT, or None from an engine that executes nothing."""

    @abstractmethod
    def columns(self, select: str) -> dict[str, str]:
        """Names and types (as DuckDB spells them), without reading a row."""

    @abstractmethod
    def tables(self, near: Sequence[str] = ()) -> list[tuple[str, ...]]:
        """The qualified names of tables and views: at least those in the schema of `near`."""

    @abstractmethod
    def register(self, name: str, frame: object) -> None:
        """Make a Python object readable under `name`, until `unregister`."""

    @abstractmethod
    def unregister(self, name: str) -> None: ...

    @abstractmethod
    def relation(self, select: str) -> Any:
        """The engine's own handle on a SELECT."""

    @abstractmethod
    def reads(self, select: str, target: Path | Sequence[str]) -> bool:
        """Whether a SELECT reads this file or table, through views too."""

    @abstractmethod
    def write_file(self, select: str, path: Path, file_format: FileFormat) -> None: ...

    @abstractmethod
    def write_table(self, select: str, table: Sequence[str], *, replace: bool) -> None: ...

    def rehearse(self, select: str) -> None:  # noqa: B027 - only engines with transactions need it
        """Run a SELECT that reads no data where a bad literal cannot abort a transaction."""

    def scans_by_column(self, name: str) -> bool:
        """Whether to scan this table or Parquet path once for each column, not once for all."""
        return False

    def memory_limit(self) -> int | None:
        """The bytes that one step may use, on an engine whose steps must be sized to fit."""
        return None
