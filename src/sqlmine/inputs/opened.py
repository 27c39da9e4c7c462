"""A source whose columns are known."""

import unicodedata
from collections.abc import Collection, Mapping

from sqlmine.engine import Run
from sqlmine.errors import Error, suggestion
from sqlmine.inputs.types import is_text

# A JSON column mixes numbers and text; its values are read as text, without their quotes.
_UNWRAPPED = {"JSON": "VARCHAR", "JSON[]": "VARCHAR[]"}


def folded(name: str) -> str:
    """A column name, less the differences that nobody means."""
    return unicodedata.normalize("NFC", name).strip().casefold()


class Opened:
    """A table, view, frame, query, or Parquet or JSON files."""

    from_text = False
    """Whether every column is text only because the file is."""

    def __init__(
        self,
        run: Run,
        label: str,
        relation: str,
        types: Mapping[str, str],
        where: str | None,
        *,
        collated: bool = False,
        stored_as: str | None = None,
    ) -> None:
        self.run = run
        self.label = label
        self.types = {name: _UNWRAPPED.get(held, held) for name, held in types.items()}
        self._json = {name: held for name, held in types.items() if held in _UNWRAPPED}
        self._relation = relation
        self._where = where
        self._collated = collated
        self._stored_as = stored_as

    def column(self, name: str) -> str:
        """The stored spelling of a column's name."""
        if name in self.types:
            return name
        for stored in self.types:
            if folded(stored) == folded(name):
                return stored
        raise Error(f'No column "{name}" in {self.label}. {self._advice(name)}')

    def spelling(self, name: str) -> str:
        """How a result spells a column: as stored, or as typed where headers are loose text."""
        stored = self.column(name)
        return name if self.from_text else stored

    def is_columnar(self) -> bool:
        """Whether a scan of one column costs only that column, as it does not for a view."""
        return self._stored_as is not None and self.run.engine.scans_by_column(self._stored_as)

    def type_of(self, name: str) -> str:
        return self.types[self.column(name)]

    def select(self, columns: Mapping[str, str], *, numbers: Collection[str] = ()) -> str:
        """A SELECT of the rows that pass `where`, with `columns` (alias to the user's name).

        Past this point no user's name appears in SQL. `numbers` are the aliases of amounts, which
        are not checked as labels are. A text file is read here, once for each call.
        """
        selected = {alias: self.column(name) for alias, name in columns.items()}
        exact = [name for name in selected.values() if self._collated and is_text(self.types[name])]
        if self._where is not None:
            self._check_where(self._relation, self.types)
        return self.run.sql.fragment(
            "inputs/select",
            relation=self._relation,
            columns=selected,
            exact=exact,
            json=self._json,
            where=self._where,
        )

    def _check_where(self, relation: str | None, types: Mapping[str, str]) -> None:
        """Bind the condition to the source, and try its literals on a row of NULLs."""
        sql, where = self.run.sql, self._where
        nulls = sql.fragment("inputs/null_row", types=types)
        try:
            self.run.columns(
                sql.fragment("inputs/condition", relation=relation or nulls, where=where)
            )
            self.run.trace.sources.append(
                sql.statement("inputs/condition", relation=nulls, where=where)
            )
            self.run.engine.rehearse(sql.statement("inputs/rehearsal", relation=nulls, where=where))
        except Error as failure:
            raise Error(f"where is not a valid condition on {self.label}: {failure}") from None

    def _advice(self, name: str) -> str:
        return suggestion(name, self.types, "columns")
