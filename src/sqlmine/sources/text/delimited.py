"""CSV and its relatives. Every field is read as text, so `007` and `1.10` survive."""

from collections.abc import Collection, Mapping, Sequence

from sqlmine.engine import Relation, Run, Subquery
from sqlmine.errors import Error
from sqlmine.sources.missing import likely_markers
from sqlmine.sources.names import folded
from sqlmine.sources.opened import Column, Opened, Scan
from sqlmine.sources.text.checks import (
    note_case_variants,
    note_line_breaks,
    refuse_non_numbers,
    refuse_totals_row,
)
from sqlmine.sources.text.cleaning import Field, clean, labels_among
from sqlmine.sources.text.file import TextFile, TextOptions
from sqlmine.sources.text.header import CsvFormat
from sqlmine.sources.text.staging import Part, part_of, stage
from sqlmine.sources.text.typed_where import typed_where
from sqlmine.sources.where import named_in
from sqlmine.wording import option


class DelimitedFiles(Opened):
    from_text = is_untyped = True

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
        names = filter(None, [*self._files[0][1].names, *self._in_folders])
        super().__init__(run, label, Scan(""), dict.fromkeys(names, "VARCHAR"), where)

    def select(self, columns: Mapping[str, str], *, numbers: Collection[str] = ()) -> Subquery:
        selected = {alias: self.column(name) for alias, name in columns.items()}
        tested = named_in(self.where, self.types)
        names = dict.fromkeys([*selected.values(), *tested])
        fields = {name: f"sqlmine_field_{at}" for at, name in enumerate(names, 1)}
        roles = self.roles(selected, numbers)
        texts = [Field(fields[name], name, roles.get(name, "tested")) for name in names]
        staged, marks = stage(self.run, self._parts(fields), fields.values())
        cleaned, values = clean(self.run, staged, texts, self.missing, marks)
        rows: Relation = cleaned
        where = self.where
        if where is not None:
            samples = {name: self._sample(name) for name in tested}
            rows, where = typed_where(self, where, cleaned, fields, samples)
        if not self._options.as_is:
            if marks:
                refuse_totals_row(self.run, cleaned, rows, where)
            note_line_breaks(self.run, values, labels_among(texts))
            note_case_variants(self.run, values, labels_among(texts))
        self.run.drop(values)
        kept = self.rows(rows, {a: Column(fields[name]) for a, name in selected.items()}, where)
        refuse_non_numbers(self.run, kept, {selected[a]: a for a in selected if a in numbers})
        return kept

    def is_ragged(self) -> bool:
        return any(csv_format.is_ragged for _, csv_format in self._files)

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

    def _parts(self, fields: Mapping[str, str]) -> list[Part]:
        for file, csv_format in self._files:
            known = set(map(folded, [*csv_format.names, *self._in_folders]))
            if absent := [name for name in fields if folded(name) not in known]:
                raise Error(
                    f'{file.path.name} lacks the column "{absent[0]}" that other files have.'
                )
        return [part_of(*file, fields, header=self._options.header) for file in self._files]

    def _sample(self, name: str) -> set[str]:
        rows = (
            file.partition | dict(zip(csv_format.names, row, strict=False))
            for file, csv_format in self._files
            for row in csv_format.sample
        )
        cells = {cell for row in rows if (cell := row.get(name))}
        return cells.difference(likely_markers(cells, self.missing))
