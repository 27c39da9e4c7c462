"""Keeping a result's tables for as long as something can read them."""

import weakref
from collections.abc import Collection
from dataclasses import dataclass, field
from threading import get_ident
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sqlmine.engine.base import Engine


@dataclass
class Leased:
    tables: Collection[str]
    were_lent: bool = False
    """The user was given a relation on them, and may have built more on that."""
    thread: int = field(default_factory=get_ident)


class Lease:
    """The tables go at `close`, or once neither the result nor a relation from it is reachable."""

    def __init__(self, engine: "Engine", tables: Collection[str], needs: "Lease | None") -> None:
        """The tables of `needs` stay for as long as these do, even if that lease is closed."""
        self.is_open = True
        self.needed_by: weakref.WeakSet[Lease] = weakref.WeakSet()
        self._engine, self._leased, self._needs = engine, Leased(tables), needs
        self._end = weakref.finalize(self, engine.abandon if tables else id, self._leased)
        self._end.atexit = False
        if needs is not None:
            needs.needed_by.add(self)

    def lend(self, relation: object) -> None:
        self._leased.were_lent = True
        # A finalizer keeps its arguments, and so this lease, as long as its object lives.
        weakref.finalize(relation, id, self).atexit = False
        if self._needs is not None:
            self._needs.lend(relation)

    def close(self) -> None:
        self.is_open = False
        if not self.needed_by and self._end.detach():
            if self._leased.tables:
                self._engine.free(self._leased.tables)
            if self._needs is not None:
                self._needs.needed_by.discard(self)
                if not self._needs.is_open:
                    self._needs.close()
