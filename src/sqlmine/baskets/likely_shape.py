"""The likeliest way to read a table as baskets. It is only ever advice."""

import csv
import io
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from sqlmine.baskets.contents import Contents, contents_of, is_named_as_id, series_among, stem
from sqlmine.sources.names import matching
from sqlmine.sources.opened import Opened
from sqlmine.sources.types import element_type, is_nested
from sqlmine.wording import either, option

_FIRST_ROWS = 1000
# From the surest sign to the weakest.
_WORDS_OF_KEYS = (
    "basket|cart|order|invoice|receipt|transaction|ticket|bill|session|^tid$",
    "member|customer|user",
)
_WORDS_OF_ITEMS = (
    "(item|product|article).?(name|desc)",
    "item|product|article|sku",
    "descr|stock|name",
)


@dataclass(frozen=True)
class Way:
    """A constructor of `Baskets`, and its arguments."""

    shape: str
    arguments: Mapping[str, object] = field(default_factory=dict)

    @classmethod
    def of_lines(cls, sep: str) -> "Way":
        return cls("lines", {} if sep == "," else {"sep": sep})

    def given(self, **counts: int) -> "Way":
        """With those that are not 0."""
        more = {name: count for name, count in counts.items() if count}
        return replace(self, arguments={**self.arguments, **more})

    def __str__(self) -> str:
        keywords = "".join(f", {name}={value!r}" for name, value in self.arguments.items())
        return either(f"Baskets.from_{self.shape}(source{keywords})", " ".join(self._options()))

    def _options(self) -> Iterable[str]:
        if self.shape == "lines":
            yield "--lines"
        elif self.shape not in ("rows", "lists") and "columns" not in self.arguments:
            yield f"--all-{self.shape}"
        for name, value in self.arguments.items():
            if name in ("basket", "columns"):
                value = _in_one_text(value if isinstance(value, list) else [value])
            yield option({"items": "list", "columns": self.shape}.get(name, name), value)


def likely_shape(opened: Opened) -> Way:
    types = opened.types
    if lists := [name for name in types if element_type(types[name])]:
        return Way("lists", {"items": _sounding_like(_WORDS_OF_ITEMS, lists) or lists[0]})
    names = [name for name in types if not is_nested(types[name])]
    columns = {f"column_{at}": name for at, name in enumerate(names, 1)}
    found = contents_of(opened, opened.select(columns), columns, first=_FIRST_ROWS) if names else {}
    held = {name: found[alias] for alias, name in columns.items() if alias in found}
    ways = (guess(held) for guess in (_lists, _flags, _slots, _rows))
    return next(filter(None, ways), Way("columns"))


def _lists(held: Mapping[str, Contents]) -> Way | None:
    for name, each in held.items():
        if 2 * each.lists > each.filled:
            return Way("lists", {"items": name})
    for name, each in held.items():
        if each.separator and (len(held) <= 3 or _sounding_like(_WORDS_OF_ITEMS[:2], [name])):
            return Way("lists", {"items": name, "sep": each.separator})
    return None


def _flags(held: Mapping[str, Contents]) -> Way | None:
    """Quantities are flags too, where many are zero or blank."""
    slots = series_among(held)
    if not slots or _is_sparse(held[slots[0]]):  # the first slot is never padding
        slots = []
    others = [
        name
        for name, each in held.items()
        if each.flags < each.filled and (name in slots or not _is_sparse(each))
    ]
    if len(held) - len(others) < max(2, 2 * len(others)):
        return None
    return Way("flags", {"basket": others} if others else {})


def _is_sparse(own: Contents) -> bool:
    return own.numbers == own.filled and 4 * (own.filled - own.falses) <= 3 * own.rows


def _slots(held: Mapping[str, Contents]) -> Way | None:
    words = [
        name
        for name, each in held.items()
        if each.shared and each.flags + each.figures < each.filled
    ]
    series = series_among(held) or (words if 2 * len(words) > len(held) else [])
    slots = [held[name] for name in series]
    are_shared = 2 * sum(each.shared for each in slots) > sum(each.filled for each in slots)
    are_padded = bool(slots) and slots[0].filled == slots[0].rows >= 2 * slots[-1].filled
    if not (are_shared or are_padded):
        return None
    if len(series) == len(held):
        return Way("slots")
    start = os.path.commonprefix(series)[: len(stem(series[0])) + 1]  # noqa: RUF071
    is_exact = bool(start) and matching(f"{start}*", list(held)) == series
    return Way("slots", {"columns": f"{start}*" if is_exact else series})


def _rows(held: Mapping[str, Contents]) -> Way | None:
    repeating = [name for name, each in held.items() if 1 < each.values < each.filled]
    keys = [name for name in repeating if held[name].figures or is_named_as_id(name)]
    key = _sounding_like(_WORDS_OF_KEYS, keys) or _sounding_like(_WORDS_OF_KEYS, repeating)
    if key is None and len(held) == 2 and next(iter(held)) in repeating:
        key = next(iter(held))
    others = [name for name in held if name != key]
    item = others[0] if len(others) == 1 else _sounding_like(_WORDS_OF_ITEMS, others)
    return None if key is None or item is None else Way("rows", {"basket": key, "item": item})


def _sounding_like(patterns: Iterable[str], names: list[str]) -> str | None:
    fitting = (
        name for words in patterns for name in names if re.search(words, name, re.IGNORECASE)
    )
    return next(fitting, None)


def _in_one_text(names: Iterable[object]) -> str:
    """As the command line takes a list of columns."""
    text = io.StringIO()
    csv.writer(text, lineterminator="").writerow(names)
    return text.getvalue()
