"""A result's stored rows, as the rest of sqlmine sees them."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from threading import RLock
from typing import Any, Protocol, TypeVar, cast

from sqlmine.baskets.naming import Names
from sqlmine.engine import Engine, Relation, Run, Table, Trace
from sqlmine.engine.base import Row
from sqlmine.engine.dry import no_rows
from sqlmine.engine.lease import Lease
from sqlmine.engine.render import renderer
from sqlmine.engine.script import script
from sqlmine.errors import Error
from sqlmine.results.twins import TWINS


class Derived(Protocol):
    def close(self) -> None: ...


D = TypeVar("D", bound=Derived)


@dataclass(frozen=True)
class Contents:
    engine: Engine
    trace: Trace
    lease: Lease
    table: Table
    columns: Mapping[str, str]
    """The stored column, or an expression, for each public name."""
    order: Sequence[str]
    """Stored columns, each with `desc` if need be."""
    kept: Mapping[str, Table]
    """The other tables that last as long as this one."""
    noun: str
    hidden: Sequence[str]
    """The columns that a printed table leaves out."""
    summary: str
    remarks: Sequence[str]
    """Sentences that go under the summary."""
    model: Mapping[str, Any] | None
    """What `load` needs beside the rows, for a result that can be loaded."""
    names: Names | None = None
    """What the items are called, for the results that are made from this one."""
    sorted_by: str | None = None
    """The user's own sort keys."""
    refined_from: int | None = None
    """For the result of `filter`, `sort` and their like, the rows that there were at first."""
    calls: list[str] = field(default_factory=list)
    """The user's calls that led here, as typed."""
    # These belong to the rows, so a copy by `replace` starts without them.
    _derived: dict[Hashable, Derived] = field(default_factory=dict, init=False, compare=False)
    _deriving: RLock = field(default_factory=RLock, init=False, compare=False)

    @property
    def by(self) -> list[str]:
        """The public names of the segment's columns."""
        return [name for name, stored in self.columns.items() if stored.startswith("by_")]

    @property
    def own_columns(self) -> list[str]:
        """Those that sqlmine named; the user's are stored under aliases."""
        return [name for name, stored in self.columns.items() if stored == name]

    def shown(self, column: str) -> str:
        """The column that people read for this one: its twin, if items have names."""
        return column if self.names is None else TWINS.get(column, column)

    @property
    def heading(self) -> str:
        """The summary, and what the rows are sorted by unless the first column shows it."""
        keys = self.sorted_by or ", then ".join(self._main_keys())
        return (
            self.summary
            if keys in ("", next(iter(self.columns)))
            else f"{self.summary}, sorted by {keys}"
        )

    def _main_keys(self) -> Iterator[str]:
        public = {stored: name for name, stored in self.columns.items()}
        for stored, _, direction in (key.partition(" ") for key in self.order):
            if direction == "desc":
                yield public.get(stored, stored.replace("_", " "))
                return
            if stored in public:
                yield public[stored]

    def select(
        self,
        columns: Mapping[str, str] | None = None,
        *,
        limit: int | None = None,
        table: Relation | None = None,
        order: Sequence[str] | None = None,
        checks: Sequence[str] = (),
    ) -> str:
        """By default, all the rows and columns in their one order."""
        return renderer(self.engine.dialect).statement(
            "results/select",
            table=self.table if table is None else table,
            columns=self.columns if columns is None else columns,
            order=self.order if order is None else order,
            limit=limit,
            checks=checks,
        )

    def fetch(self, select: str) -> list[Row]:
        self.require_rows()
        self.engine.enter()
        return self.engine.fetch(select) or []

    def relation(self, select: str) -> Any:
        """The engine's own handle on a SELECT of these tables, which last while it does."""
        self.require_rows()
        self.engine.enter()
        return self.engine.relation(select, self.lease)

    def run(self) -> Run:
        """A run whose script starts with this result's."""
        self.require_open()
        return Run(self.engine, self.trace)

    def script(self, calls: Sequence[str] | None = None) -> str:
        return script(
            self.engine, self.trace, calls or self.calls, lambda checks: self.select(checks=checks)
        )

    def derived(self, key: Hashable, make: Callable[[], D]) -> D:
        """What one thread makes from these rows at the first call, and all share until `close`."""
        self.require_rows()
        if (made := self._derived.get(key)) is None:
            with self._deriving:
                made = self._derived.get(key) or make()
                if not self.engine.in_transaction:  # whose rollback would take the tables away
                    self._derived[key] = made
        return cast("D", made)

    def close(self) -> None:
        with self._deriving:
            while self._derived:
                self._derived.popitem()[1].close()
        self.lease.close()

    def require_open(self) -> None:
        if not self.lease.is_open:
            raise Error("This result is closed; mine it again, or use it before close().")

    def require_rows(self) -> None:
        self.require_open()
        if not self.engine.executes:
            raise no_rows()
