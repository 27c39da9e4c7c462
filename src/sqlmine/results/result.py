"""What every result can do."""

import re
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import partial, wraps
from importlib import import_module
from importlib.util import find_spec
from os import PathLike
from typing import TYPE_CHECKING, Any, ParamSpec, Self, TypeVar

from sqlmine.baskets.naming import Names
from sqlmine.calls import call_text, shown
from sqlmine.engine import Relation, Run, Step, Table
from sqlmine.engine.script import steps
from sqlmine.errors import Error, plural
from sqlmine.results import display, refining, tables, writing
from sqlmine.results.contents import Contents
from sqlmine.results.twins import Twins

if TYPE_CHECKING:
    from matplotlib.figure import Figure

P = ParamSpec("P")
R = TypeVar("R", bound="Result")

REPORT_ROWS = 10_000
_PREVIEW_ROWS = 10
SHARES = {
    *(
        f"{name}{period}"
        for name in ("support", "confidence")
        for period in ("", "_before", "_after")
    ),
    *("confidence_lower", "confidence_change", "share", "precision", "recall", "probability"),
    *("hit_rate", "coverage"),
}
"""The columns that are printed as percentages."""


def contents_of(result: "Result") -> Contents:
    """The way in for reports and the command line, which users do not see among the members."""
    return result._contents  # noqa: SLF001


def named_in_script(function: Callable[P, R]) -> Callable[P, R]:
    """Put a public call, as it was typed, in the header of its result's script."""

    @wraps(function)
    def call(*values: P.args, **named: P.kwargs) -> R:
        result = function(*values, **named)
        earlier = contents_of(values[0]).calls if values and isinstance(values[0], Result) else []
        contents_of(result).calls[:] = [*earlier, call_text(function, values, named)]
        return result

    return call


