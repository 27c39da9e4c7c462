"""Segments: what `segment` returns and `Segments.load` reads back."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from types import MappingProxyType
from typing import Any, Self, Unpack

from sqlmine.clusters.assignment import Assignment
from sqlmine.clusters.model import Model
from sqlmine.clusters.segments.labelling import assign_segments
from sqlmine.engine import Phase, Run, Table, engine_for
from sqlmine.engine.render import renderer
from sqlmine.errors import Error, plural, quoted_list
from sqlmine.results import display, saved, tables
from sqlmine.results.result import Result, named_in_script
from sqlmine.sources.source import Reading, Source

NAMING = Phase("Naming", "Give the segments their new names.")

_FORMAT = 1
_PRIOR_COLUMN = "sqlmine_prior"
_COLUMNS = {
    "segment": "segment",
    "count": "frequency",
    **{name: name for name in ("share", "region", "predicate", "precision", "recall")},
}
_LEGEND = (
    "Precision: of the rows that fit the description, those in the segment. "
    "Recall: of the segment's rows, those that fit."
)


class Segments(Result):
    """`segment`, `count`, `share`, `region`, `predicate`, `precision` and `recall`, largest first."""

    _noun = "segment"
    _hidden = ("predicate",)
    _model_columns = MappingProxyType({_PRIOR_COLUMN: "prior", "sqlmine_lifts": "lifts"})

    def __init__(self, run: Run, table: Table, model: Model, kept: Mapping[str, Table]) -> None:
        self._fitted, self._k = model, table.rows or 0
        super().__init__(
            run,
            table,
            _COLUMNS,
            ["cluster"],
            keep=kept,
            settings=model.settings,
            summary=f"{plural(self._k, 'segment')} of {plural(model.rows, 'row')}",
            remarks=[_LEGEND],
            model=model.to_json("segments", _FORMAT) | {"segments": self._k},
        )

    @classmethod
    @named_in_script
    def load(cls, source: object, **reading: Unpack[Reading]) -> Self:
        """Read back the Parquet file or table that `write` made."""
        origin = Source.of(source, **reading)
        with Run(engine_for(origin.con)) as run:
            found = saved.load(run, origin, "segments", _FORMAT, [*_COLUMNS, *cls._model_columns])
            table = run.step("clusters/segments/loaded", table=found.table, saved=found.columns)
            _require_all(table, found.model.get("segments"))
            return cls(run, table, Model.from_json(found.model), {})

    @named_in_script
    def assign(
        self, source: object, *, name: str = "segment", **reading: Unpack[Reading]
    ) -> Assignment:
        """The source's rows, each with its segment and the `probability` that it belongs there."""
        origin = Source.of(source, **reading)
        with self._contents.run() as run:
            _require_all(self._contents.table, self._k)
            return assign_segments(run, origin, self._contents.table, self._fitted, name)

    @named_in_script
    def rename(self, names: Mapping[int | str, str]) -> Self:
        """The same segments with names, as in `{1: "Families"}`. The column `segment` is then text."""
        contents = self._contents
        with contents.run() as run:
            run.begin(NAMING)
            current: dict[int, object] = dict(
                run.peek("clusters/segments/names", segments=contents.table)
            )
            stored = run.sql.fragment("clusters/segments/all_columns", segments=contents.table)
            table = run.step(
                "clusters/segments/renamed",
                segments=contents.table,
                columns=run.columns(stored),
                names=_new_names(current, names),
            )
            lease = run.hand_over(table, needs=contents.lease if contents.kept else None)
        renamed = copy(self)
        vars(renamed).update(
            _contents=replace(contents, trace=run.trace, lease=lease, table=table, calls=[])
        )
        return renamed

    @property
    def columns(self) -> list[str]:
        """The columns that were segmented."""
        return list(self._fitted.columns)

    @property
    def profiles(self) -> Any:
        """`segment`, `attribute`, `value`, and the value's `share` there and `overall`."""
        return self._inspect(
            "inspection/value_shares", clusters=self._contents.table, name="segment"
        )

    @property
    def fits(self) -> Any:
        """`k`, `log_likelihood`, `log_evidence`, `overlap` and `chosen`, for each number of classes."""
        return self._inspect("segments/fit_list", chosen=self._k)

    def to_text(self, rows: int | None = 30) -> str:
        """A summary, a line for each segment, and what its figures mean."""
        legend = tables.wrapped(_LEGEND, tables.terminal_width())
        return "\n".join([super().to_text(rows), "", *legend])

    def _inspect(self, template: str, **context: object) -> Any:
        contents = self._contents
        contents.require_open()
        if not contents.kept:
            raise Error("Loaded segments have only their model; run segment to see the rest.")
        sql = renderer(contents.engine.dialect)
        return contents.relation(sql.statement(f"clusters/{template}", **contents.kept, **context))

    def _preview(self, rows: int | None) -> tuple[list[str], display.Rows]:
        """The region goes last, in words."""
        headers, first = super()._preview(rows)
        at = headers.index("region")
        lines = [[*row[:at], *row[at + 1 :], self._in_words(row[at])] for row in first]
        return [*headers[:at], *headers[at + 1 :], "description"], lines

    def _in_words(self, region: Mapping[str, Sequence[str]]) -> str:
        if not region:
            return "all the rows" if self._k == 1 else "the rest, with no short description"
        return self._fitted.describe(region)


def holds_segments(source: object, con: Any) -> bool:
    """Whether a saved result is one of segments."""
    origin = Source.of(source, con=con)
    with Run(engine_for(origin.con)) as run:
        return _PRIOR_COLUMN in origin.open(run).types


def _require_all(segments: Table, k: object) -> None:
    """A row's segment is the likeliest of them all, so a part of them would label it wrongly."""
    if segments.rows != k:
        raise Error(
            "Some of the segments are missing, so these cannot label rows. "
            "Save and assign with all of them, and filter the labelled rows."
        )


def _new_names(current: Mapping[int, object], wanted: object) -> dict[int, str]:
    if not isinstance(wanted, Mapping) or not all(
        isinstance(n, str) and n for n in wanted.values()
    ):
        raise Error(f'The new names must be text, as in {{1: "Families"}}, not {wanted!r}.')
    names = {number: str(name) for number, name in current.items()}
    if not names:
        raise Error("There are no segments to name.")
    numbers = {str(number): number for number in names} | {name: n for n, name in names.items()}
    for old, new in wanted.items():
        if str(old) not in numbers:
            raise Error(f'There is no segment "{old}", only {quoted_list(current.values(), 30)}.')
        names[numbers[str(old)]] = new
    if len(set(names.values())) < len(names):
        raise Error("Two segments would have the same name; give each its own.")
    return names
