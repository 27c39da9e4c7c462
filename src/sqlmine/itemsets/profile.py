"""`profile`, and the description of baskets that it returns."""

from dataclasses import replace
from typing import Any, NamedTuple

from sqlmine.arguments import refuse_collisions
from sqlmine.baskets.baskets import Baskets, read_entries, read_names, require_baskets
from sqlmine.baskets.encoding import encode
from sqlmine.baskets.entries import Entries
from sqlmine.baskets.guess import EVERY_ITEM
from sqlmine.baskets.mass import BY_COUNT
from sqlmine.engine import Phase, Run, Table, engine_for
from sqlmine.errors import plural
from sqlmine.itemsets.suggestion import Suggestion, suggest
from sqlmine.results import display, tables
from sqlmine.results.result import Result, named_in_script
from sqlmine.text import printable
from sqlmine.wording import option

DESCRIBE = Phase("Describe", "Count the items and lengths of the baskets, and find the giants.")

_COLUMNS = ("min_support", "min_count", "items", "mean_length")
_ONE_IN = [step * 10**power for power in range(9) for step in (2, 5, 10)]
"""The supports 0.5, 0.2, 0.1, 0.05 and so on."""
_GIANT_FACTOR, _LONGEST_ORDINARY = 5, 20
_SHOWN = 5
_ROWS_SHOWN = 30


class Totals(NamedTuple):
    commonest: list[tuple[str, int]]
    baskets: int
    items: int
    segments: int
    largest_segment: int
    mean_length: float
    median_length: int
    usual_length: int
    """Nine baskets in ten are no longer."""
    longest: int

    @property
    def giant_length(self) -> int:
        return max(_LONGEST_ORDINARY, _GIANT_FACTOR * self.usual_length)


@named_in_script
def profile(baskets: Baskets) -> "Profile":
    """Describe the baskets, count the items that survive at each support, and suggest one."""
    with Run(engine_for(require_baskets("baskets", baskets).source.con)) as run:
        entries = read_entries(run, baskets, keyed=True)
        refuse_collisions(entries.by.values(), _COLUMNS)
        if not entries.mass.is_count:
            run.note("A profile counts every basket once, whatever its weight.")
        coded, codebook = encode(run, replace(entries, mass=BY_COUNT), EVERY_ITEM)
        segments, dictionary = codebook.segments, codebook.dictionary
        run.begin(DESCRIBE)
        items = run.step("itemsets/item_counts", baskets=coded)
        lengths = run.step("itemsets/profile/lengths", baskets=coded, segments=segments)
        (figures,) = run.fetch(
            "itemsets/profile/totals", lengths=lengths, dictionary=dictionary, segments=segments
        )
        names = read_names(run, baskets, entries)
        run.begin(DESCRIBE)
        commonest = run.peek(
            "itemsets/profile/commonest",
            items=items,
            dictionary=dictionary,
            names=names,
            top=_SHOWN,
        )
        totals = Totals(commonest, *figures)
        giants = run.step(
            "itemsets/profile/giants",
            entries=entries,
            giant_length=totals.giant_length,
            exist=totals.longest > totals.giant_length,
        )
        survivors = run.step(
            "itemsets/profile/survivors",
            items=items,
            segments=segments,
            by=entries.by,
            denominators=_ONE_IN,
        )
        suggestion = None
        if totals.items:
            suggestion = suggest(
                run, coded, codebook, items, entries.ancestors, totals.largest_segment
            )
        else:
            run.note(
                f"The source has no baskets with items; check the columns and {option('where')}."
            )
        return Profile(run, survivors, lengths, giants, entries, totals, suggestion)


class Profile(Result):
    """For each round `min_support`: `min_count`, the `items` left, and baskets' `mean_length`."""

    def __init__(
        self,
        run: Run,
        survivors: Table,
        lengths: Table,
        giants: Table,
        entries: Entries,
        totals: Totals,
        suggestion: Suggestion | None,
    ) -> None:
        columns = {name: alias for alias, name in entries.by.items()}
        columns |= {name: name for name in _COLUMNS}
        order = [*entries.by, "min_support desc"]
        segments = f" in {plural(totals.segments, 'segment')}" if entries.by else ""
        super().__init__(
            run,
            survivors,
            columns,
            order,
            keep={"lengths": lengths, "giants": giants},
            summary=f"{plural(totals.baskets, 'basket')} of {plural(totals.items, 'item')}{segments}",
            remarks=_remarks(totals, giants.rows or 0, suggestion, segmented=bool(entries.by)),
        )
        self._lengths, self._giants, self._entries = lengths, giants, entries
        self._figures = totals, suggestion
        self.baskets = totals.baskets
        self.items = totals.items
        self.segments = totals.segments
        self.mean_length = totals.mean_length
        self.median_length = totals.median_length
        self.longest = totals.longest
        self.min_support = suggestion.min_support if suggestion else None
        """A first threshold to try; None, with a note, where there is none."""

    @property
    def lengths(self) -> Any:
        """A relation of `length` and the `baskets` that have it."""
        columns = {"length": "length", "baskets": "baskets"}
        return self._contents.relation(
            self._contents.select(columns, table=self._lengths, order=["length"])
        )

    @property
    def giants(self) -> Any:
        """A relation of the giant baskets, longest first: their keys and `length`."""
        return self._contents.relation(self._giant_listing())

    def to_text(self, rows: int | None = _ROWS_SHOWN) -> str:
        """The figures, the first rows, the longest giant baskets and the suggestion."""
        parts = [super().to_text(rows), *self._contents.remarks]
        if self._giants:
            longest = self._contents.fetch(self._giant_listing(_SHOWN))
            parts.insert(3, tables.text_table(list(self._giant_columns()), longest))
        return display.fit_for_stdout("\n\n".join(parts))

    def _repr_html_(self) -> str | None:
        return None  # the printed form says more than its table

    def _giant_columns(self) -> dict[str, str]:
        columns = self._entries.identifying_columns()
        name = "length"
        while name in map(str.casefold, columns):
            name = f"basket_{name}"
        return columns | {name: "length"}

    def _giant_listing(self, limit: int | None = None) -> str:
        order = ["length desc", *self._entries.identifying_columns().values()]
        return self._contents.select(
            self._giant_columns(), table=self._giants, order=order, limit=limit
        )


def figures_of(profile: Profile) -> tuple[Totals, Suggestion | None]:
    """The way in for reports."""
    return profile._figures  # noqa: SLF001


def _remarks(
    totals: Totals, giants: int, found: Suggestion | None, *, segmented: bool
) -> list[str]:
    remarks = [
        f"Items in a basket: mean {totals.mean_length:.1f}, median {totals.median_length:,}, "
        f"90th percentile {totals.usual_length:,}, longest {totals.longest:,}.",
        f"{plural(giants, 'giant basket')} of over {totals.giant_length:,} items. "
        "At a low support, giants make the itemsets explode."
        if giants
        else "No giant baskets.",
    ]
    if shares := [f'"{item}" {count / totals.baskets:.1%}' for item, count in totals.commonest]:
        remarks.append(printable(f"Commonest items: {', '.join(shares)}."))
    if found:
        scope = " in the largest segment" if segmented else ""
        remarks.append(
            f"Suggested min_support: {f'{found.min_support:.15f}'.rstrip('0').rstrip('.')} "
            f"({plural(found.min_count, 'basket')}), which gives "
            f"{plural(found.itemsets, 'itemset')} of two or more items{scope}."
        )
    return remarks
