"""A result's rows, each with a number by which findings, pictures and the table can name it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from sqlmine.engine import Relation, Run
from sqlmine.report.sentences import Name, Sentence, listed
from sqlmine.results.contents import Contents
from sqlmine.results.result import Result, contents_of

NUMBER = "sqlmine_number"
R = TypeVar("R", bound=Result, covariant=True)


@dataclass(frozen=True)
class Record:
    """One row, whose values go by their public names."""

    contents: Contents
    number: int
    values: Mapping[str, Any]

    def __getitem__(self, column: str) -> Any:
        return self.values[column]

    def items(self, column: str) -> list[Name]:
        items, names = self[column], self[self.contents.shown(column)]
        if not isinstance(items, list):
            return [] if items is None else [Name(names, items)]
        return list(map(Name, names, items))

    def said(self, column: str) -> Sentence:
        return listed(self.items(column))

    @property
    def segment(self) -> Sentence:
        """The start of a sentence about this row's segment."""
        words: list[str | Name] = []
        for name in self.contents.by:
            value = "(empty)" if self[name] is None else self[name]
            says_itself = Name(value).text.casefold().startswith(name.casefold())
            words += [", " * bool(words) + f"{Name(name).text} " * (not says_itself), Name(value)]
        return [*words, ": "] if words else []


@dataclass(frozen=True)
class Numbered(Generic[R]):
    run: Run
    result: R
    is_stored: bool = False
    """Worth it where the rows are read many times."""

    @property
    def contents(self) -> Contents:
        return contents_of(self.result)

    @property
    def by(self) -> list[str]:
        """The stored names of the segment's columns."""
        return [self.contents.columns[name] for name in self.contents.by]

    @cached_property
    def rows(self) -> Relation:
        """The stored columns, and `NUMBER`."""
        make = self.run.step if self.is_stored else self.run.subquery
        return make("report/numbered", table=self.contents.table, order=self.contents.order)

    def first(self, count: int) -> list[Record]:
        contents = self.contents
        rows = contents.fetch(contents.select(limit=count))
        return [self._record(number, row) for number, row in enumerate(rows, 1)]

    def only(self, numbers: Collection[int]) -> Relation:
        return self.run.subquery("report/at_numbers", rows=self.rows, numbers=numbers or [0])

    def at(self, numbers: Sequence[int]) -> list[Record]:
        found = {record.number: record for _, record in self.records(self.only(numbers), NUMBER)}
        return [found[number] for number in numbers]

    def best(self, template: str, most: int, **context: Any) -> list[Record]:
        """The rows whose numbers a template selects."""
        found = self.run.peek(f"report/findings/{template}", rows=self.rows, most=most, **context)
        return self.at([number for number, *_ in found])

    def records(self, rows: Relation, key: str) -> list[tuple[int, Record]]:
        """Some of `rows`, in the order of a further column, and each with its value there."""
        contents = self.contents
        columns = {"sqlmine_key": key, NUMBER: NUMBER, **contents.columns}
        found = contents.fetch(contents.select(columns, table=rows, order=[key, NUMBER]))
        return [(row[0], self._record(row[1], row[2:])) for row in found]

    def _record(self, number: int, row: Sequence[Any]) -> Record:
        return Record(self.contents, number, dict(zip(self.contents.columns, row, strict=True)))
