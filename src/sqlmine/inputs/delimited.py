"""CSV and its relatives. Every field is read as text, so `007` and `1.10` survive."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from sqlglot import exp
from sqlglot.errors import SqlglotError

from sqlmine.engine import Run, Table
from sqlmine.errors import Error
from sqlmine.inputs.layout import Layout
from sqlmine.inputs.opened import Opened, folded
from sqlmine.inputs.patterns import TYPES
from sqlmine.inputs.text_checks import (
    check_rows,
    note_case_variants,
    note_line_breaks,
    refuse_non_numbers,
    refuse_text_order,
    refuse_totals_row,
    written_values,
)
from sqlmine.inputs.text_condition import rankings, readings
from sqlmine.inputs.text_file import TextFile, TextOptions

_HIVE_NULL = "__HIVE_DEFAULT_PARTITION__"


class DelimitedFiles(Opened):
    from_text = True

    _files: list[tuple[TextFile, Layout]]
    _options: TextOptions

    @classmethod
    def open(
        cls, run: Run, label: str, paths: Sequence[Path], options: TextOptions, where: str | None
    ) -> "DelimitedFiles":
        texts = [TextFile.open(run, path, options.encoding) for path in paths]
        files = [(text, Layout.of(text, options)) for text in texts]
        columns = [*files[0][1].names, *_partition(paths[0])]
        opened = cls(run, label, "", {name: "VARCHAR" for name in columns if name}, where)
        run.trace.header.append(
            f"The files of {label}, and the order of their columns, are fixed as they are now."
        )
        opened._files, opened._options = files, options
        return opened

    def select(self, columns: Mapping[str, str], *, numbers: Collection[str] = ()) -> str:
        selected = {alias: self.column(name) for alias, name in columns.items()}
        tested = [name for name in self.types if self._where_mentions(name)]
        names = dict.fromkeys([*selected.values(), *tested])
        fields = {name: f"sqlmine_field_{at}" for at, name in enumerate(names, 1)}
        staged = self.run.step(
            "text_rows", parts=[self._part(*file, fields) for file in self._files]
        )
        check_rows(self.run, staged)
        labels = {name: fields[name] for alias, name in selected.items() if alias not in numbers}
        types = self._held_types(staged, {name: fields[name] for name in tested})
        where = self._read_where(staged, fields, types)
        relation = self.run.sql.fragment(
            "inputs/typed_fields", staged=staged, fields=fields, types=types
        )
        if where:
            self._check_rankings(relation, where, fields)
        rows = self.run.sql.fragment("inputs/condition", relation=relation, where=where)
        if not self._options.as_is:
            refuse_totals_row(self.run, staged, rows)
            note_line_breaks(self.run, staged, labels)
            note_case_variants(self.run, staged, labels)
        amounts = {name: fields[name] for alias, name in selected.items() if alias in numbers}
        refuse_non_numbers(self.run, f"({rows}) as kept", amounts)
        aliases = {alias: fields[name] for alias, name in selected.items()}
        return self.run.sql.fragment(
            "inputs/select",
            relation=relation,
            columns=aliases,
            exact=(),
            json={},
            where=where,
        )

    def _part(self, file: TextFile, layout: Layout, fields: Mapping[str, str]) -> dict[str, Any]:
        positions = {folded(name): at for at, name in enumerate(layout.names)}
        partition = _partition(file.path)
        constants = {
            field: partition.get(name)
            for name, field in fields.items()
            if folded(name) not in positions
        }
        if missing := [
            name for name in fields if fields[name] in constants and name not in partition
        ]:
            raise Error(f'{file.path.name} lacks the column "{missing[0]}" that other files have.')
        return file.reading() | {
            "file": file.path.name,
            "layout": layout,
            "named": max(at for at, name in enumerate(layout.names) if name) + 1,
            "header": self._options.header,
            "positions": {
                field: positions[folded(name)]
                for name, field in fields.items()
                if field not in constants
            },
            "constants": constants,
        }

    def _where_mentions(self, name: str) -> bool:
        spelt = folded(name).replace('"', '""')
        return re.search(rf"(?<!\w){re.escape(spelt)}(?!\w)", folded(self._where or "")) is not None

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
                    Opened(self.run, self.label, "", every, where)._check_where(None, every)
                    return where
        texts = {name: fields[name] for name in types if types[name] == "string"}
        refuse_non_numbers(self.run, staged, texts, amid_numbers=True)
        self._check_where(None, dict.fromkeys(self.types, "string") | dict(types))
        raise Error(
            f"where does not show which columns of {self.label} it means as text; "
            "write it in plainer SQL, or load the file into a table."
        )

    def _check_rankings(self, relation: str, where: str, fields: Mapping[str, str]) -> None:
        dialect = self.run.engine.dialect
        names = {field: name for name, field in fields.items()}

        def values(side: exp.Expr) -> list[str]:
            if side.is_string:
                return [side.name]
            return written_values(self.run, relation, side.sql(dialect, comments=False))

        def name(side: exp.Expr) -> str:
            text = side.name if isinstance(side, exp.Column) else side.sql(dialect)
            return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), text)

        for pair in rankings(where, dialect):
            if any(labels := ["" if side.is_string else name(side) for side in pair]):
                refuse_text_order(labels, [values(side) for side in pair])

    def _held_types(self, staged: Table, tested: Mapping[str, str]) -> dict[str, str]:
        if not tested:
            return {}
        fits = self.run.fetch(
            "inputs/field_types", staged=staged, fields=tested.values(), patterns=TYPES
        )
        if fits:
            return dict(zip(tested, fits[0], strict=True))
        return {name: self._sampled_type(name) for name in tested}

    def _sampled_type(self, name: str) -> str:
        """For a dry run, which sees only the first lines."""
        file, layout = self._files[0]
        rows = [
            _partition(file.path) | dict(zip(layout.names, row, strict=False))
            for row in layout.sample
        ]
        cells = [cell for row in rows if (cell := row.get(name))]
        for sql_type, pattern in TYPES.items():
            if cells and all(re.fullmatch(pattern, cell) for cell in cells):
                return {"bigint": "double", "date": "timestamp"}.get(sql_type, sql_type)
        return "string"

    def _advice(self, name: str) -> str:
        file, layout = self._files[0]
        for line, text in enumerate(file.head[layout.skip + 1 : 30], layout.skip + 1):
            if folded(name) in (folded(cell).strip('"') for cell in text.split(layout.separator)):
                return f"Line {line + 1} looks like the header, under a title; pass skip={line}."
        advice = super()._advice(name)
        if self._options.header and not advice.startswith("Did"):
            return f"{advice} If that line is data and not a header, pass header=False."
        return advice


def _partition(path: Path) -> dict[str, str | None]:
    """The columns that Hive keeps in folder names, as in `year=2026/part.csv`."""
    folders = takewhile(lambda folder: "=" in folder, reversed(path.parent.parts))
    return {
        name: None if value == _HIVE_NULL else unquote(value)
        for name, _, value in (folder.partition("=") for folder in folders)
    }
