"""Comparing values of two types, as when rules from a table meet carts from a CSV file."""

from dataclasses import dataclass

from sqlmine.errors import Error
from sqlmine.inputs.types import UNKNOWN, is_integer, is_label, is_number, is_time


@dataclass(frozen=True)
class Meeting:
    """What to cast both sides to before comparing them; None where they compare as they are."""

    cast_to: str | None

    @classmethod
    def of(cls, what: str, one: str, other: str) -> "Meeting":
        types = (one, other)
        if one == other or all(map(is_number, types)) or all(map(is_time, types)):
            return cls(None)
        if UNKNOWN in types:
            return cls("string")
        if not any(map(is_label, types)):
            raise Error(
                f"{what} are {one} on one side and {other} on the other; cast one of them in a query."
            )
        typed = other if is_label(one) else one
        # An integer has one spelling, and a cast would take the items 007 and 7.4 for 7.
        return cls("string" if is_label(typed) or is_integer(typed) else typed)

    def __call__(self, expression: str) -> str:
        return expression if self.cast_to is None else f"try_cast({expression} as {self.cast_to})"
