"""A source whose columns are known."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from sqlmine.engine import Relation, Run, Subquery, Table
from sqlmine.errors import Error, suggestion
from sqlmine.sources.missing import Markers, without_markers
from sqlmine.sources.names import expanded
from sqlmine.sources.names import folded as folded
from sqlmine.sources.text.cleaning import Role
from sqlmine.sources.types import NULL, UNKNOWN, element_type, is_float, is_text
from sqlmine.sources.where import check_where, named_in, spare_transaction
from sqlmine.wording import option

# A JSON column mixes numbers and text; its values are read as text, without their quotes.
# A column without a value is read as text too, unless its role asks for another type.
_READ_AS = {"JSON": "VARCHAR", "JSON[]": "VARCHAR[]", NULL: "VARCHAR", f"{NULL}[]": "VARCHAR[]"}


@dataclass(frozen=True)
class Scan(Relation):
    """The user's table, query or files, as they are written after FROM."""

    sql: str

    def __str__(self) -> str:
        return self.sql

    def whole(self, run: Run) -> str:
        """A SELECT of every row and column."""
        return run.sql.fragment("sources/condition", relation=self, where=None)


class Column(NamedTuple):
    name: str
    """As the engine knows it."""
    way: str = "plain"
    """Which expression of `select.sql` reads it."""
    type: str = "VARCHAR"


class Opened:
    """A table, view or query. Files and frames add their own checks."""

    from_text = False
    """Whether every column is text only because the file is."""
    is_untyped = False
    """Whether text may stand for numbers and dates, as it does in CSV and JSON."""
    missing: Markers | None = None
    stores_first = False
    """Whether `select` stores its rows, so that the source is read only once."""

    def __init__(
        self,
        run: Run,
        label: str,
        relation: Relation,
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
        self.relation = relation
        self.where = where
        self._engine_names = {(names or {}).get(name, name): name for name in types}
        self._held = {name: types[known_as] for name, known_as in self._engine_names.items()}
        self.types = {name: _READ_AS.get(held, held) for name, held in self._held.items()}
        self._flags: set[str] = set()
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
        raise Error(f'No column "{name}" in {self.label}. {self.advice(name)}')

    def listed(self, names: Iterable[str], *, but: Iterable[str] = ()) -> tuple[str, ...]:
        """A list of columns, with each pattern such as `Item*` spelt out."""
        return tuple(expanded(names, self.types, {*map(self.column, but)}))

    def advice(self, missing: str) -> str:
        return suggestion(missing, self.types, "columns")

    def spelling(self, name: str) -> str:
        """How a result spells a column: as stored, or as typed where headers are loose text."""
        stored = self.column(name)
        return name if self.from_text else stored

    def is_columnar(self) -> bool:
        """Whether a scan of one column costs only that column, as it does not for a view."""
        return self._stored_as is not None and self.run.engine.scans_by_column(self._stored_as)

    def is_ragged(self) -> bool:
        """Whether the rows differ in length, as only those of text can."""
        return False

    def type_of(self, name: str) -> str:
        return self.types[self.column(name)]

    def expect(self, name: str, sql_type: str) -> None:
        """Give a column this type, if it has no value to say otherwise."""
        if self._held.get(self.column(name)) == NULL:
            self.types[self.column(name)] = sql_type

    def expect_flags(self, names: Iterable[str]) -> None:
        """In these columns of a file, a marker such as `?` is no value."""
        self._flags.update(map(self.column, names))

    def roles(self, selected: Mapping[str, str], numbers: Collection[str]) -> dict[str, Role]:
        """What each selected column is read for."""
        labels = {name for alias, name in selected.items() if alias not in numbers} - self._flags
        return {name: "label" if name in labels else "number" for name in selected.values()}

    def select(self, columns: Mapping[str, str], *, numbers: Collection[str] = ()) -> Subquery:
        """The rows that pass `where`, with `columns` (alias to the user's name).

        Past this point no user's name appears in SQL, and NaN is NULL. `numbers` are the aliases
        of amounts, which are not checked as labels are. A text file is read here, once a call.
        """
        names = {alias: self.column(name) for alias, name in columns.items()}
        if self.run.engine.has_catalog:
            if self.where is not None:
                self._check_where(self.where)
            self.check(list(names.values()), {names[alias] for alias in names.keys() - numbers})
        return self.read(self._without_missing(), names, numbers)

    def read(
        self, relation: Relation, names: Mapping[str, str], numbers: Collection[str]
    ) -> Subquery:
        """What `select` gives, once its columns are checked."""
        return self.rows(relation, {a: self.as_read(name) for a, name in names.items()}, self.where)

    def check(self, selected: list[str], labels: Collection[str]) -> None:
        """Refuse columns that would be misread. Among `labels`, values must stay distinct."""

    def rows(
        self, relation: Relation, columns: Mapping[str, Column], where: str | None
    ) -> Subquery:
        rows = self.run.subquery("sources/select", relation=relation, columns=columns, where=where)
        # With unusual settings this is the one step that they apply to, as it has the user's SQL.
        if not (self.stores_first or self.run.engine.has_unusual_settings):
            return rows
        stored, same = self.store(rows), {alias: Column(alias) for alias in columns}
        return self.run.subquery("sources/select", relation=stored, columns=same, where=None)

    def store(self, rows: Subquery) -> Table:
        return self.run.step("sources/stored_rows", rows=rows, users_settings=True)

    def as_read(self, name: str) -> Column:
        held = self._held.get(name, "")
        ways = {
            "cast": held in (NULL, f"{NULL}[]"),
            "json": held == "JSON",
            "json list": held == "JSON[]",
            "float": is_float(held),
            "float list": is_float(element_type(held) or ""),
            "exact": self._collated and is_text(held),
        }
        way = next((way for way, fits in ways.items() if fits), "plain")
        return Column(self._engine_names.get(name, name), way, self.types[name])

    def _without_missing(self) -> Relation:
        if not self.missing:
            return self.relation
        if self.where is not None and not self.run.engine.has_catalog:
            raise Error(
                f"Without Spark, {option('missing')} cannot go with {option('where')}; "
                "put the condition in a query."
            )
        held = {self._engine_names.get(n, n): self._held.get(n, UNKNOWN) for n in self.types}
        return without_markers(self.run, self.relation, held, self.missing)

    def _check_where(self, where: str) -> None:
        for name in named_in(where, self.types):
            if self._engine_names[name] != name:
                raise Error(
                    f'SQL ignores letter case, so {option("where")} cannot tell "{name}" from '
                    f"another column of {self.label}; rename one."
                )
        types = {self._engine_names[name]: held for name, held in self.types.items()}
        check_where(self.run, self.label, where, types, self.relation)
        spare_transaction(self.run, self.label, where, self.relation)
