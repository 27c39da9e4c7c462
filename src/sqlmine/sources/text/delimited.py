"""CSV and its relatives. Every field is read as text, so `007` and `1.10` survive."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any

from sqlglot import exp
from sqlglot.errors import SqlglotError

from sqlmine.engine import Run, Subquery, Table
from sqlmine.errors import Error
from sqlmine.sources.opened import Opened, folded
from sqlmine.sources.patterns import TYPES
from sqlmine.sources.text.checks import (
    note_case_variants,
    note_line_breaks,
    refuse_non_numbers,
    refuse_text_order,
    refuse_totals_row,
)
from sqlmine.sources.text.condition import rankings, readings
from sqlmine.sources.text.file import TextFile, TextOptions
from sqlmine.sources.text.header import CsvFormat


class DelimitedFiles(Opened):
    from_text = True

    _files: list[tuple[TextFile, CsvFormat]]
    _options: TextOptions
    _in_folders: list[str]

    @classmethod
    def open(
        cls,
        run: Run,
        label: str,
        texts: Sequence[TextFile],
        options: TextOptions,
        where: str | None,
    ) -> "DelimitedFiles":
        files = [(text, CsvFormat.of(text, options)) for text in texts]
        in_folders = list(dict.fromkeys(name for text in texts for name in text.partition))
        columns = [*files[0][1].names, *in_folders]
        opened = cls(run, label, "", {name: "VARCHAR" for name in columns if name}, where)
        opened._files, opened._options, opened._in_folders = files, options, in_folders
        return opened

    def select(self, columns: Mapping[str, str], *, numbers: Collection[str] = ()) -> Subquery:
        selected = {alias: self.column(name) for alias, name in columns.items()}
        tested = self._tested_columns()
        names = dict.fromkeys([*selected.values(), *tested])
        fields = {name: f"sqlmine_field_{at}" for at, name in enumerate(names, 1)}
        parts = [self._part(*file, fields) for file in self._files]
        staged = self.run.step("text_rows", parts=parts)
        self.run.check("sources/text/ragged_rows", staged=staged)
        if self.run.engine.dialect == "duckdb":  # Spark's step fails by itself
            for part in parts:
                self.run.check("open_quote", **part)
        labels = {name: fields[name] for alias, name in selected.items() if alias not in numbers}
        types = self._held_types(staged, {name: fields[name] for name in tested})
        where = self._read_where(staged, fields, types)
        relation = self.run.sql.fragment(
            "sources/text/typed_fields", staged=staged, fields=fields, types=types
        )
        if where:
            self._check_rankings(relation, where, fields)
        rows = self.run.sql.fragment("sources/condition", relation=relation, where=where)
        if not self._options.as_is:
            refuse_totals_row(self.run, staged, rows)
            note_line_breaks(self.run, staged, labels)
            note_case_variants(self.run, staged, labels)
        ways = {
            alias: (fields[name], "written number" if alias in numbers else "plain", "VARCHAR")
            for alias, name in selected.items()
        }
        kept = self._selected(relation, ways, where)
        amounts = {name: alias for alias, name in selected.items() if alias in numbers}
        refuse_non_numbers(self.run, kept, amounts)
        return kept

    def _part(
        self, file: TextFile, csv_format: CsvFormat, fields: Mapping[str, str]
    ) -> dict[str, Any]:
        positions = {folded(name): at for at, name in enumerate(csv_format.names)}
        partition = file.partition
        constants = {
            field: partition.get(name)
            for name, field in fields.items()
            if folded(name) not in positions
        }
        if missing := [
            name for name in fields if fields[name] in constants and name not in self._in_folders
        ]:
            raise Error(f'{file.path.name} lacks the column "{missing[0]}" that other files have.')
        return file.reading() | {
            "file": file.path.name,
            "csv_format": csv_format,
            "named": max(at for at, name in enumerate(csv_format.names) if name) + 1,
            "header": self._options.header,
            "positions": {
                field: positions[folded(name)]
                for name, field in fields.items()
                if field not in constants
            },
            "constants": constants,
        }

    def _read_where(
        self, staged: Table, fields: Mapping[str, str], types: Mapping[str, str]
    ) -> str | None:
        """The condition, with the field in place of a typed column wherever it means the text."""
        if self._where is None:
            return None
        every = dict.fromkeys([*self.types, *fields.values()], "string") | dict(types)
        with suppress(SqlglotError):
            for where in readings(self._where, self.run.engine.dialect, types, fields):
                with suppress(Error):
                    Opened(self.run, self.label, "", every, where).check_where(None, every)
                    return where
        texts = {name: fields[name] for name in types if types[name] == "string"}
        refuse_non_numbers(self.run, staged, texts, amid_numbers=True)
        self.check_where(None, dict.fromkeys(self.types, "string") | dict(types))
        raise Error(
            f"where does not show which columns of {self.label} it means as text; "
            "write it in plainer SQL, or load the file into a table."
        )

    def _check_rankings(self, relation: str, where: str, fields: Mapping[str, str]) -> None:
        dialect = self.run.engine.dialect
        names = {field: name for name, field in fields.items()}

        def name(side: exp.Expr) -> str:
            text = side.name if isinstance(side, exp.Column) else side.sql(dialect)
            return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), text)

        for pair in rankings(where, dialect):
            if any(labels := ["" if side.is_string else name(side) for side in pair]):
                sides = [side.sql(dialect, comments=False) for side in pair]
                refuse_text_order(self.run, relation, labels, sides)

    def _held_types(self, staged: Table, tested: Mapping[str, str]) -> dict[str, str]:
        if not tested:
            return {}
        fits = self.run.fetch(
            "sources/text/field_types", staged=staged, fields=tested.values(), patterns=TYPES
        )
        if fits:
            return dict(zip(tested, fits[0], strict=True))
        types = {name: self._sampled_type(name) for name in tested}
        for name, held in types.items():
            if held != "string":
                self.run.check(
                    "sources/text/misfit_field",
                    staged=staged,
                    column=name,
                    field=tested[name],
                    type=held,
                    pattern=TYPES[held],
                )
        return types

    def _sampled_type(self, name: str) -> str:
        """For a dry run, which sees only the first lines: the widest type that they fit."""
        rows = (
            file.partition | dict(zip(csv_format.names, row, strict=False))
            for file, csv_format in self._files
            for row in csv_format.sample
        )
        cells = {cell for row in rows if (cell := row.get(name))}
        for sql_type in ("double", "bigint", "timestamp", "boolean"):
            if cells and all(re.fullmatch(TYPES[sql_type], cell) for cell in cells):
                return sql_type
        return "string"

    def _advice(self, name: str) -> str:
        file, csv_format = self._files[0]
        for line, text in enumerate(file.head[csv_format.skip + 1 : 30], csv_format.skip + 1):
            if folded(name) in (
                folded(cell).strip('"') for cell in text.split(csv_format.separator)
            ):
                return f"Line {line + 1} looks like the header, under a title; pass skip={line}."
        advice = super()._advice(name)
        if self._options.header and not advice.startswith("Did"):
            return f"{advice} If that line is data and not a header, pass header=False."
        return advice
