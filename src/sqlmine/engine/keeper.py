"""Tables that later runs read, with the steps that made them."""

from collections.abc import Callable, Hashable, Sequence
from threading import RLock
from typing import Protocol, TypeVar, cast

from sqlmine.engine.base import Engine
from sqlmine.engine.lease import Lease
from sqlmine.engine.relation import Table
from sqlmine.engine.run import Run
from sqlmine.engine.trace import Trace


class Stored(Protocol):
    @property
    def tables(self) -> Sequence[Table]: ...


S = TypeVar("S", bound=Stored)


class Keeper:
    """The tables go at `close`, or once the keeper is no longer reachable."""

    def __init__(self, run: Run, tables: Sequence[Table], needs: "Keeper | None" = None) -> None:
        self.engine: Engine = run.engine
        self.trace: Trace = run.trace
        self.lease: Lease = run.hand_over(*tables, needs=needs.lease if needs else None)
        self._derived: dict[Hashable, tuple[Stored, Keeper]] = {}
        self._deriving = RLock()

    def derived(self, run: Run, key: Hashable, make: Callable[[Run], S]) -> S:
        """What the first run to ask makes from these tables alone, and later ones share."""
        with self._deriving:
            if key not in self._derived:
                if run.engine.in_transaction:  # whose rollback would take the tables away
                    return make(run)
                with Run(run.engine, self.trace) as own:
                    made = make(own)
                    self._derived[key] = made, Keeper(own, made.tables)
            stored, keeper = self._derived[key]
        run.trace.extend(keeper.trace)
        return cast("S", stored)

    def close(self) -> None:
        with self._deriving:
            while self._derived:
                self._derived.popitem()[1][1].close()
        self.lease.close()
