"""What sqlmine needs from a database."""

import os
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from sqlmine.engine.lease import Lease, Leased
from sqlmine.errors import Error

Row = tuple[Any, ...]
FileFormat = Literal["parquet", "csv", "json", "jsonl"]


@dataclass
class Inputs:
    """What a SELECT reads, and so no output may replace."""

    tables: set[tuple[str, ...]] = field(default_factory=set)
    """Each by its whole name, in lower case."""
    files: set[Path] = field(default_factory=set)
    are_known: bool = True
    """False if it may read anything else as well. The rest is then what can be told."""
    paths: set[str] = field(default_factory=set)
    """The paths and globs in its text."""
    columns: set[str] = field(default_factory=set)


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
        self._process = os.getpid()

    @property
    def is_forked(self) -> bool:
        return os.getpid() != self._process

    def enter(self) -> None:
        """Get ready for a call by the user, who may have changed the connection since the last."""
        if self.is_forked:
            raise Error(
                "This result belongs to the parent of a forked process, whose database cannot be "
                "used here; write it to a file in the parent, and load that in the child."
            )

    @property
    def has_unusual_settings(self) -> bool:
        """Whether the user's SQL means something else than it would among the steps."""
        return False

    @property
    def in_transaction(self) -> bool:
        """Whether a statement that fails would take the user's own changes with it."""
        return False

    @abstractmethod
    def store(
        self, name: str, selects: Sequence[str], *, grid: int | None, users_settings: bool
    ) -> int | None:
        """Keep the rows of all `selects` as one scratch table, and count them.

        `grid` is a hint: the SELECTs group by integers that together fit in so many bits.
        """

    @abstractmethod
    def drop(self, name: str) -> None: ...

    @abstractmethod
    def free(self, tables: Collection[str]) -> None:
        """Drop the tables of a result that is closed. It never fails."""

    @abstractmethod
    def abandon(self, leased: Leased) -> None:
        """Drop the tables of a result when that is safe. The garbage collector calls this."""

    @abstractmethod
    def fetch(self, select: str) -> list[Row] | None:
        """The rows of a small SELECT, or None from an engine that executes nothing."""

    def read(self, select: str) -> list[Row]:
        """As `fetch`, from any thread, for a SELECT whose meaning no setting changes."""
        self.enter()
        return self.fetch(select) or []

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
    def relation(self, select: str, lease: Lease | None = None) -> Any:
        """The engine's own handle on a SELECT, which keeps the tables of `lease`."""

    @abstractmethod
    def inputs(self, select: str) -> Inputs: ...

    @abstractmethod
    def target(self, table: Sequence[str]) -> tuple[tuple[str, ...], bool]:
        """The whole name that a new table would have, and whether it is taken by a table.

        Refuses a name that cannot be written.
        """

    @abstractmethod
    def write_file(self, select: str, draft: Path, file_format: FileFormat) -> None: ...

    @abstractmethod
    def write_table(self, select: str, table: Sequence[str], *, replace: bool) -> None: ...

    def rehearse(self, select: str) -> None:  # noqa: B027 - only engines with transactions need it
        """Run a SELECT that reads no data where a bad literal cannot abort a transaction."""

    def sees_steps_of(self, other: "Engine") -> bool:
        return self.con is other.con

    def scans_by_column(self, name: str) -> bool:
        """Whether to scan this table or Parquet path once for each column, not once for all."""
        return False

    def memory_limit(self) -> int | None:
        """The bytes that one step may use, on an engine whose steps must be sized to fit."""
        return None

    def session_problems(self) -> str | None:
        """A SELECT of each `problem` that makes a session unfit to run a script."""
        return None
