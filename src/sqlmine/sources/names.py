"""What the names of columns say."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from fnmatch import fnmatchcase

_COLUMNS_OF_RESULTS = (
    {"sqlmine_model"},
    {"items", "length", "count", "support"},
    {"items", "count", "expected", "ratio", "adjusted_p"},
    {"antecedent", "consequent", "antecedent_count", "consequent_count", "baskets", "confidence"},
    {"antecedent", "consequent", "found_in", "confidence_change"},
    {"rank", "item", "score", "antecedent"},
    {"score", "baskets", "hits", "hit_rate", "reciprocal_rank"},
    {"item", "rank", "partner", "count", "confidence", "lift"},
    {"cluster", "region", "count", "support", "expected", "predicate"},
    {"attribute", "value", "basin", "weight"},
    {"min_support", "min_count", "items", "mean_length"},
)


def folded(name: str) -> str:
    """A column name, less the differences that nobody means."""
    return unicodedata.normalize("NFC", name).strip().casefold()


def matching(pattern: str, names: Collection[str]) -> list[str]:
    """The names that fit a pattern, unless it is one of them. `*` is any text, `?` one character.

    >>> matching("item*", ["Item 1", "n", "Item 2"]), matching("why?", ["Why?", "why2"])
    (['Item 1', 'Item 2'], [])
    """
    if folded(pattern) in map(folded, names):
        return []
    return [
        name for name in names if fnmatchcase(folded(name), folded(pattern).replace("[", "[[]"))
    ]


def expanded(
    listed: Iterable[str], names: Collection[str], taken: Collection[str] = ()
) -> list[str]:
    """Each pattern gives way to the names that fit it, but for those listed already or `taken`."""
    listed = list(listed)
    found: list[str] = []
    for each in listed:
        fitting = [name for name in matching(each, names) if name not in taken]
        named = {*map(folded, listed)}
        found += (
            [n for n in fitting if n not in found and folded(n) not in named] if fitting else [each]
        )
    return found


def may_be_renamed(names: list[str]) -> list[str]:
    """The names that DuckDB may have changed: it makes `tea_1` of a `tea` that follows `Tea`."""
    lowered = [name.lower() for name in names]
    stems = (re.fullmatch(r"(?s)(.*)_\d+", name) for name in names)
    return [stem[1] for at, stem in enumerate(stems) if stem and stem[1].lower() in lowered[:at]]


def has_marks_of_a_result(columns: Collection[str]) -> bool:
    return any(own <= set(columns) for own in _COLUMNS_OF_RESULTS)
