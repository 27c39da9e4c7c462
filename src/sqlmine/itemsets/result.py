"""The itemsets that `apriori` returns."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from sqlmine.arguments import Number
from sqlmine.baskets.baskets import binned_as, read_names
from sqlmine.baskets.entries import Entries
from sqlmine.engine import Run
from sqlmine.errors import Error
from sqlmine.itemsets.baskets_with import baskets_holding
from sqlmine.itemsets.level import LevelSummary
from sqlmine.itemsets.mined import Mined
from sqlmine.plain import Question, plain_sql
from sqlmine.results import tables
from sqlmine.results.result import Result, named_in_script
from sqlmine.rules.request import RuleRequest
from sqlmine.rules.result import Rules, find_rules


class Itemsets(Result):
    """Frequent itemsets: `items`, `length`, `count`, `support`."""

    _noun = "itemset"

    def __init__(
        self, run: Run, mined: Mined, levels: list[LevelSummary], settings: Mapping[str, object]
    ) -> None:
        entries = mined.entries
        columns = {name: alias for alias, name in entries.by.items()}
        columns |= own_columns(run, entries)
        order = [*entries.by, f"{entries.mass.column} desc", "length", "items"]
        super().__init__(
            run,
            mined.itemsets,
            columns,
            order,
            keep={table.name: table for table in mined.tables()},
            settings=settings,
            names=read_names(run, mined.baskets, entries),
        )
        self._mined = mined
        asked = {**settings, "counting": mined.request.counting, "limits": mined.request.limits}
        self._question = Question(mined.baskets, mined.request.threshold, asked)
        self.levels = levels
        """For each level, the candidates joined, pruned, counted and found frequent."""

    @named_in_script
    def rules(
        self,
        *,
        min_confidence: Number,
        min_lift: Number | None = None,
        max_antecedent: int | None = None,
        min_customers: int | None = None,
        max_consequent: int | None = None,
        antecedent: Any = None,
        consequent: Any = None,
        minimums: Mapping[str, Number] | None = None,
        max_p: Number | None = None,
        correction: str | None = None,
        tests: int | None = None,
        drop_redundant: bool = False,
    ) -> Rules:
        """Every way to split one of these itemsets into a rule that is confident enough.

        `antecedent` and `consequent` are the items allowed on that side; a `Column` stands for all
        of its items. `minimums` sets the least
        value of other measures. `max_p` or `correction` ("holm", "bh" or "none") adds Fisher's
        exact test, corrected for `tests` tests. `drop_redundant` drops a rule when another with
        the same consequent and a part of its antecedent is at least as confident.
        """
        request = RuleRequest.of(
            self._mined.entries.mass,
            min_confidence=min_confidence,
            min_lift=min_lift,
            max_antecedent=max_antecedent,
            has_customers=self._mined.entries.has_customers,
            min_customers=min_customers,
            max_consequent=max_consequent,
            antecedent=antecedent,
            consequent=consequent,
            minimums=minimums,
            max_p=max_p,
            correction=correction,
            tests=tests,
            drop_redundant=drop_redundant,
        )
        with self._contents.run() as run:
            mined = replace(self._mined, refined=self._contents.table)
            return find_rules(
                run, mined, request, self.settings, self._question, self._contents.names
            )

    def plain_sql(self, dialect: str = "duckdb") -> str:
        """One SELECT for these itemsets, as the textbook would write it. It needs `max_length`."""
        return plain_sql(self._contents.engine, self._question.having(self.settings), dialect)

    @named_in_script
    def baskets_with(self, items: Any, *, segment: Mapping[str, Any] | None = None) -> Result:
        """The baskets behind one row: their keys, and all their items."""
        self._contents.require_rows()
        baskets = binned_as(self._mined.baskets, self._mined.entries.edges)
        return baskets_holding(self._contents.engine, baskets, {"items": items}, segment)

    def levels_table(self) -> str:
        """`levels` as a table to print."""
        return tables.text_table(LevelSummary._fields, self.levels)

    @property
    def unmapped(self) -> Any:
        """A relation of the items that the taxonomy lacks."""
        self._contents.require_rows()
        if self._mined.entries.unmapped is None:
            raise Error("Only baskets with a taxonomy have unmapped items; see with_taxonomy.")
        return self._contents.relation(
            self._contents.select(
                {"item": "item"}, table=self._mined.entries.unmapped, order=["item"]
            )
        )


def mined_of(itemsets: Itemsets) -> Mined:
    """The way in for reports."""
    return itemsets._mined  # noqa: SLF001


def own_columns(run: Run, entries: Entries) -> dict[str, str]:
    columns = {name: name for name in ("items", "length", "count", "support")}
    columns |= {
        name: run.sql.fragment("itemsets/weight", units=name) for name in entries.mass.extra
    }
    return columns | {name: name for name in entries.set_figures}
