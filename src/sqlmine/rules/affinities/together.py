"""Sets that are together: Apriori's levels, where only what beats expectation grows further."""

from dataclasses import dataclass, replace

from sqlmine.baskets.codes import CodedBaskets
from sqlmine.engine import Relation, Run, Table
from sqlmine.itemsets.apriori import level_by_level
from sqlmine.itemsets.constraints import Constraints
from sqlmine.itemsets.level import Level
from sqlmine.itemsets.search import Search
from sqlmine.rules.affinities.judge import TEST, Judge
from sqlmine.rules.affinities.model import SizeModel


@dataclass(frozen=True)
class Together:
    run: Run
    model: SizeModel
    judge: Judge
    relatives: Table | None
    """Pairs of an item and its own category."""
    anchors: Table | None
    """In each segment, an item that every set has. The levels then hold the other items."""

    @classmethod
    def of(cls, run: Run, model: SizeModel, judge: Judge, ancestors: Relation | None) -> "Together":
        relatives = anchors = None
        if ancestors is not None:
            relatives = run.step(
                "rules/affinities/relatives",
                ancestors=ancestors,
                dictionary=model.codebook.dictionary,
            )
        if judge.constraints.include:
            anchors = run.step("rules/affinities/anchors", wanted=judge.wanted)
        return cls(run, model, judge, relatives, anchors)

    def findings(self, thresholds: Table, longest: int) -> Table:
        """All that reach the `thresholds`, and perhaps some that do not."""
        tested: list[Table] = []

        def narrow(level: Level) -> Level:
            length = level.length + self._anchors_a_set
            if length == 1:
                return level
            tested.append(self._tested(level, length, tested, longest))
            return level if length == longest else self._with_seeds(level, tested[-1])

        search = self._search(thresholds, longest)
        last = level_by_level(search.narrowed(narrow))
        self.run.drop(search.baskets.table)
        if not tested:  # the search ended before the pairs, so there are none
            return self.run.step("rules/affinities/no_findings", itemsets=last.frequent)
        found = self.judge.passing(tested[0], 2)
        for length, sets in enumerate(tested[1:], 3):
            longer = self.judge.passing(sets, length)
            found = self.run.step(
                "rules/affinities/with_longer", level=length, shorter=found, longer=longer
            )
        return found

    @property
    def _anchors_a_set(self) -> int:
        return int(self.anchors is not None)

    def _search(self, thresholds: Table, longest: int) -> Search:
        """Its baskets already meet the constraints."""
        return Search(
            self.run,
            replace(self.judge.request.counting, max_length=longest - self._anchors_a_set),
            self._searched(thresholds),
            self.model.codebook,
            thresholds,
            Constraints.of(None, None, self.model.codebook.item_type),
            named_codes=None,
            ancestors=None,
            item_counts=self.model.items if self.anchors is None else None,
        )

    def _tested(self, level: Level, length: int, shorter: list[Table], longest: int) -> Table:
        self.run.begin(TEST, length)
        sets = self._with_anchor(level.frequent)
        if length == 2:
            return self.judge.tested(
                self.model.expected_pairs(sets, ("id", "count"), self.relatives), 2
            )
        promising = self.run.step(
            "rules/affinities/promising",
            level=length,
            sets=sets,
            shorter=shorter[-1],
            thresholds=level.thresholds,
            is_last=length == longest,
        )
        return self.judge.tested(self.model.expected_longer(promising, length), length)

    def _with_seeds(self, level: Level, tested: Table) -> Level:
        seeds = self.run.step(
            "rules/affinities/seeds",
            level=level.length,
            frequent=level.frequent,
            tested=tested,
            thresholds=level.thresholds,
        )
        return replace(level, seeds=seeds)

    def _searched(self, thresholds: Table) -> CodedBaskets:
        table = self.run.step(
            "rules/affinities/searched_baskets",
            baskets=self.model.baskets,
            thresholds=thresholds,
            anchors=self.anchors,
            excluded=self.judge.wanted if self.judge.constraints.exclude else None,
        )
        return replace(self.model.baskets, table=table)

    def _with_anchor(self, itemsets: Table) -> Relation:
        if self.anchors is None:
            return itemsets
        return self.run.subquery(
            "rules/affinities/with_anchor", itemsets=itemsets, anchors=self.anchors
        )
