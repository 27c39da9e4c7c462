"""Rows of a result that are not stored, since reading them again is cheaper than a table."""

from functools import cached_property

from sqlmine.engine import Engine, Subquery, Table
from sqlmine.engine.render import renderer


class View(Table):
    """A SELECT of stored tables that never change, and whose meaning no setting changes."""

    def __init__(self, engine: Engine, select: str) -> None:
        super().__init__(str(Subquery(select)), None)
        self._engine = engine

    @cached_property
    def rows(self) -> int:
        count = renderer(self._engine.dialect).statement("results/row_count", rows=self)
        return int(self._engine.read(count)[0][0])
