"""Numbers and dates as a few ranges that hold about equal shares of the rows."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from fractions import Fraction
from itertools import groupby, pairwise
from typing import Any

from sqlmine.arguments import column_name, whole_number
from sqlmine.engine import Relation, Run, Table
from sqlmine.engine.render import Renderer
from sqlmine.errors import Error, quoted_list
from sqlmine.sources.dates import LAYOUTS
from sqlmine.sources.opened import Opened
from sqlmine.sources.survey import FEW_VALUES, Facts, count_values, survey
from sqlmine.wording import option

BinCounts = int | Mapping[str, int]
"""How many bins for every continuous column, or for columns by name; 0 leaves values as they are."""

DEFAULT_BINS = 4

_MANY_NUMBERS = 50
_TYPES = {"whole": "double", "number": "double", "date": "date", "timestamp": "timestamp"}
_READERS: dict[str, Any] = {
    "double": float,
    "date": date.fromisoformat,
    "timestamp": datetime.fromisoformat,
}


@dataclass(frozen=True)
class Bins:
    """Each edge starts a bin. The first bin has no lower end, and the last no upper end."""

    type: str
    edges: tuple[str, ...]
    in_utc: bool = True
    """False for bins saved in format 1, which were cut in the session's time zone."""
    layout: str | None = None
    """How the column wrote its dates, if not as 2026-01-31."""

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> "Bins":
        """Raises KeyError, TypeError or ValueError for anything that `to_json` cannot have made."""
        edges = tuple(map(str, saved["edges"]))
        bins = cls(saved["type"], edges, bool(saved.get("in_utc")), saved.get("layout"))
        if not [_READERS[bins.type](edge) for edge in edges] or bins.layout not in (None, *LAYOUTS):
            raise ValueError("no edges, or an unknown layout")
        return bins

    def to_json(self) -> dict[str, Any]:
        layout = {"layout": self.layout} if self.layout else {}
        return {"type": self.type, "edges": list(self.edges), "in_utc": self.in_utc, **layout}

    @property
    def labels(self) -> list[str]:
        between = [f"[{low}, {high})" for low, high in pairwise(self.edges)]
        return [f"below {self.edges[0]}", *between, f"from {self.edges[-1]}"]

    def in_words(self, labels: Collection[str]) -> list[str]:
        """Some of the bins, with neighbours joined: "under 28", "38 to under 60", "75 or more"."""
        ranges = zip(self.labels, pairwise([None, *self.edges, None]), strict=True)
        runs = [
            list(run) for is_in, run in groupby(ranges, lambda each: each[0] in labels) if is_in
        ]
        return [_range_in_words(run[0][1][0], run[-1][1][1]) for run in runs]

    def label(self, sql: Renderer, column: str) -> str:
        """An expression for the label of `column`, which is an alias or a quoted name."""
        return sql.fragment("sources/bins_label", column=column, bins=self)

    def conditions(self, sql: Renderer, column: str, column_type: str) -> dict[str, str]:
        """For each label, the condition on `column` that picks its rows."""
        ranges = pairwise([None, *self.edges, None])
        return {
            label: sql.fragment(
                "sources/bins_range",
                column=column,
                column_type=column_type,
                type=self.type,
                layout=self.layout,
                low=low,
                high=high,
            )
            for label, (low, high) in zip(self.labels, ranges, strict=True)
        }


def _range_in_words(low: str | None, high: str | None) -> str:
    if high is None:
        return "known" if low is None else f"{low} or more"
    return f"under {high}" if low is None else f"{low} to under {high}"


def requested_bins(opened: Opened, columns: Mapping[str, str], bins: BinCounts) -> dict[str, int]:
    """The counts that the user gave by name, under their aliases."""
    if not isinstance(bins, Mapping):
        whole_number("bins", bins, least=0)
        counts, named = [bins], {}
    else:
        key = f"A key of {option('bins')}"
        named = {
            opened.column(name): whole_number("bins", count, least=0)
            for listed, count in bins.items()
            for name in opened.listed([column_name(key, listed)])
        }
        counts = list(named.values())
    if 1 in counts:
        raise Error(f"{option('bins')} must be at least 2, or 0 to leave values as they are.")
    aliases = {opened.column(name): alias for alias, name in columns.items()}
    if unused := [name for name in named if name not in aliases]:
        raise Error(
            f'{option("bins")} names "{unused[0]}", which is not among the columns; add it to them.'
        )
    return {aliases[name]: count for name, count in named.items()}


