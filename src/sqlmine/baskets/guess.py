"""A guess at the threshold before the baskets are counted, so that rare items get no code."""

from dataclasses import dataclass
from fractions import Fraction

from sqlmine.baskets.entries import Entries
from sqlmine.engine import Relation, Run, Table
from sqlmine.sources.types import is_integer

_ROWS_WORTH_A_GUESS = 5000
_ROWS_WORTH_A_SAMPLE = 2_000_000
# Where there are fewer rows than this to each of the commonest item, that item is a fair guess.
_LONG_BASKET = 30
_FEW_ITEMS = 192
_SAMPLE_ONE_IN = 61


@dataclass(frozen=True)
class Threshold:
    support: Fraction | None
    count: int


EVERY_ITEM = Threshold(None, 1)


def least_rows(run: Run, entries: Entries, item_rows: Table, threshold: Threshold) -> Relation:
    """For each segment, the rows and the weight that an item needs to get a code.

    A support needs the number of baskets, which only the second scan gives. So guess that there
    are no fewer than the commonest item has rows, or than a sample of the keys suggests.
    """
    context = {"item_rows": item_rows, "entries": entries, "threshold": threshold}
    if threshold.support:
        for rows, most_rows in run.peek("baskets/total_rows", item_rows=item_rows):
            if rows >= _ROWS_WORTH_A_GUESS:
                is_worth_a_sample = rows >= max(_ROWS_WORTH_A_SAMPLE, most_rows * _LONG_BASKET)
                fewest = _fewest_baskets(run, entries, item_rows) if is_worth_a_sample else None
                return run.subquery("baskets/guessed_count", fewest=fewest, **context)
    return run.subquery("baskets/given_count", **context)


def _fewest_baskets(run: Run, entries: Entries, item_rows: Table) -> Table | None:
    """None where a scan of the keys would cost more than shorter baskets save."""
    if entries.merged or (item_rows.rows or 0) <= _FEW_ITEMS:
        return None
    types = run.columns(entries.sql)
    if not all(is_integer(types[key]) for key in entries.keys):
        return None
    return run.step("baskets/fewest_baskets", entries=entries, one_in=_SAMPLE_ONE_IN)
