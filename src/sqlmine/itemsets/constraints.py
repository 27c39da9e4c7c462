"""Items that a result must have, must not have, or may have on one side."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlmine.baskets.named_items import NamedItems
from sqlmine.engine import Run, Table
from sqlmine.errors import Error, quoted_list
from sqlmine.wording import option


@dataclass(frozen=True)
class Constraints:
    include: NamedItems
    exclude: NamedItems

    @classmethod
    def of(cls, include: object, exclude: object, item_type: str) -> "Constraints":
        constraints = cls(
            NamedItems.of("include", () if include is None else include, item_type),
            NamedItems.of("exclude", () if exclude is None else exclude, item_type),
        )
        if both := set(constraints.include.texts) & set(constraints.exclude.texts):
            raise Error(
                f"{option('include')} and {option('exclude')} both name {quoted_list(sorted(both))}."
            )
        return constraints

    def codes(self, run: Run, dictionary: Table) -> Table | None:
        if not (self.include or self.exclude):
            return None
        return codes_of(run, dictionary, {"included": self.include, "excluded": self.exclude})


def codes_of(run: Run, dictionary: Table, lists: Mapping[str, NamedItems]) -> Table:
    """One row for each segment, with a list of codes under each name."""
    matches: dict[str, Table | None] = dict.fromkeys(lists)
    for name, items in lists.items():
        if items:
            matches[name] = items.among(run, dictionary, "value")
            _note_unknown(run, matches[name], dictionary)
    return run.step("itemsets/constraints/wanted", dictionary=dictionary, lists=matches)


def _note_unknown(run: Run, matches: Table | None, dictionary: Table) -> None:
    if unknown := run.peek(
        "itemsets/constraints/unknown_items", matches=matches, dictionary=dictionary
    ):
        alike = [item for _, item in unknown if item is not None]
        advice = f" Did you mean {quoted_list(alike)}?" if alike else ""
        run.note(f"The data has no item {quoted_list(name for name, _ in unknown)}.{advice}")
