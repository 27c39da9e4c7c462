"""One level of the search: the frequent itemsets of one length."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlmine.baskets.mass import Mass
from sqlmine.engine import Phase, Table

JOIN = Phase("Join", "Make candidates from frequent itemsets that differ only in their last item.")
COUNT = Phase("Count", "Count the baskets of each candidate, and keep the frequent ones.")


class LevelSummary(NamedTuple):
    """A row of `Itemsets.levels`. The counts are None in a dry run."""

    length: int
    joined: int | None
    pruned: int | None
    counted: int | None
    frequent: int | None
    counting: str

    @classmethod
    def of(
        cls,
        length: int,
        joined: int | None,
        counted: int | None,
        frequent: int | None,
        counting: str,
    ) -> "LevelSummary":
        pruned = None if joined is None or counted is None else joined - counted
        return cls(length, joined, pruned, counted, frequent, counting)


@dataclass(frozen=True)
class Candidates:
    table: Table
    joined: int | None
    """How many there were before the prune."""


@dataclass(frozen=True)
class Level:
    frequent: Table
    seeds: Table
    """The frequent itemsets that grow further: all of them, unless the search is narrowed."""
    thresholds: Table
    """What the next level must reach."""
    mass: Mass
    summary: LevelSummary
    below: "Level | None" = None
    dead_end: LevelSummary | None = None
    """The next level, if the prune left nothing of it to count."""

    @property
    def length(self) -> int:
        return self.summary.length

    def from_first(self) -> list["Level"]:
        """Level 1, level 2, and so on up to this one."""
        return [*self.below.from_first(), self] if self.below else [self]

    def tables(self) -> dict[int, Table]:
        """The frequent itemsets of each length up to this one."""
        return {level.length: level.frequent for level in self.from_first()}

    def summaries(self) -> list[LevelSummary]:
        summaries = [*(level.summary for level in self.from_first()), self.dead_end]
        return [summary for summary in summaries if summary and summary.joined != 0]
