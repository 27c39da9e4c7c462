"""Beside each column of items, a twin with their names."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlmine.arguments import refuse_collisions
from sqlmine.baskets.naming import NAMES, Names
from sqlmine.engine import Relation, Run, Table

_OF_LISTS = {
    "items": "item_names",
    "antecedent": "antecedent_names",
    "consequent": "consequent_names",
}
_OF_SINGLES = {"item": "item_name", "partner": "partner_name"}
TWINS = _OF_LISTS | _OF_SINGLES


@dataclass(frozen=True)
class Twins:
    """The twins of one result."""

    names: Names
    lists: Mapping[str, str]
    singles: Mapping[str, str]
    columns: dict[str, str]
    """All the result's columns, each twin after its items."""

    @classmethod
    def of(cls, names: Names, columns: Mapping[str, str]) -> "Twins":
        own = {name: twin for name, twin in TWINS.items() if columns.get(name) == name}
        refuse_collisions(columns, own.values())
        both: dict[str, str] = {}
        for name, stored in columns.items():
            both |= {name: stored} | ({own[name]: own[name]} if name in own else {})
        lists = {name: twin for name, twin in own.items() if name in _OF_LISTS}
        return cls(names, lists, {name: own[name] for name in own if name not in lists}, both)

    @property
    def ids(self) -> list[str]:
        """The columns that people need not see, now that they have names."""
        return [*self.lists, *self.singles]

    def context(self, rows: Relation) -> dict[str, Any]:
        """For the template `names/named`."""
        return {"rows": rows, "names": self.names, "lists": self.lists, "singles": self.singles}

    def add_to(self, run: Run, table: Table) -> Table:
        run.begin(NAMES)
        are_lists = {name: name in self.lists for name in self.ids}
        self.names.note_missing(
            run, run.subquery("results/items_in", table=table, columns=are_lists)
        )
        return run.step("names/named", **self.context(table))
