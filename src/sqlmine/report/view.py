"""What a picture is drawn from: a result's rows, and the user's choices."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic

from sqlmine.engine import Run
from sqlmine.engine.base import Row
from sqlmine.errors import Error, plural
from sqlmine.report.columns import Column, columns_of
from sqlmine.report.numbered import NUMBER, Numbered, R, Record
from sqlmine.report.sentences import Name
from sqlmine.report.svg import Mark
from sqlmine.results.contents import Contents


class NothingToDraw(Error):
    """A report goes on without the picture."""


@dataclass(frozen=True)
class View(Generic[R]):
    numbered: Numbered[R]
    top: int
    where: str | None = None
    measure: str = "lift"
    attribute: str | None = None
    only: Sequence[int] = ()
    """The numbers of the rows to choose from, if not all."""

    @property
    def run(self) -> Run:
        return self.numbered.run

    @property
    def result(self) -> R:
        return self.numbered.result

    @property
    def contents(self) -> Contents:
        return self.numbered.contents

    @cached_property
    def rows(self) -> str:
        stored = self.run.sql.fragment(
            "results/select",
            table=self.numbered.only(self.only) if self.only else self.numbered.rows,
            columns={**self.contents.columns, NUMBER: NUMBER},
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

    def words(self, name: str) -> str:
        """A column as an axis names it."""
        column = next(column for column in self._columns if column.name == name)
        return f"{column.heading}\n{column.meaning}".strip()

    def marks(self, numbers: Sequence[int]) -> list[Mark]:
        """For each of these rows, what the table shows of it."""
        shown = [each for each in self._columns if not each.is_extra or each.name == self.measure]
        return [
            Mark("\n".join(_line(record, column) for column in shown), record.number)
            for record in self.numbered.at(numbers)
        ]

    @cached_property
    def _columns(self) -> list[Column]:
        return [column for column in columns_of(self.result) if column.name != "region"]


def _line(record: Record, column: Column) -> str:
    value = record[column.name]
    if column.has_items:
        text = " + ".join(name.text for name in record.items(column.name))
    elif column.is_measure and value is not None:
        text = column.text(value)
    else:
        text = Name(value).text
    return f"{column.heading}: {text}"
