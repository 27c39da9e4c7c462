"""Values as people read them."""

import re
import sys
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from sqlmine.text import printable

Rows = Sequence[Sequence[Any]]

_RANGE = re.compile(r"([^,]*=)?\[[-\d][^,]*, [-\d][^,]*\)")
"""A bin's label, whose brackets already show that its comma parts no members."""


@dataclass(frozen=True)
class Percent:
    share: float

    def __str__(self) -> str:
        """To three digits, or as many as it takes not to claim 100% for less."""
        texts = (f"{100 * self.share:#.{digits}g}" for digits in range(3, 17))
        text = next((each for each in texts if float(each) != 100 or self.share == 1), "100")
        return "0%" if not self.share else f"{Decimal(text):f}%"


def fit_for_stdout(text: str) -> str:
    """Text that `print` can encode, as it cannot ∈ on a redirected stream in Windows."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    for sign, word in (("\N{ELEMENT OF}", "in"), ("\N{MULTIPLICATION SIGN}", "x")):
        if sign in text and not sign.encode(encoding, "ignore"):
            text = text.replace(sign, word)
    return text.encode(encoding, "backslashreplace").decode(encoding)


def cell(value: object) -> str:
    if value is None:
        return "NULL"
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 10_000 else f"{value:.4g}"
    if isinstance(value, Decimal):
        return f"{value.normalize():f}"
    if isinstance(value, list):
        return "{" + ", ".join(member(printable(each)) for each in value) + "}"
    if isinstance(value, Mapping):
        return " \N{MULTIPLICATION SIGN} ".join(
            f"{cell(name)} \N{ELEMENT OF} {cell(values)}" for name, values in value.items()
        )
    return printable(value)


def text_width(text: str) -> int:
    """In columns: two for a wide letter, and none for a combining accent."""
    if text.isascii():
        return len(text)
    return sum(
        1 + (unicodedata.east_asian_width(letter) in "WF")
        for letter in text
        if not unicodedata.combining(letter)
    )


def member(text: str) -> str:
    """One of a list, in quotes if it could be taken for two or for none."""
    looks_like_two = ", " in text and not _RANGE.fullmatch(text)
    return f'"{text}"' if looks_like_two or text != text.strip() or not text else text