def find_bins(
    run: Run,
    opened: Opened,
    rows: Relation,
    columns: Mapping[str, str],
    bins: BinCounts,
    facts: Mapping[str, Facts] | None = None,
    *,
    carried: Sequence[str] = (),
) -> dict[str, Bins]:
    """Bins for the continuous ones among `columns` (alias to the user's name), by alias.

    `rows` has those aliases as columns, and the `carried` ones: a `weight`, if any.
    """
    requested = requested_bins(opened, columns, bins)
    if facts is None:
        types = {alias: opened.type_of(name) for alias, name in columns.items()}
        counts = count_values(run, rows, types)
        facts = survey(run, counts, types, columns, from_text=opened.is_untyped)
    usual = DEFAULT_BINS if isinstance(bins, Mapping) else bins
    wanted = {}
    for alias, name in columns.items():
        if count := requested.get(alias, usual * facts[alias].is_continuous):
            if facts[alias].kind is None:
                raise Error(
                    _doubtful_dates(name, facts[alias])
                    or f'"{name}" holds neither numbers nor dates; take it out of {option("bins")}.'
                )
            wanted[alias] = (_TYPES[str(facts[alias].kind)], count, facts[alias].layout)
    found = _quantile_bins(run, rows, wanted, carried) if wanted else {}
    _note_guesses(
        run, {a: name for a, name in columns.items() if a not in requested}, found, facts, usual
    )
    return found


def _doubtful_dates(name: str, column: Facts) -> str | None:
    return column.doubt and (
        f'"{name}" cannot be cut into ranges, since {column.doubt}. Write them as 2026-01-31, '
        "or convert them with strptime in a query."
    )


def note_doubtful_dates(run: Run, columns: Mapping[str, str], facts: Mapping[str, Facts]) -> None:
    for alias, name in columns.items():
        if facts[alias].values > FEW_VALUES and (note := _doubtful_dates(name, facts[alias])):
            run.note(note)


def _note_guesses(
    run: Run,
    columns: Mapping[str, str],
    found: Mapping[str, Bins],
    facts: Mapping[str, Facts],
    usual: int,
) -> None:
    """Say what became of the columns that the user gave no number of bins for."""
    if guessed := [name for alias, name in columns.items() if alias in found]:
        run.note(
            f"Cut into ranges by quantile: {quoted_list(guessed, 12)}. "
            f"See {option('bins', ...)} to change that."
        )
    if usual:
        note_doubtful_dates(run, columns, facts)
    codes = [name for alias, name in columns.items() if facts[alias].could_be_amounts]
    if codes and usual:
        run.note(
            f"Taken for codes, as the numbers count up from 0 or 1: {quoted_list(codes, 12)}. "
            f"To cut such a column into ranges, pass {option('bins', {codes[0]: usual})}."
        )


def note_unbinned(run: Run, edges: Mapping[str, Bins | None], dictionary: Table) -> None:
    """Such items are each too rare to be found, which would otherwise go unexplained."""
    if not edges or any(edges.values()):
        return
    if found := run.peek(
        "sources/numeric_columns", names=edges, dictionary=dictionary, many=_MANY_NUMBERS
    ):
        run.note(
            f"Each number in {quoted_list(name for (name,) in found)} is an item of its own; "
            f"to cut continuous columns into ranges, pass {option('bins', DEFAULT_BINS)}."
        )


def note_local_bins(run: Run, edges: Mapping[str, Bins | None]) -> None:
    if local := [
        name
        for name, bins in edges.items()
        if bins and bins.type == "timestamp" and not bins.in_utc
    ]:
        run.note(
            f"The ranges of {quoted_list(local)} were saved without a time zone. Times that have "
            "one are read in the session's, so use the same as then, or mine again."
        )


def _quantile_bins(
    run: Run,
    rows: Relation,
    wanted: Mapping[str, tuple[str, int, str | None]],
    carried: Sequence[str],
) -> dict[str, Bins]:
    cuts = run.step("sources/bins_edges", rows=rows, columns=wanted, carried=carried)
    gaps: dict[str, list[tuple[Any, Any]]] = {}
    for alias, below, above in run.peek("sources/bins_cuts", cuts=cuts):
        read = float if wanted[alias][0] == "double" else datetime.fromisoformat
        gaps.setdefault(alias, []).append((read(below), read(above)))
    found = {
        alias: Bins(held, tuple(_edge(*gap, held) for gap in sorted(gaps[alias])), layout=layout)
        for alias, (held, _, layout) in wanted.items()
        if alias in gaps
    }
    # A script makes sure that the edges still fit, without showing the values on either side.
    run.fetch("sources/bins_fit", cuts=cuts, found=found)
    run.drop(cuts)
    return found


def _edge(below: Any, above: Any, sql_type: str) -> str:
    """A round edge that parts the rows as `above` does, and so tells no more of one row's value."""
    if sql_type == "date":
        return str(above.date())
    rounded = _round_numbers(above) if sql_type == "double" else _round_times(above)
    edge = next((each for each in rounded if below < each <= above), above)
    return str(edge).removesuffix(".0")


def _round_numbers(number: float) -> list[float]:
    """Rounded down, from coarse to fine. The first four digits of the whole part always stay."""
    coarsest = min(0, 4 - len(str(abs(int(number)))))
    scales = (Fraction(10) ** digits for digits in range(coarsest, 17))
    return [float(math.floor(Fraction(repr(number)) * scale) / scale) for scale in scales]


def _round_times(time: datetime) -> list[datetime]:
    units = ("hour", "minute", "second", "microsecond")
    zeros: list[dict[str, Any]] = [dict.fromkeys(units[at:], 0) for at in range(len(units))]
    return [time.replace(**zero) for zero in zeros]
