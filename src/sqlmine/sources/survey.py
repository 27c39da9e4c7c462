"""What each column of a table holds, judged from the counts of its values."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlmine.engine import Relation, Run, Table
from sqlmine.sources.patterns import KINDS
from sqlmine.sources.types import is_integer, is_number, is_text

FEW_VALUES = 12
"""So many values are categories whatever they look like: months, grades, a rating scale."""


@dataclass(frozen=True)
class Facts:
    values: int = 0
    filled: int = 0
    """The rows that are not NULL."""
    words: float = 0
    """The mean number of words in a value."""
    counts_up: bool = False
    """From 0 or 1, with hardly a gap."""
    kind: str | None = None
    """whole, number, date or timestamp; None for anything else."""

    @property
    def is_numbering(self) -> bool:
        """Whole numbers that count up from 0 or 1, with hardly a gap, are codes for something."""
        return self.kind == "whole" and self.counts_up

    @property
    def could_be_amounts(self) -> bool:
        """Taken for codes, although ages and counts look just the same."""
        return self.is_numbering and self.values > FEW_VALUES

    @property
    def is_continuous(self) -> bool:
        return self.kind is not None and self.values > FEW_VALUES and not self.is_numbering


def count_values(run: Run, rows: Relation, types: Mapping[str, str]) -> Table:
    """(position, value, frequency) for the columns in `types`, which maps alias to SQL type."""
    columns = [(alias, sql_type, is_integer(sql_type)) for alias, sql_type in types.items()]
    return run.step("sources/value_counts", rows=rows, columns=columns)


def survey(
    run: Run, counts: Table, types: Mapping[str, str], *, from_text: bool
) -> dict[str, Facts]:
    """Only a text file has its kinds guessed; elsewhere, text is text."""
    found = {at: rest for at, *rest in run.fetch("sources/survey", counts=counts, patterns=KINDS)}
    facts = {}
    for at, (alias, sql_type) in enumerate(types.items(), 1):
        values, filled, words, counts_up, looks = found.get(at, (0, 0, 0, False, None))
        kind = looks if from_text and is_text(sql_type) else _kind(sql_type, looks)
        facts[alias] = Facts(values, filled, words, bool(counts_up), kind)
    return facts


def _kind(sql_type: str, looks: str | None) -> str | None:
    if is_number(sql_type):
        return "whole" if looks == "whole" else "number"
    if sql_type.startswith("TIMESTAMP"):
        return "timestamp"
    return "date" if sql_type == "DATE" else None