class Result:
    """Rows stored in the engine, with the SQL that made them."""

    _noun = "row"
    _hidden: Sequence[str] = ()
    _model_columns: Mapping[str, str] = {}
    """The part of the model that belongs to each row: a saved name for each stored column."""

    def __init__(
        self,
        run: Run,
        table: Table,
        columns: Mapping[str, str],
        order: Sequence[str],
        *,
        keep: Mapping[str, Table] | None = None,
        settings: Mapping[str, object] | None = None,
        summary: str | None = None,
        remarks: Sequence[str] = (),
        model: Mapping[str, Any] | None = None,
        names: Names | None = None,
    ) -> None:
        """Take over `table` and `keep` from the run. `Contents` says what the others mean."""
        hidden = self._hidden
        if names is not None:
            twins = Twins.of(names, columns)
            table, columns, hidden = twins.add_to(run, table), twins.columns, [*hidden, *twins.ids]
        self._contents = Contents(
            run.engine,
            run.trace,
            run.hand_over(table, *(keep or {}).values(), needs=names.lease if names else None),
            table,
            dict(columns),
            tuple(order),
            keep or {},
            self._noun,
            hidden,
            summary or plural(table.rows or 0, self._noun),
            remarks,
            model,
            names,
        )
        self.settings = {
            name: value for name, value in (settings or {}).items() if value is not None
        }
        """The arguments that shaped the result."""

    @property
    def relation(self) -> Any:
        """The engine's own handle on the rows, in their one order."""
        return self._contents.relation(self._contents.select())

    @property
    def sql(self) -> str:
        """The commented script that makes these rows, from the source to a final SELECT."""
        return self._contents.script()

    @property
    def steps(self) -> list[Step]:
        """Each step's name, level, SQL, rows and seconds."""
        return steps(self._contents.trace)

    @property
    def notes(self) -> list[str]:
        """What was left out or looked odd, and why a result is empty."""
        return list(self._contents.trace.notes)

    def df(self) -> Any:
        """The rows as a pandas frame."""
        _require_for_frame("pandas")
        relation = self.relation
        return relation.toPandas() if hasattr(type(relation), "toPandas") else relation.df()

    def pl(self) -> Any:
        """The rows as a Polars frame."""
        _require_for_frame("polars", "pyarrow")
        relation = self.relation
        if hasattr(type(relation), "toArrow"):
            return import_module("polars").from_arrow(relation.toArrow())
        return relation.pl()

    @named_in_script
    def filter(self, condition: str) -> Self:
        """The same kind of result, with only the rows that meet a SQL condition."""
        return self._with(refining.filtered(self._contents, condition), "filter", condition)

    @named_in_script
    def sort(self, keys: str) -> Self:
        """The same kind of result in another order, written as in ORDER BY. Ties keep their order."""
        return self._with(refining.ordered(self._contents, keys), "sort", keys)

    @named_in_script
    def head(self, n: int = _PREVIEW_ROWS) -> Self:
        """The same kind of result, with only its first rows."""
        return self._with(refining.first_rows(self._contents, n), "head", n)

    @named_in_script
    def involving(self, item: Any) -> Self:
        """The same kind of result, with only the rows that have this item, or one of these."""
        return self._with(refining.involving(self._contents, item), "involving", shown(item))

    def write(
        self,
        path: str | PathLike[str] | None = None,
        *,
        table: str | None = None,
        replace: bool = False,
    ) -> None:
        """Save the rows, all or nothing: as Parquet, CSV, JSON or Excel by ending, or as a table."""
        contents = self._contents
        contents.require_rows()
        contents.engine.enter()
        select = partial(contents.select, table=self._rows_to_save())
        output = writing.Output(
            contents.engine,
            contents.trace,
            contents.columns,
            contents.engine.columns(select({**contents.columns, **self._model_columns})),
            contents.model,
            self._model_columns,
        )
        output.write(select, path, table, replace=replace)

    def plot(
        self,
        kind: str | None = None,
        path: str | PathLike[str] | None = None,
        *,
        top: int | None = None,
        where: str | None = None,
        measure: str | None = None,
        attribute: str | None = None,
    ) -> "Figure":
        """A matplotlib figure, also saved if `path` (.png, .svg or .pdf) is given.

        `kind` is "scatter", "matrix" or "network" for rules; "frequent" or "levels" for itemsets;
        "values", "sizes" or "similarity" for clusters; "values", "sizes" or "fits" for segments;
        "survivors" or "lengths" for a profile; "findings" for affinities.
        `top` is how many to draw, of the rows that meet the SQL condition `where`. `measure`
        ranks and colours rules. `attribute` is the column whose similarities are drawn.
        """
        from sqlmine.report.needs import require_matplotlib

        self._contents.require_rows()
        require_matplotlib()
        from sqlmine.report.pictures import plot

        options = {"top": top, "where": where, "measure": measure, "attribute": attribute}
        return plot(self, kind, path, options)

    def report(
        self, path: str | PathLike[str], *, title: str | None = None, rows: int = REPORT_ROWS
    ) -> None:
        """Save one offline web page: the findings, a table of up to `rows`, pictures and the SQL."""
        from sqlmine.report.page import report

        self._contents.require_rows()
        report(self, path, title, rows)

    def to_text(self, rows: int | None = _PREVIEW_ROWS) -> str:
        """A summary line and a table of the first rows; of all rows with `rows=None`."""
        headers, first = self._preview(rows)
        rest = len(self) - len(first)
        heading = tables.wrapped(
            display.fit_for_stdout(self._contents.heading), tables.terminal_width()
        )
        lines = [*heading, "", tables.text_table(headers, first)]
        return "\n".join([*lines, f"... and {rest:,} more"] if rest else lines)

    def close(self) -> None:
        """Free the temporary tables. Results made from this one stay usable."""
        self._contents.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def __len__(self) -> int:
        self._contents.require_rows()
        return self._contents.table.rows or 0

    def __repr__(self) -> str:
        if not self._contents.lease.is_open:
            return f"<{type(self).__name__}, closed>"
        if not self._contents.engine.executes:
            return f"<{type(self).__name__}, a dry run: see .sql>"
        return self.to_text()

    def _repr_html_(self) -> str | None:
        if not self._contents.lease.is_open or not self._contents.engine.executes:
            return None
        return tables.html_table(*self._preview(_PREVIEW_ROWS), caption=self._contents.heading)

    def _rows_to_save(self) -> Relation:
        """They have the `_model_columns` too."""
        return self._contents.table

    def _preview(self, rows: int | None) -> tuple[list[str], display.Rows]:
        contents = self._contents
        sort_keys = re.findall(r"\w+", (contents.sorted_by or "").lower())
        hidden = {*self._hidden, *contents.hidden}
        names = [name for name in contents.columns if name not in hidden or name in sort_keys]
        are_shares = [name in SHARES and name in contents.own_columns for name in names]
        select = contents.select({name: contents.columns[name] for name in names}, limit=rows)
        return names, [
            [
                display.Percent(value) if is_share and value is not None else value
                for value, is_share in zip(row, are_shares, strict=True)
            ]
            for row in contents.fetch(select)
        ]

    def _with(self, contents: Contents, setting: str, value: object) -> Self:
        earlier = self.settings.get(setting)
        refined = copy(self)
        vars(refined).update(
            _contents=contents,
            settings=self.settings | {setting: value if earlier is None else f"{earlier}; {value}"},
        )
        return refined


def _require_for_frame(*libraries: str) -> None:
    if lacking := " ".join(name for name in libraries if find_spec(name) is None):
        raise Error(f"A library for this frame is missing; install it with: pip install {lacking}.")
