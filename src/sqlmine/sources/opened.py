"""A source whose columns are known."""

import re
import unicodedata
from collections.abc import Collection, Mapping

from sqlmine.engine import Run, Subquery, Table
from sqlmine.errors import Error, suggestion
from sqlmine.sources.types import NULL, UNKNOWN, element_type, is_float, is_text

# A JSON column mixes numbers and text; its values are read as text, without their quotes.
# A column without a value is read as text too, unless its role asks for another type.
_READ_AS = {"JSON": "VARCHAR", "JSON[]": "VARCHAR[]", NULL: "VARCHAR", f"{NULL}[]": "VARCHAR[]"}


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
        names: Mapping[str, str] | None = None,
    ) -> None:
        """`names` has the user's name of each column that the engine calls something else."""
        self.run = run
        self.label = label
        self._engine_names = {(names or {}).get(name, name): name for name in types}
        self._held = {name: types[known_as] for name, known_as in self._engine_names.items()}
        self.types = {name: _READ_AS.get(held, held) for name, held in self._held.items()}
        self.stores_first = False
        """Whether `select` stores its rows, so that the source is read only once."""
        self._relation = relation
        self._where = where
        self._collated = collated
        self._stored_as = stored_as
        run.trace.sources.append(label)
        if not run.engine.has_catalog:
            run.trace.header.append(
                f"The names and types of the columns of {label} were not checked."
            )

    def column(self, name: str) -> str:
        """The stored spelling of a column's name."""
        if not self.run.engine.has_catalog:  # so it is taken on trust
            self.types.setdefault(name, UNKNOWN)
        if name in self.types:
            return name
        alike = [stored for stored in self.types if folded(stored) == folded(name)]
        if len(alike) > 1:
            raise Error(f'{self.label} has both "{alike[0]}" and "{alike[1]}"; name one exactly.')
        if alike:
            return alike[0]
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

    def expect(self, name: str, sql_type: str) -> None:
        """Give a column this type, if it has no value to say otherwise."""
        if self._held.get(self.column(name)) == NULL:
            self.types[self.column(name)] = sql_type

    def select(self, columns: Mapping[str, str], *, numbers: Collection[str] = ()) -> Subquery:
        """A SELECT of the rows that pass `where`, with `columns` (alias to the user's name).

        Past this point no user's name appears in SQL, and NaN is NULL. `numbers` are the aliases
        of amounts, which are not checked as labels are. A text file is read here, once a call.
        """
        selected = {alias: self._reading(self.column(name)) for alias, name in columns.items()}
        if self._where is not None and self.run.engine.has_catalog:
            self._refuse_unclear_names()
            self.check_where(self._relation, self._engine_types())
        return self._selected(self._relation, selected, self._where)

    def _selected(
        self, relation: str, columns: Mapping[str, tuple[str, str, str]], where: str | None
    ) -> Subquery:
        rows = self.run.sql.fragment(
            "sources/select", relation=relation, columns=columns, where=where
        )
        if where is not None and self.run.engine.in_transaction:
            self._spare_transaction(relation, where)
        # With unusual settings this is the one step that they apply to, as it has the user's SQL.
        stores_first = self.stores_first or self.run.engine.has_unusual_settings
        return Subquery(self._all_of(self._store(rows)) if stores_first else rows)

    def _store(self, rows: str) -> Table:
        return self.run.step("sources/stored_rows", rows=rows, users_settings=True)

    def _all_of(self, relation: object) -> str:
        return self.run.sql.fragment("sources/condition", relation=relation, where=None)

    def _reading(self, name: str) -> tuple[str, str, str]:
        """A column's name in the engine, the way in which `select.sql` reads it, and its type."""
        held, sql_type = self._held.get(name, ""), self.types[name]
        ways = {
            "cast": held in (NULL, f"{NULL}[]"),
            "json": held == "JSON",
            "json list": held == "JSON[]",
            "float": is_float(held),
            "float list": is_float(element_type(held) or ""),
            "exact": self._collated and is_text(held),
            "plain": True,
        }
        return self._engine_names.get(name, name), max(ways, key=ways.__getitem__), sql_type

    def _engine_types(self) -> dict[str, str]:
        return {self._engine_names.get(name, name): held for name, held in self.types.items()}

    def _tested_columns(self) -> list[str]:
        """The columns that `where` may name."""
        spelt = {name: re.escape(folded(name).replace('"', '""')) for name in self.types}
        where = folded(self._where or "")
        return [name for name in spelt if re.search(rf"(?<!\w){spelt[name]}(?!\w)", where)]

    def _refuse_unclear_names(self) -> None:
        for name in self._tested_columns():
            if self._engine_names.get(name, name) != name:
                raise Error(
                    f'SQL ignores letter case, so where cannot tell "{name}" from another column '
                    f"of {self.label}; rename one."
                )

    def check_where(self, relation: str | None, types: Mapping[str, str]) -> None:
        """Bind the condition to the source, and try its literals on a row of NULLs."""
        sql, where = self.run.sql, self._where
        nulls = sql.fragment("sources/null_row", types=types)
        try:
            self.run.columns(
                sql.fragment("sources/condition", relation=relation or nulls, where=where)
            )
            self.run.reads(sql.fragment("sources/condition", relation=nulls, where=where))
            self.run.engine.rehearse(
                sql.statement("sources/rehearsal", relation=nulls, where=where)
            )
        except Error as failure:
            raise Error(f"where is not a valid condition on {self.label}: {failure}") from None

    def _spare_transaction(self, relation: str, where: str) -> None:
        """One more scan, as a value that fails a step would abort the caller's transaction."""
        try:
            self.run.columns(
                self.run.sql.fragment("sources/failing_row", relation=relation, where=where)
            )
        except Error:  # TRY takes no subquery
            return
        if self.run.peek("sources/failing_row", relation=relation, where=where):
            raise Error(
                f"where fails on a value of {self.label}, as it does when text is compared with a "
                "number; put the number in quotes, or use try_cast."
            )

    def _advice(self, name: str) -> str:
        return suggestion(name, self.types, "columns")
