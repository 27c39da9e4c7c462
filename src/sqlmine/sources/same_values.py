"""The one rule by which values from two places match, as when saved rules meet a CSV file.

A value stands for the known value with the same text, or else for the only one with the same plain
spelling (see `sql/values/plain.sql`). The rule is applied to distinct values, never to rows.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sqlmine.engine import Run, Table
from sqlmine.errors import Error
from sqlmine.sources.types import UNKNOWN, is_label, is_number, is_time

Apart = Mapping[str, Sequence[str]]
"""By scope, the values that the mined data also had in another spelling. Only their text matches."""


@dataclass(frozen=True)
class Values:
    sql: str
    """A SELECT of distinct (scope, value). Values match only within a scope, such as a column."""
    type: str = "VARCHAR"
    apart: Apart | None = field(default_factory=dict)
    """None where that was not saved, as with rules in format 1."""

    @classmethod
    def of(cls, run: Run, rows: object, column: str, sql_type: str, scope: str = "") -> "Values":
        """The values of one column of a SELECT."""
        select = run.sql.fragment("sources/values/of_column", rows=rows, column=column, scope=scope)
        return cls(select, sql_type)

    def reading_beside(self, other: "Values") -> str | None:
        """The other's type, where these values are read as that before they are spelt plainly.

        A cast would round text to fit a number or a date, so those are left to the plain spelling.
        """
        if (self.type, other.type) == ("DOUBLE", "FLOAT"):
            return other.type
        is_spelt = any(kind(other.type) for kind in (is_label, is_number, is_time))
        return (
            other.type if is_label(self.type) and not is_spelt and other.type != UNKNOWN else None
        )


def compare_as_they_are(one: str, other: str) -> bool:
    """Whether the engine's own `=` gives what the rule does. In text, spellings may differ."""
    if is_number(one) and is_number(other):
        return one == other or "FLOAT" not in (one, other)
    return one == other and not is_label(one)


def match(run: Run, what: str, seen: Values, known: Values, *, one_to_one: bool = False) -> Table:
    """One row for each value of `seen`: (scope, value, known), with NULL where nothing matches.

    With `one_to_one`, spellings that `seen` keeps apart stay apart too.
    """
    types = (known.type, seen.type)
    as_they_are = compare_as_they_are(*types)
    is_alike = as_they_are or all(map(is_number, types)) or all(map(is_time, types))
    if not (is_alike or any(map(is_label, types)) or UNKNOWN in types):
        raise Error(
            f"{what} are {known.type} on one side and {seen.type} on the other; "
            "cast one of them in a query."
        )
    # Any number may then have been a code, as 1.1 is beside 1.10.
    is_wary = known.apart is None and all(map(is_label, types))
    return run.step(
        "sources/values/matches",
        name="matched_values",
        seen=seen,
        known=known,
        as_they_are=as_they_are,
        one_to_one=one_to_one or is_wary,
        numbers_apart=is_wary,
    )


def kept_apart(run: Run, mined: str, shown: str) -> dict[str, list[str]]:
    """The `Apart` of the values in a result. Both arguments are SELECTs of (scope, value)."""
    apart: dict[str, list[str]] = {}
    for scope, value in sorted(run.fetch("sources/values/kept_apart", mined=mined, shown=shown)):
        apart.setdefault(scope, []).append(value)
    return apart


def apart_from_json(saved: Mapping[str, Sequence[object]]) -> Apart:
    """Raises AttributeError or TypeError for what cannot have been saved."""
    return {str(scope): list(map(str, values)) for scope, values in saved.items() if values}
