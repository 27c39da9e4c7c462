"""Plain sentences, and the figures and names in them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from sqlmine.results import display

MOST_FINDINGS = 10
_NAME_LETTERS = 150
_MOST_LISTED = 8


@dataclass(frozen=True)
class Name:
    """Words of the user's, which stand out in a sentence."""

    value: object
    item: object = None
    """The item that is so called, if it is one."""

    @property
    def text(self) -> str:
        return cut(display.cell(self.value), _NAME_LETTERS)


Sentence = Sequence[str | Name]


@dataclass(frozen=True)
class Findings:
    title: str
    lead: str = ""
    sentences: Sequence[Sentence] = ()
    method: str = ""
    """How the sentences were chosen, or how to read them."""
    numbers: Sequence[int] = ()
    """The rows that they speak of."""
    hints: Sequence[Sentence] = ()
    """Less sure than the sentences, for the reason in `caution`."""
    caution: str = ""
    distinct: Sequence[int] = ()
    """Rows to open the table and to draw, where the best by one measure are near repeats."""


def listed(names: Iterable[str | Name], last: str = "and") -> list[str | Name]:
    """As in "a, b and c"."""
    parts: list[str | Name] = [*names]
    if (more := len(parts) - _MOST_LISTED) > 1:
        parts[_MOST_LISTED:] = [f"{more:,} others"]
    joints = [*[", "] * (len(parts) - 2), f" {last} ", ""][-len(parts) :]
    return [each for pair in zip(parts, joints, strict=False) for each in pair]


@lru_cache(maxsize=4096)  # a table has the same few shares many times
def percent(share: float) -> str:
    """To three digits, without zeros at the end."""
    return f"{Decimal(str(display.Percent(share))[:-1]).normalize():f}%"


def number(value: float) -> str:
    """To three digits, or whole from 100 on."""
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def cut(text: str, most: int) -> str:
    rest = len(text) - most
    return f"{text[:most]}... ({rest:,} more characters left out)" if rest > 0 else text
