"""The one rule by which values from two places match, as when saved rules meet a CSV file.

A value stands for the known value with the same text, or else for the only one with the same plain
spelling (see `sql/sources/values/plain.sql`). The rule is applied to distinct values, never to rows.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sqlmine.engine import Relation, Run, Subquery, Table
from sqlmine.errors import Error
from sqlmine.sources.types import UNKNOWN, is_label, is_number, is_text, is_time

Apart = Mapping[str, Sequence[str]]
"""By scope, the values that match only their own text, as those mined in two spellings do."""


@dataclass(frozen=True)
class Values:
    sql: str
    """A SELECT of distinct (scope, value). Values match only within a scope, such as a column."""
    type: str = "VARCHAR"
    apart: Apart | None = field(default_factory=dict)
    """None where that was not saved, as with rules in format 1."""

    @classmethod
    def of(cls, run: Run, rows: Relation, column: str, sql_type: str, scope: str = "") -> "Values":
        """The values of one column."""
        select = run.sql.fragment("sources/values/of_column", rows=rows, column=column, scope=scope)
        return cls(select, sql_type)

    @property
    def rows(self) -> Relation:
        return Subquery(self.sql)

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
    rows, is_spelt_alike = _first_look(run, what, seen, known)
    if is_spelt_alike:
        return match_exactly(run, rows, known)
    return _match_plainly(run, rows, seen, known, one_to_one)


def match_if_respelt(run: Run, what: str, seen: Values, known: Values) -> Table | None:
    """As `match` one to one, but None where each value can stay as it is."""
    rows, is_spelt_alike = _first_look(run, what, seen, known)
    return None if is_spelt_alike else _match_plainly(run, rows, seen, known, one_to_one=True)


def match_exactly(run: Run, seen: Relation, known: Values) -> Table:
    """As `match`, by the engine's own `=`."""
    return run.step(
        "sources/values/equal_values", name="matched_values", seen=seen, known=known.rows
    )


def _first_look(run: Run, what: str, seen: Values, known: Values) -> tuple[Relation, bool]:
    """The rows of `seen`, stored if they are read twice, and whether `=` is enough to match them."""
    types = (known.type, seen.type)
    if compare_as_they_are(*types):
        return seen.rows, True
    is_one_kind = all(map(is_number, types)) or all(map(is_time, types))
    if not (is_one_kind or any(map(is_label, types)) or UNKNOWN in types):
        raise Error(
            f"{what} are {known.type} on one side and {seen.type} on the other; "
            "cast one of them in a query."
        )
    if not (run.engine.executes and all(map(is_text, types))):
        return seen.rows, False
    stored = run.step("sources/values/seen_values", rows=seen.rows)
    ((is_alike,),) = run.fetch("sources/values/spelt_alike", seen=stored, known=known.rows)
    return stored, is_alike


def _match_plainly(
    run: Run, rows: Relation, seen: Values, known: Values, one_to_one: bool
) -> Table:
    def texts(listed: Relation, values: Values, other: Values) -> str:
        read_as = values.reading_beside(other)
        return run.sql.fragment(
            "sources/values/texts", rows=listed, type=values.type, read_as=read_as
        )

    in_text = is_label(seen.type) and is_label(known.type)
    return run.step(
        "sources/values/matches",
        name="matched_values",
        seen=texts(rows, seen, known),
        known=texts(known.rows, known, seen),
        seen_apart=seen.apart,
        known_apart=known.apart if in_text else known.apart or {},
        one_to_one=one_to_one,
    )


def kept_apart(run: Run, mined: str, shown: str) -> dict[str, list[str]]:
    """The `Apart` of the values in a result. Both arguments are SELECTs of (scope, value)."""
    template, every = "sources/values/kept_apart", Subquery(mined)
    apart: dict[str, list[str]] = {}
    if run.peek(template, mined=every, shown=None):  # seldom, and a result can be long
        for scope, value in sorted(run.peek(template, mined=every, shown=Subquery(shown))):
            apart.setdefault(scope, []).append(value)
    return apart


def apart_from_json(saved: Mapping[str, Sequence[object]]) -> Apart:
    """Raises AttributeError or TypeError for what cannot have been saved."""
    return {str(scope): list(map(str, values)) for scope, values in saved.items() if values}
