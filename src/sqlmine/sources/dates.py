"""Dates that a file writes in another way than 2026-01-31."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from itertools import product

from sqlmine.engine import Run, Table
from sqlmine.sources.patterns import LOOSE_DATE

_DATES = (
    *(
        mark.join(parts)
        for mark, year in product("/-. ", ("%Y", "%y"))
        for parts in (
            ("%d", "%m", year),
            ("%m", "%d", year),
            ("%d", "%b", year),
            ("%d", "%B", year),
        )
    ),
    *("%Y/%m/%d", "%Y.%m.%d", "%Y-%m-%d", "%b %d, %Y", "%B %d, %Y", "%b %d %Y", "%B %d %Y"),
)
_TIMES = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
LAYOUTS = tuple(date + time for date, time in product(_DATES, _TIMES))
"""As `strptime` takes them."""


def date_layouts(run: Run, counts: Table, positions: list[int]) -> Mapping[int, list[str]]:
    """For each of these columns that looks like dates, the layouts that all its values fit.

    There are two where no value tells the day from the month, and none where they disagree.
    """
    examples = run.peek(
        "sources/date_examples", counts=counts, positions=positions, date=LOOSE_DATE
    )
    found: dict[int, list[str]] = {at: [] for at, _ in examples}
    if tried := [(at, layout) for at, example in examples for layout in _fitting(example)]:
        for at, layout in sorted(run.fetch("sources/date_layouts", counts=counts, tried=tried)):
            found[at].append(layout)
    return found


def has_time(layout: str) -> bool:
    return "%M" in layout


def _fitting(example: str) -> list[str]:
    """May is its own abbreviation, so both spellings of a month are tried for it."""
    fitting = []
    for layout in LAYOUTS:
        with suppress(ValueError):
            datetime.strptime(example, layout)
            fitting.append(layout)
    return fitting
