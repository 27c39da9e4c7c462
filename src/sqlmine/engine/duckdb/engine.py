"""DuckDB as the engine."""

import threading
from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import duckdb

from sqlmine.engine.base import Engine, FileFormat, Inputs, Row
from sqlmine.engine.duckdb.errors import plain_errors
from sqlmine.engine.duckdb.lineage import inputs_in, paths_in
from sqlmine.engine.duckdb.session import USUAL_SETTINGS, Session
from sqlmine.engine.duckdb.sweep import sweep
from sqlmine.engine.lease import Lease, Leased
from sqlmine.engine.render import renderer
from sqlmine.errors import Error
from sqlmine.wording import option


@dataclass
class _Shared:
    """What all the runs on one connection have in common."""

    turn: threading.Lock = field(default_factory=threading.Lock)
    """A connection has one pending result, so they take turns by statement."""
    abandoned: deque[Leased] = field(default_factory=deque)


_SHARED: WeakKeyDictionary[duckdb.DuckDBPyConnection, _Shared] = WeakKeyDictionary()


class DuckDB(Engine):
    """Stores steps as TEMP tables; in the private database as plain ones, which cursors share."""

    dialect = "duckdb"
    con: duckdb.DuckDBPyConnection

    def __init__(self, con: duckdb.DuckDBPyConnection, *, is_private: bool = False) -> None:
        super().__init__(con)
        self.is_private = is_private
        shared = _SHARED.setdefault(con, _Shared())
        self._turn, self._abandoned = shared.turn, shared.abandoned
        self._session = Session(con)
        self._readers = threading.local()
        self._sql = renderer(self.dialect)

    def enter(self) -> None:
        super().enter()
        with self._turn:
            sweep(self.con, self._abandoned, is_private=self.is_private)
            if not self.is_private:
                self._session.look()

    @property
    def has_unusual_settings(self) -> bool:
        return bool(self._session.unusual)

    @property
    def in_transaction(self) -> bool:
        return self._session.in_transaction

    def store(
        self, name: str, selects: Sequence[str], *, grid: int | None, users_settings: bool
    ) -> int:
        rows, place = 0, {"name": name, "temporary": not self.is_private}
        with self._turn, self._session.settings(usual=not users_settings, grid=grid):
            for part, select in enumerate(selects):
                statement = self._sql.statement("store", select=select, part=part, **place)
                rows += self._session.execute(statement)[0][0]
        return rows

    def drop(self, name: str) -> None:
        self._execute(self._sql.statement("drop", names=[name], temporary=not self.is_private))

    def free(self, tables: Collection[str]) -> None:
        if not self.is_forked:
            self._abandoned.append(Leased(tables))
            with self._turn:
                sweep(self.con, self._abandoned, is_private=self.is_private)

    def abandon(self, leased: Leased) -> None:
        self._abandoned.append(leased)
        # From another thread, a statement could make the connection refuse one of the user's.
        is_ours = self.is_private or leased.thread == threading.get_ident()
        if is_ours and not self.is_forked and self._turn.acquire(blocking=False):
            try:
                sweep(self.con, self._abandoned, is_private=self.is_private)
            finally:
                self._turn.release()

    def fetch(self, select: str) -> list[Row]:
        with self._turn, self._session.settings():
            return self._session.execute(select)

    def read(self, select: str) -> list[Row]:
        Engine.enter(self)
        if not self.is_private:
            return self._execute(select)
        with plain_errors():  # on the thread's own cursor, so threads need not take turns
            return self._reader().execute(select).fetchall()

    def columns(self, select: str) -> dict[str, str]:
        # A syntax error would abort the caller's transaction, so a cursor parses first.
        # Binding a relation, unlike DESCRIBE, aborts nothing.
        with self._turn, self._session.settings(usual=False):
            with plain_errors(), self.con.cursor() as cursor:
                statements = cursor.extract_statements(select)
            if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
                raise Error("Expected one SELECT, but the SQL holds another kind of statement.")
            relation = self._session.call(lambda: self.con.sql(select))
            names, types = self._session.call(lambda: (relation.columns, relation.types))
        return dict(zip(_distinct(names), map(str, types), strict=True))

    def tables(self, near: Sequence[str] = ()) -> list[tuple[str, ...]]:
        return self._execute(self._sql.statement("tables"))

    def register(self, name: str, frame: object) -> None:
        if isinstance(frame, duckdb.DuckDBPyRelation) or _is_frame(frame):
            with self._turn:
                self._session.call(lambda: self.con.register(name, frame))
        else:
            raise Error(
                "A source is a table name, a path, a DuckDB relation, an array, or a pandas, "
                f"Polars or Arrow frame, not a {type(frame).__name__}. "
                "Baskets.from_lists also takes a list of lists."
            )

    def unregister(self, name: str) -> None:
        with self._turn:
            self._session.call(lambda: self.con.unregister(name))

    def relation(self, select: str, lease: Lease | None = None) -> duckdb.DuckDBPyRelation:
        with self._turn, self._session.settings():
            reader = self._reader()
            relation = self._session.call(lambda: reader.sql(select))
            if self.has_unusual_settings:  # under which it would otherwise run
                return self._session.call(relation.materialize)
        if lease is not None:
            lease.lend(relation)
        return relation

    def inputs(self, select: str) -> Inputs:
        ((plan,),) = self._execute(self._sql.statement("plan", select=select))
        inputs = inputs_in(plan)
        if not inputs.are_known:
            inputs.paths = paths_in(select, self._views())
        return inputs

    def target(self, table: Sequence[str]) -> tuple[tuple[str, ...], bool]:
        if self.is_private:
            raise Error(
                f"Without {option('con', ...)} there is no database to keep a table; "
                "pass one, or write to a file."
            )
        # Look before writing: a failed CREATE would abort the caller's transaction.
        targets = self.fetch(self._sql.statement("table_target", parts=table))
        if not targets:
            place = ".".join(table[:-1])
            raise Error(f'There is no schema or database "{place}" to write to; create it first.')
        database, schema, read_only, is_view, is_table = targets[0]
        if read_only:
            raise Error(f'The database "{database}" is open read-only; write to a file instead.')
        if is_view:
            raise Error(
                f'"{table[-1]}" is a view, which a table cannot replace; pick another name.'
            )
        return (database, schema, table[-1]), is_table

    def write_file(self, select: str, draft: Path, file_format: FileFormat) -> None:
        self.fetch(self._sql.statement("copy", select=select, path=str(draft), format=file_format))

    def write_table(self, select: str, table: Sequence[str], *, replace: bool) -> None:
        types = self.columns(select)
        self.fetch(
            self._sql.statement(
                "write_table", select=select, parts=table, types=types, replace=replace
            )
        )

    def rehearse(self, select: str) -> None:
        with self._turn, plain_errors(), self.con.cursor() as cursor:
            try:
                cursor.execute(select).fetchall()
            except duckdb.ConversionException:
                raise
            except duckdb.Error:  # a cursor lacks the connection's temporary objects
                return

    def sees_steps_of(self, other: Engine) -> bool:
        are_private = self.is_private and isinstance(other, DuckDB) and other.is_private
        return are_private or super().sees_steps_of(other)

    def scans_by_column(self, name: str) -> bool:
        return name.lower() not in (view.lower() for view, _ in self._views())

    def memory_limit(self) -> int | None:
        limit = self._execute(self._sql.statement("memory_limit"))
        return limit[0][0]  # type: ignore[no-any-return]

    def session_problems(self) -> str:
        return self._sql.fragment("usual_settings", settings=USUAL_SETTINGS)

    def _views(self) -> list[Row]:
        return self._execute(self._sql.statement("views"))

    def _reader(self) -> duckdb.DuckDBPyConnection:
        """The user reads a relation outside any turn, so each thread gets a cursor for that."""
        if not self.is_private:
            return self.con
        if not hasattr(self._readers, "cursor"):
            self._readers.cursor = quiet(self.con.cursor())
        return self._readers.cursor  # type: ignore[no-any-return]

    def _execute(self, sql: str) -> list[Row]:
        with self._turn:
            return self._session.execute(sql)


def quiet(con: duckdb.DuckDBPyConnection) -> duckdb.DuckDBPyConnection:
    con.execute("set enable_progress_bar = false").fetchall()
    return con


def _is_frame(source: object) -> bool:
    library = type(source).__module__.partition(".")[0]
    return library in ("pandas", "polars", "pyarrow") or type(source).__name__ in (
        "PyCapsule",
        "NumpyColumns",
    )


def _distinct(names: Sequence[Any]) -> Sequence[str]:
    if repeated := [name for at, name in enumerate(names) if name in names[:at]]:
        raise Error(f'Two columns are named "{repeated[0]}"; give them different names.')
    return names
