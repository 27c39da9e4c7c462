"""The findings that `affinities` returns, and how each reads as a sentence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlmine.baskets.naming import Names
from sqlmine.engine import Run, Table
from sqlmine.errors import plural
from sqlmine.results import display, tables
from sqlmine.results.result import Result, contents_of

COLUMNS = ("items", "count", "expected", "ratio", "lift", "adjusted_p")


@dataclass(frozen=True)
class Finding:
    """A row as people read it."""

    segment: Sequence[object]
    items: Sequence[object]
    count: int
    expected: float
    opportunity: float | None = None
    customers: int | None = None

    @property
    def is_apart(self) -> bool:
        return self.count < self.expected

    @property
    def factor(self) -> str:
        """Such as "19 times", or "5%"."""
        ratio = self.count / self.expected
        return f"{rounded(100 * ratio)}%" if self.is_apart else f"{rounded(ratio)} times"

    @property
    def comparison(self) -> str:
        expected = f"{rounded(self.expected)} expected{' from its parts' * (len(self.items) > 2)}"
        if not self.count:
            return f"never together, against {expected}"
        people = "" if self.customers is None else f" of {plural(self.customers, 'customer')}"
        return f"{plural(self.count, 'basket')}{people}, {self.factor}{' of' * self.is_apart} the {expected}"

    def sentence(self, by: Sequence[str]) -> str:
        values = zip(by, map(display.cell, self.segment), strict=True)
        place = ", ".join(f"{display.cell(name)}={value}" for name, value in values)
        items = (" / " if self.is_apart else " + ").join(map(display.cell, self.items))
        money = "" if self.opportunity is None else f"; opportunity {rounded(self.opportunity)}"
        return f"{f'[{place}] ' * bool(by)}{items}: {self.comparison}{money}"


class Affinities(Result):
    """Sets beyond expectation: `items`, `count`, `expected`, `ratio`, `lift`, `adjusted_p`."""

    _noun = "finding"

    def __init__(
        self,
        run: Run,
        table: Table,
        by: Mapping[str, str],
        extra: Sequence[str],
        settings: Mapping[str, object],
        names: Names | None,
    ) -> None:
        columns = {name: alias for alias, name in by.items()}
        columns |= {name: name for name in (*COLUMNS, *extra)}
        rows = table.rows or 0
        summary = (
            f"{plural(rows, 'pair')} together less than expected"
            if settings["apart"]
            else f"{plural(rows, 'set')} together more than expected"
        )
        super().__init__(
            run, table, columns, [*by, "place"], settings=settings, summary=summary, names=names
        )

    def to_text(self, rows: int | None = 20) -> str:
        """A summary line and a sentence for each of the first rows; for all with `rows=None`."""
        contents = self._contents
        first = first_findings(self, rows)
        lines = [contents.heading, *[""] * bool(first)]
        lines += [each.sentence(contents.by) for each in first]
        if rest := len(self) - len(first):
            lines.append(f"... and {rest:,} more")
        width = tables.terminal_width()
        return "\n".join(
            part for line in lines for part in tables.wrapped(display.fit_for_stdout(line), width)
        )


def first_findings(result: Affinities, limit: int | None) -> list[Finding]:
    contents = contents_of(result)
    names = [
        name
        for name in ("items", "count", "expected", "opportunity", "customers")
        if name in contents.own_columns
    ]
    select = contents.select(
        {name: contents.columns[name] for name in (*contents.by, *map(contents.shown, names))},
        limit=limit,
    )
    by = len(contents.by)
    return [
        Finding(row[:by], **dict(zip(names, row[by:], strict=True)))
        for row in contents.fetch(select)
    ]


def rounded(number: float) -> str:
    """To two digits, or to the nearest whole number from 10 on."""
    return f"{number:,.0f}" if abs(number) >= 9.95 else f"{number:.2g}"
