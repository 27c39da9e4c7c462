"""Clusters: what `cactus` returns and `Clusters.load` reads back."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, Self, Unpack

from sqlmine.arguments import column_name
from sqlmine.clusters.assignment import Assignment, assign_clusters
from sqlmine.clusters.decoding import decode, values_apart
from sqlmine.clusters.findings import Findings
from sqlmine.clusters.model import Model
from sqlmine.clusters.table import CodedTable
from sqlmine.engine import Run, Table, engine_for
from sqlmine.engine.render import renderer
from sqlmine.errors import Error, plural, suggestion
from sqlmine.results import saved
from sqlmine.results.display import Rows
from sqlmine.results.result import Result, named_in_script
from sqlmine.sources.opened import folded
from sqlmine.sources.source import Reading, Source

_FORMAT = 2
_VALUES_SHOWN = 20
_LIFTS_COLUMN = "sqlmine_profile"
_COLUMNS = {
    "cluster": "cluster",
    "region": "region",
    "count": "frequency",
    "support": "support",
    "expected": "expected",
    "predicate": "predicate",
}


class Clusters(Result):
    """`cluster`, `region`, `count`, `support`, `expected` and `predicate`, best first."""

    _noun = "cluster"
    _hidden = ("predicate",)
    _model_columns = MappingProxyType({_LIFTS_COLUMN: "lifts"})

    def __init__(self, run: Run, table: Table, model: Model, kept: Mapping[str, Table]) -> None:
        self._fitted = model
        found = plural(table.rows or 0, "cluster")
        super().__init__(
            run,
            table,
            _COLUMNS,
            ["cluster"],
            keep=kept,
            settings=model.settings,
            summary=f"{found}, covering {self.coverage:.1%} of {plural(model.rows, 'row')}",
            model=model.to_json("clusters", _FORMAT),
        )

    @classmethod
    @named_in_script
    def load(cls, source: object, **reading: Unpack[Reading]) -> Self:
        """Read back the Parquet file or table that `write` made."""
        origin = Source.of(source, **reading)
        with Run(engine_for(origin.con)) as run:
            found = saved.load(run, origin, "clusters", _FORMAT, [*_COLUMNS, _LIFTS_COLUMN])
            table = run.step("clusters/decoding/loaded", table=found.table, saved=found.columns)
            return cls(run, table, Model.from_json(found.model), {})

    @named_in_script
    def assign(
        self,
        source: object,
        *,
        nearest: bool = False,
        name: str = "cluster",
        **reading: Unpack[Reading],
    ) -> Assignment:
        """The source's rows, each with the best cluster that contains it, or NULL.

        With `nearest`, a row in no cluster gets the closest one. `name` names the new column.
        """
        origin = Source.of(source, **reading)
        with self._contents.run() as run:
            clusters = self._contents.table
            return assign_clusters(run, origin, clusters, self._fitted, nearest=nearest, name=name)

    @property
    def columns(self) -> list[str]:
        """The columns that were clustered."""
        return list(self._fitted.columns)

    @property
    def coverage(self) -> float:
        """The share of the mined rows that are in at least one cluster."""
        return self._fitted.covered / (self._fitted.rows or 1)

    @property
    def connections(self) -> Any:
        """`attribute`, `value`, `other_attribute`, `other_value`, `count`, `expected`, `lift`."""
        return self._inspect("connections", "pairs")

    @property
    def similarities(self) -> Any:
        """`attribute`, `through`, `left_value`, `right_value`, `similarity`."""
        return self.similarities_of(*self.columns)

    def similarities_of(self, *columns: str) -> Any:
        """The similarities of some columns only, which spares the work for a large domain."""
        numbers = sorted(
            {self.columns.index(clustered_column(name, self.columns)) + 1 for name in columns}
        )
        return self._inspect("similarities", "connections", attributes=numbers or [0])

    @property
    def projections(self) -> Any:
        """`attribute`, `members`, `size`, `support`: the sets of values that could be a side."""
        return self._inspect("projections", "projections")

    @property
    def profiles(self) -> Any:
        """`cluster`, `attribute`, `value`, and the value's `share` there and `overall`."""
        return self._inspect(
            "value_shares", "frequencies", clusters=self._contents.table, name="cluster"
        )

    def _inspect(self, listing: str, needs: str, **context: object) -> Any:
        self._contents.require_open()
        if not self._contents.kept:
            raise Error("Loaded clusters do not have their summaries; run cactus to see those.")
        sql = renderer(self._contents.engine.dialect)
        template = listing if needs in self._contents.kept else "not_reached"
        select = sql.statement(
            f"clusters/inspection/{template}", listing=listing, **self._contents.kept, **context
        )
        return self._contents.relation(select)

    def _preview(self, rows: int | None) -> tuple[list[str], Rows]:
        """The region is by far the widest column, so it goes last, with long sides cut short."""
        headers, first = super()._preview(rows)
        return [headers[0], *headers[2:], headers[1]], [(r[0], *r[2:], _brief(r[1])) for r in first]


def clusters_of(
    run: Run, table: CodedTable, found: Findings, settings: Mapping[str, object]
) -> Clusters:
    clusters = decode(run, table, found.chosen)
    covered = found.chosen.covered if found.chosen else 0
    apart = values_apart(run, table, clusters) if found.chosen else {}
    model = Model(table.bins, table.rows, covered, settings, apart)
    return Clusters(run, clusters, model, {"domains": table.domains, **found.tables})


def clustered_column(name: str, columns: Sequence[str]) -> str:
    """The stored spelling of a clustered column's name."""
    alike = [
        stored for stored in columns if folded(stored) == folded(column_name("A column", name))
    ]
    if not alike:
        raise Error(f'"{name}" was not clustered. {suggestion(name, columns, "columns")}')
    return name if name in alike else alike[0]


def _brief(region: Mapping[str, list[str]]) -> dict[str, list[str]]:
    return {
        name: values
        if len(values) <= _VALUES_SHOWN
        else [*values[:5], f"... {len(values) - 5:,} more"]
        for name, values in region.items()
    }
