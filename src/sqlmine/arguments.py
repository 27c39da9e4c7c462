"""Checks on users' arguments, made before any SQL runs."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real

from sqlmine.errors import Error
from sqlmine.wording import option

Number = int | float | Decimal | Fraction

# Thresholds are multiplied by two counts in 38-digit integers.
_FINEST_FRACTION = 10**18
_DIGITS_A_FLOAT_KEEPS = 15


def exact(name: str, value: object) -> Fraction:
    """The fraction that the user meant: 0.07 is 7/100, and the float 5/6 is 5/6."""
    if isinstance(value, bool) or not isinstance(value, Real | Decimal) or not math.isfinite(value):
        raise Error(f"{option(name)} must be a finite number, not {value!r}.")
    written = Fraction(str(value))
    if isinstance(value, float) and Fraction(f"{value:.{_DIGITS_A_FLOAT_KEEPS}g}") != written:
        quotient = written.limit_denominator(10**9)
        return quotient if float(quotient) == value else written.limit_denominator(_FINEST_FRACTION)
    if written.denominator > _FINEST_FRACTION or abs(written.numerator) > _FINEST_FRACTION:
        raise Error(f"{option(name)} has more than 18 digits; round it.")
    return written


def share(name: str, value: object, *, may_be_zero: bool = False, advice: str = "") -> Fraction:
    fraction = exact(name, value)
    if fraction > 1 or fraction < 0 or (fraction == 0 and not may_be_zero):
        lowest = "from 0" if may_be_zero else "above 0 and up"
        ending = f"; {advice}." if advice and fraction > 1 else "."
        raise Error(f"{option(name)} must be a share {lowest} to 1, not {value}{ending}")
    return fraction


def whole_number(name: str, value: object, *, least: int = 1) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise Error(f"{option(name)} must be a whole number of at least {least}, not {value!r}.")
    if int(value) > _FINEST_FRACTION:
        raise Error(f"{option(name)} has more than 18 digits.")
    return int(value)


def optional_whole_number(name: str, value: object, *, least: int = 1) -> int | None:
    return None if value is None else whole_number(name, value, least=least)


def flag(name: str, value: object) -> bool:
    """Nothing but a bool, since the text "no" is true."""
    if not isinstance(value, bool):
        raise Error(f"{option(name)} must be True or False, not {value!r}.")
    return value


def choice(name: str, value: object, options: Sequence[str]) -> str:
    if not isinstance(value, str) or value not in options:
        raise Error(f"{option(name)} must be one of {', '.join(options)}, not {value!r}.")
    return value


def column_name(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise Error(f"{option(name)} must be the name of one column, not {value!r}.")
    return value


def column_names(name: str, value: object) -> tuple[str, ...]:
    """One name or several, as a tuple that is not empty."""
    names = tuple(column_name(name, each) for each in one_or_many(value))
    if not names:
        raise Error(f"{option(name)} must name at least one column.")
    if len({each.casefold() for each in names}) < len(names):
        raise Error(f"{option(name)} names the same column twice.")
    return names


def one_or_many(value: object) -> tuple[object, ...]:
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return tuple(value)
    return (value,)


def refuse_collisions(users_columns: Iterable[str], result_columns: Iterable[str]) -> None:
    taken = {name.casefold() for name in result_columns}
    for name in users_columns:
        if name.casefold() in taken:
            raise Error(
                f'The column "{name}" has the name of a column of the result; '
                "rename it in a view or a query."
            )
