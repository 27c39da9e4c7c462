"""What was asked of Apriori, and which of it plain SQL covers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from sqlmine.baskets.baskets import Baskets
from sqlmine.baskets.guess import Threshold
from sqlmine.baskets.shapes import Rows
from sqlmine.errors import Error
from sqlmine.limits import Limits
from sqlmine.plain.dialects import Dialect
from sqlmine.wording import either, option

_COVERED = (
    "min_support",
    "min_count",
    "max_length",
    "min_confidence",
    "min_lift",
    "max_consequent",
)
_DEFAULTS = {
    "min_length": 1,
    "kind": "all",
    "counting": "auto",
    "limits": Limits(),
    "drop_redundant": False,
}


@dataclass(frozen=True)
class Question:
    baskets: Baskets
    threshold: Threshold
    options: Mapping[str, Any]
    """The keywords of `apriori`, and then those of `rules`, `filter` and the like."""

    def having(self, options: Mapping[str, Any]) -> "Question":
        return replace(self, options={**self.options, **options})


def refuse_uncovered(baskets: Baskets, options: Mapping[str, Any], target: Dialect) -> None:
    """An option that is not known here is refused too, so that a new one is never ignored."""
    if not isinstance(baskets.shape, Rows):
        shape = type(baskets.shape).__name__.lower()
        raise Error(
            f"Plain SQL does not cover {either(f'from_{shape}', f'baskets stored as {shape}')}; make "
            "a view with a row for each item of each basket, and read that with "
            f"{either('from_rows', '--basket and --item')}."
        )
    roles = baskets.roles
    given = {
        "weight": roles.weight,
        "value": roles.value,
        "customer": roles.customer,
        "missing": baskets.source.text.missing,
        "taxonomy": baskets.taxonomy,
        "name": baskets.naming or baskets.shape.name,
        "attributes": roles.attributes or None,
        **options,
    }
    for name, value in given.items():
        is_default = value is None or (name in _DEFAULTS and value == _DEFAULTS[name])
        if name not in _COVERED and not is_default:
            raise Error(
                f"Plain SQL does not cover {option(name)}; leave it out, or use the tuned script, "
                f"which {either('.sql', '--sql')} gives."
            )
    _require_lengths(options, target)


def _require_lengths(options: Mapping[str, Any], target: Dialect) -> None:
    longest = options["max_length"]
    if longest is None or longest > target.longest:
        raise Error(
            f"Plain SQL spells out each level, so it needs a {option('max_length')}, "
            f"which for {target.name} is at most {target.longest}."
        )
    if "min_confidence" not in options:
        return
    if longest == 1:
        raise Error(f"A rule has two items or more; raise {option('max_length')}.")
    if longest > 2 and options.get("max_consequent") != 1:
        raise Error(
            "Plain SQL has only rules with a one-item consequent; "
            f"pass {option('max_consequent', 1)}."
        )
