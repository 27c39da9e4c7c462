"""The results of recommending."""

from collections.abc import Mapping
from typing import Any

from sqlmine.results.contents import Contents
from sqlmine.results.result import Result


class Recommendations(Result):
    """For each cart: `rank`, `item`, `score`, and the `antecedent` of the best rule."""

    _noun = "recommendation"
    _hidden = ("antecedents",)

    @classmethod
    def of_one_cart(cls, contents: Contents, settings: Mapping[str, object]) -> "Recommendations":
        """No run made these rows, so there is nothing to take over."""
        result = cls.__new__(cls)
        given = {name: value for name, value in settings.items() if value is not None}
        vars(result).update(_contents=contents, settings=given)
        return result

    def records(self) -> list[dict[str, Any]]:
        """The rows as dictionaries. Any number of threads may call this on one connection."""
        contents = self._contents
        contents.require_rows()
        rows = contents.engine.read(contents.select())
        return [dict(zip(contents.columns, row, strict=True)) for row in rows]


class Evaluation(Result):
    """For each score: `hit_rate`, `reciprocal_rank`, `coverage` and the counts behind them."""

    _noun = "score"
