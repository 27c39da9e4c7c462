"""One level of the search: the frequent itemsets of one length."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlmine.engine import Table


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
class Level:
    length: int
    frequent: Table
    seeds: Table
    """The frequent itemsets that grow further."""
    thresholds: Table
    """What the next level must reach."""
    summary: LevelSummary
