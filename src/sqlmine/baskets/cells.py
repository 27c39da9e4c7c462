"""The cells of columns as the items `column=value`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from sqlmine.engine import Relation
from sqlmine.errors import Error
from sqlmine.sources.bins import BinCounts, Bins, find_bins
from sqlmine.sources.opened import Opened, folded
from sqlmine.sources.types import is_nested
from sqlmine.wording import either

Edges = Mapping[str, Bins | None]
"""Each column whose items are `column=value`, with its bins if it has any."""

Cells = list[tuple[str, str]]
"""For each column, how its items start and an expression for the rest."""


@dataclass(frozen=True)
class Labelling:
    bins: BinCounts | None = None
    edges: Edges | None = field(default=None, repr=False)
    """Those of an earlier run, so that items mean the same again."""

    def cells(
        self, opened: Opened, rows: Relation, columns: Mapping[str, str]
    ) -> tuple[Cells, Edges]:
        """`rows` has a row for each basket, and the aliases of `columns`."""
        sql = opened.run.sql
        names = {alias: self._as_before(name) for alias, name in columns.items()}
        bins = self._bins(opened, rows, columns)
        cells = [
            (
                f"{names[alias]}=",
                bins[alias].label(sql, alias)
                if alias in bins
                else sql.fragment("sources/label", column=alias, type=opened.type_of(name)),
            )
            for alias, name in columns.items()
        ]
        return cells, {name: bins.get(alias) for alias, name in names.items()}

    def _as_before(self, name: str) -> str:
        """A column's name as the earlier run spelt it."""
        alike = [before for before in self.edges or () if folded(before) == folded(name)]
        return alike[0] if alike and name not in alike else name

    def _bins(self, opened: Opened, rows: Relation, columns: Mapping[str, str]) -> dict[str, Bins]:
        run = opened.run
        if self.edges is not None:
            known = {
                alias: self.edges.get(self._as_before(name)) for alias, name in columns.items()
            }
            return {alias: bins for alias, bins in known.items() if bins}
        if not self.bins:
            return {}
        if not run.engine.executes:
            raise Error(
                "A dry run cannot find the edges of bins; bin the columns in a view or query."
            )
        found = find_bins(run, opened, rows, columns, self.bins)
        if not found:
            run.note(
                "No column looks continuous, so none was binned; "
                + either("bins can also map names to counts.", "--bins COLUMN=N cuts one by name.")
            )
        return found


def expect_cells(opened: Opened, names: Iterable[str]) -> None:
    """Before the columns are selected."""
    names = list(names)
    if nested := [name for name in names if is_nested(opened.type_of(name))]:
        raise Error(f'The column "{nested[0]}" does not hold single values; name the others.')
