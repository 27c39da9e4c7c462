"""What each column of a table holds, judged from the counts of its values."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sqlmine.engine import Relation, Run, Table
from sqlmine.sources.dates import date_layouts, has_time
from sqlmine.sources.patterns import KINDS
from sqlmine.sources.types import is_integer, is_number, is_text

FEW_VALUES = 12
"""So many values are categories whatever they look like: months, grades, a rating scale."""

# Evenly spread ages cannot be told from codes by their values, nor large sums from ids.
_WORDS_OF_AMOUNTS = {
    *("age", "years", "months", "weeks", "days", "hours", "minutes", "tenure", "duration"),
    *("amount", "price", "cost", "income", "salary", "revenue", "balance", "spend"),
    *("count", "quantity", "score"),
}
_WORDS_OF_IDS = {"id", "key", "code"}


@dataclass(frozen=True)
class Facts:
    values: int = 0
    filled: int = 0
    """The rows that are not NULL."""
    words: float = 0
    """The mean number of words in a value."""
    shape: str | None = None
    """Of its numbers. "counting": up from 0 or 1, with hardly a gap; "thinning": the same, but
    smoothly rarer at the top; "serial": close together or long, as ids are."""
    kind: str | None = None
    """whole, number, date or timestamp; None for anything else."""
    words_of_name: frozenset[str] = frozenset()
    layout: str | None = None
    """How its dates are written, if not as 2026-01-31."""
    doubt: str | None = None
    """Why text that looks like dates is not read as dates."""

    @property
    def is_numbering(self) -> bool:
        """Whole numbers that count up from 0 or 1 are codes, unless they look or sound like amounts."""
        return self.kind == "whole" and self.shape == "counting" and not self._is_named_amount

    @property
    def is_serial(self) -> bool:
        """Whether whole numbers that hardly repeat would be ids, and not amounts."""
        if self.words_of_name & _WORDS_OF_IDS:
            return True
        return self.shape is not None and not self._is_named_amount

    @property
    def _is_named_amount(self) -> bool:
        return bool(
            self.words_of_name & _WORDS_OF_AMOUNTS and not self.words_of_name & _WORDS_OF_IDS
        )

    @property
    def could_be_amounts(self) -> bool:
        """Taken for codes, although evenly spread amounts look just the same."""
        return self.is_numbering and self.values > FEW_VALUES

    @property
    def is_continuous(self) -> bool:
        return self.kind is not None and self.values > FEW_VALUES and not self.is_numbering


def count_values(
    run: Run, rows: Relation, types: Mapping[str, str], *, carried: Sequence[str] = ()
) -> Table:
    """(position, value, frequency) for the columns in `types`, which maps alias to SQL type.

    A `weight` among the `carried` columns says how many times each row counts.
    """
    columns = [(alias, sql_type, is_integer(sql_type)) for alias, sql_type in types.items()]
    return run.step("sources/value_counts", rows=rows, columns=columns, carried=carried)


def survey(
    run: Run, counts: Table, types: Mapping[str, str], names: Mapping[str, str], *, from_text: bool
) -> dict[str, Facts]:
    """Only a text file has its kinds guessed; elsewhere, text is text."""
    found = {at: rest for at, *rest in run.fetch("sources/survey", counts=counts, patterns=KINDS)}
    facts = {}
    for at, (alias, sql_type) in enumerate(types.items(), 1):
        values, filled, words, shape, looks = found.get(at, (0, 0, 0, None, None))
        kind = looks if from_text and is_text(sql_type) else _kind(sql_type, looks)
        facts[alias] = Facts(values, filled, words, shape, kind, _words(names[alias]))
    texts = {
        at: alias
        for at, (alias, column) in enumerate(facts.items(), 1)
        if from_text and is_text(types[alias]) and column.kind is None and column.values > 1
    }
    for at, layouts in date_layouts(run, counts, list(texts)).items() if texts else ():
        facts[texts[at]] = _as_dates(facts[texts[at]], layouts)
    return facts


def _as_dates(column: Facts, layouts: list[str]) -> Facts:
    if not layouts:
        return replace(column, doubt="its dates are not all written in one usual way")
    if len({layout.startswith("%d") for layout in layouts}) > 1:
        return replace(
            column, doubt="none of its dates shows whether the day or the month comes first"
        )
    return replace(column, kind="timestamp" if has_time(layouts[0]) else "date", layout=layouts[0])


def _words(name: str) -> frozenset[str]:
    return frozenset(word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name))


def _kind(sql_type: str, looks: str | None) -> str | None:
    if is_number(sql_type):
        return "whole" if looks == "whole" else "number"
    if sql_type.startswith("TIMESTAMP"):
        return "timestamp"
    return "date" if sql_type == "DATE" else None
