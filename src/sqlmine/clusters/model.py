"""What is saved beside the rows of clusters or segments, so that they can label other tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlmine.errors import Error
from sqlmine.sources.bins import Bins
from sqlmine.sources.same_values import Apart, apart_from_json


@dataclass(frozen=True)
class Model:
    columns: Mapping[str, Bins | None]
    rows: int
    covered: int
    """The rows that are in a cluster or a segment."""
    settings: Mapping[str, object]
    apart: Apart

    @classmethod
    def from_json(cls, model: Mapping[str, Any]) -> "Model":
        if not model:
            return cls({}, 0, 0, {}, {})
        try:
            bins = {name: Bins.from_json(edges) for name, edges in model["bins"].items()}
            columns = {str(name): bins.get(name) for name in model["columns"]}
            rows, covered = int(model["rows"]), int(model["covered"])
            apart = apart_from_json(model.get("apart", {}))
            return cls(columns, rows, covered, dict(model["settings"]), apart)
        except (AttributeError, KeyError, TypeError, ValueError):
            raise Error("The saved model is damaged; write it again.") from None

    def in_words(self, column: str, values: Sequence[str]) -> list[str]:
        """One side of a region, with neighbouring bins joined."""
        bins = self.columns.get(column)
        return bins.in_words(values) if bins else list(values)

    def describe(self, region: Mapping[str, Sequence[str]]) -> str:
        sides = (f"{name} is {' or '.join(self.in_words(name, region[name]))}" for name in region)
        return "; ".join(sides)

    def to_json(self, kind: str, version: int) -> dict[str, Any]:
        return {
            "kind": kind,
            "format": version,
            "columns": list(self.columns),
            "bins": {name: bins.to_json() for name, bins in self.columns.items() if bins},
            "rows": self.rows,
            "covered": self.covered,
            "settings": dict(self.settings),
            "apart": dict(self.apart),
        }
