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

    def __init__(self, engine: "Engine", tables: Collection[str]) -> None:
        self._engine, self._leased = engine, Leased(tables)
        self._end = weakref.finalize(self, engine.abandon, self._leased)
        self._end.atexit = False

    @property
    def is_open(self) -> bool:
        return self._end.alive

    def lend(self, relation: object) -> None:
        self._leased.were_lent = True
        # A finalizer keeps its arguments, and so this lease, as long as its object lives.
        weakref.finalize(relation, id, self).atexit = False

    def close(self) -> None:
        if self._end.detach():
            self._engine.free(self._leased.tables)
