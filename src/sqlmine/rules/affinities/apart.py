"""Pairs that are apart. They may never meet, so the search starts from what is expected."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from sqlmine.baskets.codes import trim
from sqlmine.baskets.matching import count_itemsets
from sqlmine.engine import Phase, Relation, Run, Table
from sqlmine.errors import LimitError
from sqlmine.rules.affinities.judge import TEST, Judge
from sqlmine.rules.affinities.model import SizeModel
from sqlmine.wording import limit_setting

EXPECT = Phase("Expect", "Find the pairs that should meet often, and count how often they do.")


@dataclass(frozen=True)
class Apart:
    run: Run
    model: SizeModel
    judge: Judge
    reaches: Table
    is_table: bool

    @classmethod
    def of(cls, run: Run, model: SizeModel, judge: Judge, columns: Collection[str]) -> "Apart":
        """`columns` are those of a table, whose items are `column=value`."""
        reaches = run.step(
            "rules/affinities/reaches",
            model=model,
            dictionary=model.codebook.dictionary,
            columns=sorted(columns, key=len, reverse=True),
        )
        return cls(run, model, judge, reaches, bool(columns))

    def findings(self, thresholds: Table, longest: int) -> Table:
        """All that reach the `thresholds`, and perhaps some that do not."""
        run = self.run
        run.begin(EXPECT)
        floors: dict[str, Any] = {
            "thresholds": thresholds,
            "min_count": self.judge.request.min_count,
        }
        candidates = run.subquery(
            "rules/affinities/within_reach", reaches=self.reaches, is_table=self.is_table, **floors
        )
        self._check_limit(candidates)
        pairs = run.step(
            "rules/affinities/should_meet", pairs=self.model.expected_pairs(candidates), **floors
        )
        baskets = trim(
            run, self.model.baskets, run.subquery("rules/affinities/last_codes", sets=pairs)
        )
        counts = count_itemsets(run, pairs, baskets)
        run.drop(baskets.table)
        run.begin(TEST)
        met = run.subquery("rules/affinities/met", pairs=pairs, counts=counts)
        return self.judge.passing(self.judge.tested(met, longest), longest)

    def _check_limit(self, candidates: Relation) -> None:
        request = self.judge.request.counting
        ((count,),) = self.run.peek("rules/affinities/count_of", rows=candidates)
        if count > request.limits.candidates:
            raise LimitError(
                f"There are {count:,} pairs to test, past the limit of "
                f"{request.limits.candidates:,} candidates; {', '.join(request.ways_out)}, "
                f"or pass {limit_setting('candidates')}."
            )
