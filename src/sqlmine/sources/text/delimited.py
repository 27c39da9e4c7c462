"""CSV and its relatives. Every field is read as text, so `007` and `1.10` survive."""

import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from sqlmine.engine import Relation, Run, Subquery, Table
from sqlmine.errors import Error
from sqlmine.sources.names import folded
from sqlmine.sources.opened import Column, Opened, Scan
from sqlmine.sources.readers import readers
from sqlmine.sources.text.checks import (
    note_case_variants,
    note_line_breaks,
    refuse_non_numbers,
    refuse_totals_row,
)
from sqlmine.sources.text.file import TextFile, TextOptions
from sqlmine.sources.text.header import CsvFormat
from sqlmine.sources.where import named_in
from sqlmine.wording import option


class DelimitedFiles(Opened):
    from_text = True

    def __init__(
        self,
        run: Run,
        label: str,
        texts: Sequence[TextFile],
        options: TextOptions,
        where: str | None,
    ) -> None:
        self._files = [(text, CsvFormat.of(text, options)) for text in texts]
        self._options = options
        self._in_folders = list(dict.fromkeys(name for text in texts for name in text.partition))
        self._maybe_numbers: list[str] = []
        names = filter(None, [*self._files[0][1].names, *self._in_folders])
        super().__init__(run, label, Scan(""), dict.fromkeys(names, "VARCHAR"), where)

    def may_hold_numbers(self, names: Iterable[str]) -> None:
        self._maybe_numbers = [*self._maybe_numbers, *map(self.column, names)]

    def select(self, columns: Mapping[str, str], *, numbers: Collection[str] = ()) -> Subquery:
        selected = {alias: self.column(name) for alias, name in columns.items()}
        tested = named_in(self.where, self.types)
        names = dict.fromkeys([*selected.values(), *tested])
        fields = {name: f"sqlmine_field_{at}" for at, name in enumerate(names, 1)}
        staged = self._stage(fields)
        rows: Relation = staged
        where = self.where
        if where is not None:
            from sqlmine.sources.text.typed_where import typed_where  # sqlglot loads slowly

            samples = {name: self._sample(name) for name in tested}
            rows, where = typed_where(self, where, staged, fields, samples)
        if not self._options.as_is:
            labels = {
                name: fields[name] for alias, name in selected.items() if alias not in numbers
            }
            refuse_totals_row(self.run, staged, rows, where)
            note_line_breaks(self.run, staged, labels)
            note_case_variants(self.run, staged, labels)
        amounts = {name: alias for alias, name in selected.items() if alias in numbers}
        read = self._columns(staged, fields)
        kept = self.rows(
            rows,
            {
                alias: Column(fields[name], "written number") if alias in numbers else read[name]
                for alias, name in selected.items()
            },
            where,
        )
        refuse_non_numbers(self.run, kept, amounts)
        return kept

    def advice(self, missing: str) -> str:
        file, csv_format = self._files[0]
        for line, text in enumerate(file.head[csv_format.skip + 1 : 30], csv_format.skip + 1):
            cells = text.split(csv_format.separator)
            if folded(missing) in (folded(cell).strip('"') for cell in cells):
                return (
                    f"Line {line + 1} looks like the header, under a title; "
                    f"pass {option('skip', line)}."
                )
        advice = super().advice(missing)
        if self._options.header and not advice.startswith("Did"):
            return (
                f"{advice} If that line is data and not a header, pass {option('header', False)}."
            )
        return advice

    def _stage(self, fields: Mapping[str, str]) -> Table:
        parts = [self._part(*file, fields) for file in self._files]
        staged = self.run.step("text_rows", parts=parts)
        self.run.check("sources/text/ragged_rows", staged=staged)
        for part in parts if readers(self.run).drop_open_quotes else ():
            self.run.check("open_quote", **part)
        return staged

    def _columns(self, staged: Table, fields: Mapping[str, str]) -> dict[str, Column]:
        columns = {name: Column(field) for name, field in fields.items()}
        if unsure := {name: fields[name] for name in self._maybe_numbers if name in fields}:
            worded = self.run.step("sources/text/has_words", staged=staged, fields=unsure.values())
            for name, field in unsure.items():
                columns[name] = Column(field, "number or word", has_words=worded)
        return columns

    def _part(
        self, file: TextFile, csv_format: CsvFormat, fields: Mapping[str, str]
    ) -> dict[str, Any]:
        """What `text_rows.sql` needs for one file."""
        places = {folded(name): at for at, name in enumerate(csv_format.names)}
        positions = {
            fields[name]: places[folded(name)] for name in fields if folded(name) in places
        }
        absent = [name for name in fields if fields[name] not in positions]
        if missing := [name for name in absent if name not in self._in_folders]:
            raise Error(f'{file.path.name} lacks the column "{missing[0]}" that other files have.')
        return file.reading() | {
            "file": file.path.name,
            "csv_format": csv_format,
            "named": max(at for at, name in enumerate(csv_format.names) if name) + 1,
            "header": self._options.header,
            "bare_header": ",".join(_bare(csv_format.names[at]) for at in positions.values()),
            "positions": positions,
            "constants": {fields[name]: file.partition.get(name) for name in absent},
        }

    def _sample(self, name: str) -> set[str]:
        rows = (
            file.partition | dict(zip(csv_format.names, row, strict=False))
            for file, csv_format in self._files
            for row in csv_format.sample
        )
        return {cell for row in rows if (cell := row.get(name))}


def _bare(name: str) -> str:
    """Less the spaces, quotes and invisible marks that `header.sql` takes out of a header."""
    unseen = ("Zs", "Zl", "Zp", "Cc", "Cf")
    return "".join(
        mark for mark in name if mark != '"' and unicodedata.category(mark) not in unseen
    )
