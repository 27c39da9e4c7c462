"""What the columns of a table hold, as far as that tells items from ids, counts and flags."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from sqlmine.baskets.written_lists import LOOKS_LIKE_A_LIST
from sqlmine.engine import Relation, Run
from sqlmine.sources.opened import Opened

FIGURE = r"[-+]?[0-9][-0-9.,:/T ]*"
"""A number, a date or a time."""
ENOUGH_ROWS = 20
"""In fewer, values may all differ by chance."""

_NAME_OF_AN_ID = re.compile(
    r"(?i:(.*[\W_])?(id|key|index|uuid|no\.?|nr|number)|(t|row)id"
    r"|(order|basket|transaction|invoice|receipt|customer)(id|no)?"
    r"|unnamed: 0(\.\d+)?|__index_level_\d+__|level_0|\.\.\.1)|.*[a-z]I[dD]"
)


@dataclass(frozen=True)
class Contents:
    """Of one column. Its values are compared as text."""

    rows: int
    filled: int = 0
    values: int = 0
    figures: int = 0
    """The cells with a number, a date or a time."""
    numbers: int = 0
    whole: int = 0
    """Those with a whole number, written as 7 or as 7.0."""
    pointed: int = 0
    """Those written as 7.0."""
    flags: int = 0
    """Those with 0, 1 or a word such as yes."""
    falses: int = 0
    """Those with 0 or a word such as no."""
    lists: int = 0
    """Those written as a list."""
    shared: int = 0
    """Those whose value another column has too."""
    lowest: float | None = None
    counts_cells: bool = False
    """Whether it goes up and down with the number of filled cells in the row."""
    counts_up: bool = False
    """Whether its numbers leave no gap."""
    has_name_of: bool = False
    """Whether the column's own name is a value somewhere."""
    separator: str | None = None
    """One that many of its values hold."""

    @property
    def is_unique(self) -> bool:
        return self.rows == self.values > 1


def contents_of(
    opened: Opened, rows: Relation, columns: Mapping[str, str], *, first: int | None = None
) -> dict[str, Contents]:
    """By alias, from all the rows or the `first` few. Empty without rows, as in a dry run."""
    run: Run = opened.run
    found = run.peek(
        "baskets/shapes/contents",
        rows=rows,
        columns={alias: (name, opened.type_of(name)) for alias, name in columns.items()},
        first=first,
        figure=FIGURE,
        looks_like_a_list=LOOKS_LIKE_A_LIST,
    )
    return {alias: Contents(*facts) for alias, *facts in found}


def is_named_as_id(name: str) -> bool:
    return _NAME_OF_AN_ID.fullmatch(name) is not None


def stem(name: str) -> str:
    """A name less the number that ends it."""
    return re.sub(r"[\W_]*\d+\W*$", "", name).casefold()


def series_among(names: Iterable[str]) -> list[str]:
    """The most names that differ only in their number, such as Item1 and Item2; or none."""
    stems = {name: stem(name) for name in names}
    commonest = [each for each, count in Counter(stems.values()).most_common(1) if count > 1]
    return [name for name in stems if stems[name] in commonest]


def note_set_aside(run: Run, reasons: Mapping[str, str]) -> None:
    if reasons:
        listing = ", ".join(f'"{name}" ({reason})' for name, reason in reasons.items())
        run.note(f"Set aside: {listing}. To read such a column as items, list it by its name.")
