"""The report's table: which rows it has room for, and their cells."""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from sqlmine.clusters.model import Model
from sqlmine.errors import plural
from sqlmine.report.columns import Column, columns_of, main_measures
from sqlmine.report.numbered import Numbered, Record
from sqlmine.report.sentences import Name, cut, listed
from sqlmine.results import display
from sqlmine.results.result import Result
from sqlmine.wording import either

_MOST_BYTES = 5_500_000
_FEWEST_BYTES_A_ROW = 20
_CELL_LETTERS = 1_000
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False)
_SEGMENT_STEP, _ITEM_STEP = 10, 40
"""The whole result's rankings give so many rows for each one that a segment's, or an item's, give."""


@dataclass(frozen=True)
class Group:
    """Rows that are ranked among themselves."""

    words: str
    step: int
    columns: Sequence[str] = ()
    exploded: str | None = None
    """The list of which the one column is a member."""


@dataclass
class Table:
    columns: Sequence[Column]
    rows: dict[int, list[Any]] = field(default_factory=dict)
    """The cells of each row, by its number. An item is its place among the `labels`."""
    labels: list[str] = field(default_factory=list)
    left_out: str = ""
    opening: Sequence[int] = ()
    """The numbers of the rows that come first. The rest keep the result's order."""
    _lines: dict[int, str] = field(default_factory=dict)
    """The rows as JSON, made once both to measure and to write them."""
    _places: dict[object, int] = field(default_factory=dict)
    _taken: set[str] = field(default_factory=set)

    @classmethod
    def of(
        cls, numbered: Numbered[Result], most: int, found: Sequence[int], drawn: Sequence[int]
    ) -> "Table":
        """The rows of the `found` numbers are the last to be left out, and the `drawn` are kept early."""
        table, total = cls(columns_of(numbered.result)), len(numbered.result)
        most = min(most, _MOST_BYTES // _FEWEST_BYTES_A_ROW)
        measures = main_measures(numbered.result)
        if total <= most or not measures:
            if table._fill(numbered.first(most)) == total:
                return table
            table.left_out = "They are the first in the result's order."
        if measures:
            table = cls(table.columns)
            table._fill_with_best(numbered, most, measures, found=found, drawn=drawn)
        way = f"save them all with {either('write()', '--output')}"
        if len(table.rows) == most:
            way = f"raise {either('rows=', '--report-rows')}, or {way}"
        table.left_out = (
            f"This table has {len(table.rows):,} of {plural(total, numbered.contents.noun)}. "
            f"{table.left_out} The filters and the download do not see the other "
            f"{total - len(table.rows):,}. The report's maker can {way}."
        )
        return table

    def label_of(self, item: object) -> str | None:
        return self.labels[self._places[item]] if item in self._places else None

    @property
    def order(self) -> list[int]:
        first = [number for number in self.opening if number in self.rows]
        return list(dict.fromkeys([*first, *sorted(self.rows)]))

    def as_json(self) -> str:
        columns = [vars(column) for column in self.columns]
        rows = ",".join(self._lines[number] for number in self.order)
        return f'{{"columns":{_json(columns)},"items":{_json(self.labels)},"rows":[{rows}]}}'

    def _fill_with_best(
        self, numbered: Numbered[Result], most: int, measures: Mapping[str, str], **kept: Any
    ) -> None:
        run, groups = numbered.run, _groups(numbered, self.columns)
        rankings: dict[str | None, str] = {}
        if numbered.contents.sorted_by:
            rankings[None] = "the order asked for"
        rankings.update(measures.items())
        best = run.step(
            "report/table/best",
            rows=numbered.rows,
            groups=groups,
            rankings=list(rankings),
            most=most,
            drawn_step=2 * _ITEM_STEP,
            **kept,
        )
        chosen = run.subquery("report/table/chosen", rows=numbered.rows, best=best)
        offered = numbered.records(chosen, "sqlmine_turn")
        taken = self._fill(record for _, record in offered[:most])
        whole_turns = offered[taken][0] // len(rankings) - 1
        depths = {group.words: max(whole_turns, 0) // group.step for group in groups}
        self.left_out = _what_is_kept(depths, list(rankings.values()))

    def _fill(self, records: Iterable[Record]) -> int:
        """Take as many as fit, and count them."""
        size = 0
        for record in records:
            known = len(self.labels)
            cells = [self._cell(record, column) for column in self.columns]
            line = _json([record.number, *cells])
            size += sum(len(text.encode()) for text in (line, *map(_json, self.labels[known:])))
            if size > _MOST_BYTES:
                del self.labels[known:]
                self._places = {item: at for item, at in self._places.items() if at < known}
                break
            self.rows[record.number], self._lines[record.number] = cells, line
        return len(self.rows)

    def _cell(self, record: Record, column: Column) -> object:
        """None, text, a number, a list of items, or a number `v` beside its text `t`."""
        value = record.values[column.name]
        if column.is_measure and type(value) is float and math.isfinite(value):  # most cells
            return _measure_cell(value, column)
        if column.has_items:
            return list(map(self._place, record.items(column.name)))
        if column.is_own and column.name == "region":
            return cut(_description(value, record), _CELL_LETTERS)
        if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
            return None if value is None else cut(display.cell(value), _CELL_LETTERS)
        return _number_cell(value)

    def _place(self, name: Name) -> int:
        if name.item not in self._places:
            label = cut(display.cell(name.value), _CELL_LETTERS)
            while label in self._taken:  # two items may have one name
                label += f" ({Name(name.item).text})"
            self._taken.add(label)
            self._places[name.item] = len(self.labels)
            self.labels.append(label)
        return self._places[name.item]


def _number_cell(value: int | float | Decimal) -> object:
    """With all its digits, which a JavaScript number may not hold."""
    if isinstance(value, int) and abs(value) < 2**53:
        return value
    text = display.cell(value) if isinstance(value, Decimal) else str(value)
    return {"v": text, "t": text}


def _measure_cell(value: float, column: Column) -> object:
    brief = float(f"{value:.7g}") if abs(value) < 10_000 else value
    is_plain = column.is_extra and not (column.is_share or column.is_chance)
    return brief if is_plain else {"v": brief, "t": column.text(value)}


def _description(region: Mapping[str, Sequence[str]], record: Record) -> str:
    return display.cell(Model.from_json(record.contents.model or {}).describe(region))


def _groups(numbered: Numbered[Result], columns: Sequence[Column]) -> list[Group]:
    groups = [Group("overall", 1)]
    if numbered.by:
        groups.append(Group("of every segment", _SEGMENT_STEP, numbered.by))
    for name in (column.name for column in columns if column.has_items):
        is_list = name not in ("item", "partner")
        member = ["sqlmine_item" if is_list else name]
        groups.append(Group("of every item", _ITEM_STEP, member, name if is_list else None))
    return groups


def _what_is_kept(depths: Mapping[str, int], rankings: Sequence[str]) -> str:
    kept = [f"the top {depth:,} {words}" for words, depth in depths.items() if depth]
    lacking = [words for words, depth in depths.items() if not depth]
    by, tops = ("".join(map(str, listed(words))) for words in (rankings, kept))
    sentences = [f"It keeps at least {tops}, by each of these: {by}."] * bool(kept)
    sentences += [f"There may be no room for the best {' or '.join(lacking)}."] * bool(lacking)
    return " ".join(sentences)


def _json(value: object) -> str:
    """Without "<", so that no text can end the script element."""
    return _ENCODER.encode(value).replace("<", "\\u003c")
