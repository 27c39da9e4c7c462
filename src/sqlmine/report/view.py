"""What a picture is drawn from: a result's rows, and the user's choices."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from sqlmine.engine import Run
from sqlmine.engine.base import Row
from sqlmine.errors import Error, plural
from sqlmine.results.contents import Contents
from sqlmine.results.result import Result, contents_of

R = TypeVar("R", bound=Result)


class NothingToDraw(Error):
    """A report goes on without the picture."""


@dataclass(frozen=True)
class View(Generic[R]):
    run: Run
    result: R
    top: int
    where: str | None = None
    measure: str = "lift"
    attribute: str | None = None

    @property
    def contents(self) -> Contents:
        return contents_of(self.result)

    @cached_property
    def rows(self) -> str:
        stored = self.run.sql.fragment(
            "results/select",
            table=self.contents.table,
            columns=self.contents.columns,
            order=(),
            limit=None,
        )
        return self.run.sql.fragment("report/rows", rows=stored, where=self.where)

    @cached_property
    def count(self) -> int:
        return len(self.result) if self.where is None else int(self.fetch("count")[0][0])

    def fetch(self, template: str, **context: Any) -> list[Row]:
        defaults: dict[str, Any] = {"rows": self.rows, "top": self.top, "measure": self.measure}
        return self.run.peek(f"report/{template}", **defaults | context)

    def part(self, shown: int) -> str:
        """Such as "20 of 5,668 rules": a picture always says how much of the result it has."""
        whole = plural(self.count, self.contents.noun)
        if self.where is not None:
            whole += f" that {'meets' if self.count == 1 else 'meet'} the condition"
        return whole if shown == self.count else f"{shown:,} of {whole}"
