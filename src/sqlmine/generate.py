"""Seeded synthetic data, made in SQL at any size: planted clusters, and Quest-style baskets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any

from sqlmine import arguments
from sqlmine.arguments import Number
from sqlmine.engine import Trace, engine_for
from sqlmine.engine.render import renderer
from sqlmine.errors import Error
from sqlmine.results import writing
from sqlmine.wording import option

Side = Iterable[int] | None
"""A planted cluster's values of one attribute; None for any value."""

_LARGEST_INT = 2**31 - 1
_LARGEST_SEED = 2**32
_LONGEST = 1_000
_KEPT = 0.75
"""The mean chance that an item of a pattern, other than its first, reaches the basket."""


class Generated:
    """Rows that are made as they are read, so that any number of them can be written."""

    def __init__(self, con: object, template: str, **context: object) -> None:
        self._engine = engine_for(con)
        self.sql = renderer(self._engine.dialect).statement(template, **context)
        """One SELECT; `sqlmine.Query(generated.sql)` is a source."""

    @property
    def relation(self) -> Any:
        """The engine's own handle on the rows."""
        self._engine.enter()
        return self._engine.relation(self.sql)

    def write(
        self,
        path: str | PathLike[str] | None = None,
        *,
        table: str | None = None,
        replace: bool = False,
    ) -> None:
        """Save the rows, all or nothing: as Parquet, CSV or JSON by file ending, or as a table."""
        self._engine.enter()
        types = self._engine.columns(self.sql)
        output = writing.Output(self._engine, Trace(), {name: name for name in types}, types, None)
        output.write(lambda _: self.sql, path, table, replace=replace)


@dataclass(frozen=True)
class _Part:
    start: int
    stop: int
    sides: Sequence[Sequence[int]]


def clusters(
    rows: int = 100_000,
    *,
    attributes: int = 10,
    domain: int = 100,
    planted: int | Sequence[Sequence[Side]] = 2,
    share: Number = 0.05,
    seed: int = 0,
    con: Any = None,
) -> Generated:
    """Columns a1, a2, ... of uniform values from 0 to `domain` - 1, and more rows in each cluster.

    Args:
        rows: The uniform rows; each cluster adds `share` times as many.
        planted: How many clusters, each on the next tenth of every domain; or each one's values of
            a1, a2 and so on, as in `[[range(10), None, [3, 7]]]`. Sides left out take any value.
    """
    arguments.whole_number("rows", rows)
    arguments.whole_number("attributes", attributes, least=2)
    _at_most("domain", domain, _LARGEST_INT)
    extra = round(rows * arguments.share("share", share))
    regions = planted if isinstance(planted, Sequence) else _diagonal(planted, attributes, domain)
    parts = [_Part(0, rows, [range(domain)] * attributes)]
    for region in regions:
        start = parts[-1].stop
        parts.append(_Part(start, start + extra, _sides(region, attributes, domain)))
    return Generated(con, "generate/clusters", parts=parts, seed=_seed(seed))


def baskets(
    baskets: int = 100_000,
    *,
    items: int = 1_000,
    length: Number = 10,
    patterns: int = 2_000,
    pattern_length: Number = 4,
    seed: int = 0,
    con: Any = None,
) -> Generated:
    """Rows of (basket, item), each basket made of a few recurring patterns.

    Args:
        baskets: How many baskets, numbered from 1.
        items: How many items, numbered from 0.
        length: The mean number of items in a basket, before repeats are merged.
        patterns: How many patterns there are to draw from.
        pattern_length: The mean number of items in a pattern.
    """
    size = _mean("pattern_length", pattern_length)
    picks = _mean("length", length) / (1 + (size - 1) * _KEPT)
    if picks < 1:
        raise Error(f"A length of {length} is too short for patterns of {pattern_length} items.")
    return Generated(
        con,
        "generate/baskets",
        baskets=arguments.whole_number("baskets", baskets),
        items=_at_most("items", items, _LARGEST_INT),
        patterns=_at_most("patterns", patterns, 1_000_000),
        pattern_length=size,
        picks=picks,
        seed=_seed(seed),
    )


def _diagonal(count: int, attributes: int, domain: int) -> list[list[range]]:
    width = max(domain // 10, 1)
    _at_most("planted", count, domain // width, least=0)
    return [[range(at * width, (at + 1) * width)] * attributes for at in range(count)]


def _sides(region: Sequence[Side], attributes: int, domain: int) -> list[Sequence[int]]:
    if not isinstance(region, list | tuple) or len(region) > attributes:
        raise Error(f"A planted cluster is a list of at most {attributes} sides, not {region!r}.")
    return [_side(side, domain) for side in [*region, *[None] * (attributes - len(region))]]


def _side(side: Side, domain: int) -> Sequence[int]:
    if side is None:
        return range(domain)
    if isinstance(side, range) and side and side[0] in range(domain) and side[-1] in range(domain):
        return side
    values = arguments.one_or_many(side)
    if not values:
        raise Error("A side of a planted cluster needs a value; use None for any value.")
    return sorted({_at_most("A planted value", value, domain - 1, least=0) for value in values})


def _mean(name: str, value: Number) -> float:
    if not 1 <= arguments.exact(name, value) <= _LONGEST:
        raise Error(f"{option(name)} must be from 1 to {_LONGEST:,}, not {value}.")
    return float(value)


def _seed(seed: int) -> int:
    return _at_most("seed", seed, _LARGEST_SEED, least=0)


def _at_most(name: str, value: object, most: int, *, least: int = 1) -> int:
    number = arguments.whole_number(name, value, least=least)
    if number > most:
        raise Error(f"{option(name)} must be at most {most:,}, not {number:,}.")
    return number
