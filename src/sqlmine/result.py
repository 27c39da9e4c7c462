"""What every result can do."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from sqlmine import display, outputs, writing
from sqlmine.engine import Engine, Run, Step, Table
from sqlmine.errors import Error, plural

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PREVIEW_ROWS = 10


class Result:
    """Rows stored in the engine, with the SQL that made them."""

    _noun = "row"
    _hidden: Sequence[str] = ()
    """Columns that a printed table leaves out."""
    _looks_like_a_source = False

    def __init__(
        self,
        run: Run,
        table: Table,
        columns: Mapping[str, str],
        order: Sequence[str],
        *,
        keep: Sequence[Table] = (),
        settings: Mapping[str, object] | None = None,
    ) -> None:
        """Take over `table` and `keep` from the run.

        `columns` maps each public name to its stored column, quoted if need be;
        `order` lists stored columns, each with `asc` or `desc`.
        """
        self._engine: Engine = run.engine
        self._sql = run.sql
        self._trace = run.trace
        self._table = table
        self._columns = dict(columns)
        self._order = tuple(order)
        self._lease = run.hand_over(table, *keep)
        self.settings = {
            name: value for name, value in (settings or {}).items() if value is not None
        }
        """The arguments that shaped the result."""

    @property
    def relation(self) -> Any:
        """The engine's own handle on the rows, in their one order."""
        return self._relation(self._select(self._columns))

    @property
    def sql(self) -> str:
        """The commented script that makes these rows, from the source to a final SELECT."""
        return self._trace.script(
            self._engine, lambda checks: self._select(self._columns, checks=checks)
        )

    @property
    def steps(self) -> list[Step]:
        """Each step's name, level, SQL, rows and seconds."""
        return list(self._trace.steps)

    @property
    def notes(self) -> list[str]:
        """What was left out or looked odd, and why a result is empty."""
        return list(self._trace.notes)

    def write(
        self,
        path: str | PathLike[str] | None = None,
        *,
        table: str | None = None,
        replace: bool = False,
    ) -> None:
        """Save the rows, all or nothing: as Parquet, CSV or JSON by file ending, or as a table."""
        self._require_rows()
        self._engine.enter()
        types = self._engine.columns(self._select(self._columns))
        output = writing.Output(
            self._engine,
            self._trace,
            self._columns,
            types,
            self._model(),
            self._model_columns(),
            self._looks_like_a_source,
        )
        output.write(self._select, path, table, replace=replace)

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
        "values", "sizes" or "similarity" for clusters; "survivors" or "lengths" for a profile.
        `top` is how many to draw, of the rows that meet the SQL condition `where`. `measure`
        ranks and colours rules. `attribute` is the column whose similarities are drawn.
        """
        from sqlmine.report.needs import require_matplotlib

        self._require_rows()
        require_matplotlib()
        from sqlmine.report.pictures import plot

        options = {"top": top, "where": where, "measure": measure, "attribute": attribute}
        return plot(self, kind, path, options)

    def report(
        self, path: str | PathLike[str], *, title: str | None = None, rows: int = 10_000
    ) -> None:
        """Save one offline web page: the settings, the pictures, the first `rows`, and the steps."""
        from sqlmine.report.page import report

        self._require_rows()
        report(self, path, title, rows)

    def to_text(self, rows: int | None = _PREVIEW_ROWS) -> str:
        """A summary line and a table of the first rows; of all rows with `rows=None`."""
        headers, first = self._preview(rows)
        rest = len(self) - len(first)
        lines = [self._summary(), "", display.text_table(headers, first)]
        return "\n".join([*lines, f"... and {rest:,} more"] if rest else lines)

    def close(self) -> None:
        """Free the temporary tables. Results made from this one stay usable."""
        self._lease.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def __len__(self) -> int:
        self._require_rows()
        return self._table.rows or 0

    def __repr__(self) -> str:
        if not self._lease.is_open:
            return f"<{type(self).__name__}, closed>"
        if not self._engine.executes:
            return f"<{type(self).__name__}, a dry run: see .sql>"
        return self.to_text()

    def _repr_html_(self) -> str | None:
        if not self._lease.is_open or not self._engine.executes:
            return None
        return display.html_table(*self._preview(_PREVIEW_ROWS), caption=self._summary())

    def _safe_output(self, path: str | PathLike[str]) -> Path:
        return outputs.safe_document(self._trace, path)

    def _summary(self) -> str:
        return plural(len(self), self._noun)

    def _remarks(self) -> list[str]:
        """Sentences that a report puts under the summary."""
        return []

    def _model(self) -> dict[str, Any] | None:
        """What `load` needs beside the rows, for a result that can be loaded."""
        return None

    def _model_columns(self) -> dict[str, str]:
        """The part of the model that belongs to each row: a saved name for each stored column."""
        return {}

    def _relation(self, select: str) -> Any:
        """A relation on this result's tables, which last while it does."""
        self._require_open()
        self._engine.enter()
        return self._engine.relation(select, self._lease)

    def _continue(self) -> Run:
        """A run whose script starts with this result's."""
        self._require_open()
        return Run(self._engine, self._trace)

    def _preview(self, rows: int | None) -> tuple[list[str], display.Rows]:
        self._require_rows()
        self._engine.enter()
        shown = {name: sql for name, sql in self._columns.items() if name not in self._hidden}
        return list(shown), self._engine.fetch(self._select(shown, rows)) or []

    def _select(
        self, columns: Mapping[str, str], limit: int | None = None, checks: Sequence[str] = ()
    ) -> str:
        return self._sql.statement(
            "results/select",
            table=self._table,
            columns=columns,
            order=self._order,
            limit=limit,
            checks=checks,
        )

    def _require_open(self) -> None:
        if not self._lease.is_open:
            raise Error("This result is closed; mine it again, or use it before close().")

    def _require_rows(self) -> None:
        self._require_open()
        if not self._engine.executes:
            raise Error("A dry run has no rows; read its .sql, or run it without dry_run.")
