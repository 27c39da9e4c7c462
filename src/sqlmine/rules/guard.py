"""Stopping rules that would pass a limit, before they are made."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import comb
from typing import Any

from sqlmine.engine import Run, Table
from sqlmine.errors import LimitError
from sqlmine.itemsets.mined import Mined
from sqlmine.wording import limit_setting, option

ORDINARY_LENGTH = 16
"""A longer rule takes the room of several, in proportion."""
_FEW_MOVABLE = 8
_WIDTHS = (1, 2, 4)
_MOST_RUNS = 32
_MOST_MOVED = 64


@dataclass(frozen=True)
class RuleGuard:
    run: Run
    mined: Mined
    longest: int
    """The most items in a consequent."""
    context: Mapping[str, Any]

    def check_ahead(self) -> None:
        """Every antecedent that holds a confident one is confident, so a few stand for many."""
        limit = self.mined.request.limits.rules
        at_most = sum(
            itemsets * _room(length, sum(comb(movable, n) for n in self._moved(fixed, movable)))
            for length, fixed, movable, itemsets in self.run.peek("rules/shapes", **self.context)
        )
        if at_most <= limit:
            return
        at_least = sum(
            itemsets
            * _room(length, _leaving_a_run(movable, width, runs, self._moved(fixed, movable)))
            for length, fixed, movable, width, runs, itemsets in self._confident_runs()
        )
        if at_least > limit:
            raise self.too_many("rules")

    def check_growth(self, rules: Table) -> None:
        """Candidates are stored only where their sides have to be counted in the baskets."""
        if isinstance(self.mined.supports, dict):
            return
        for (items,) in self.run.peek(
            "rules/growth", rules=rules, ordinary=ORDINARY_LENGTH, longest=self.longest
        ):
            if items // ORDINARY_LENGTH > self.mined.request.limits.candidates:
                raise self.too_many("candidates")

    def too_many(self, limit: str) -> LimitError:
        return LimitError(
            f"There would be more {limit} than the limit of "
            f"{getattr(self.mined.request.limits, limit):,}, because the itemsets are many or long "
            f"(a rule of over {ORDINARY_LENGTH} items counts as several); raise "
            f"{option('min_confidence')} or the support, set {option('max_consequent')} or "
            f"{option('max_length')}, or pass {limit_setting(limit)}."
        )

    def _confident_runs(self) -> list[tuple[int, ...]]:
        run = self.run
        antecedents = run.step(
            "rules/short_antecedents",
            widths=_WIDTHS,
            most_runs=_MOST_RUNS,
            few=_FEW_MOVABLE,
            **self.context,
        )
        supports = self.mined.counts_of(run, antecedents)
        runs = run.peek(
            "rules/confident_runs", antecedents=antecedents, supports=supports, **self.context
        )
        run.drop(antecedents)
        return runs

    def _moved(self, fixed: int, movable: int) -> range:
        """How many movable items can join the `fixed` ones of a consequent."""
        return range(0 if fixed else 1, min(movable, self.longest - fixed, _MOST_MOVED) + 1)


def _leaving_a_run(movable: int, width: int, runs: int, moved: range) -> int:
    """The ways to move items that leave at least one run whole, by inclusion and exclusion."""
    return sum(
        (1 if whole % 2 else -1) * comb(runs, whole) * comb(movable - whole * width, size)
        for whole in range(1, runs + 1)
        for size in moved
    )


def _room(length: int, rules: int) -> int:
    return rules * max(length, ORDINARY_LENGTH) // ORDINARY_LENGTH
