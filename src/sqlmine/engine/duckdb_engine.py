"""DuckDB as the engine."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import RLock
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import duckdb

from sqlmine.engine import duckdb_lineage
from sqlmine.engine.base import Engine, FileFormat, Row
from sqlmine.engine.duckdb_errors import plain_errors
from sqlmine.engine.render import finish, renderer
from sqlmine.engine.scratch import replacing
from sqlmine.errors import Error

T = TypeVar("T")

# A connection has one pending result, so runs that share it take turns by statement.
_TURNS: WeakKeyDictionary[duckdb.DuckDBPyConnection, RLock] = WeakKeyDictionary()


class DuckDB(Engine):
    dialect = "duckdb"
    con: duckdb.DuckDBPyConnection

    def __init__(self, con: duckdb.DuckDBPyConnection, *, is_private: bool = False) -> None:
        super().__init__(con)
        self._is_private = is_private
        self._turn = _TURNS.setdefault(con, RLock())
        self._worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="sqlmine")
        self._sql = renderer(self.dialect)

    def store(self, name: str, selects: Sequence[str], grid: int | None) -> int:
        with self._turn, self._grid_of(grid):
            return sum(
                self._execute(self._sql.statement("store", name=name, select=select, part=part))[0][
                    0
                ]
                for part, select in enumerate(selects)
            )

    def drop(self, name: str) -> None:
        self._execute(f"drop table if exists temp.main.{name}")

    def fetch(self, select: str) -> list[Row]:
        return self._execute(select)

    def columns(self, select: str) -> dict[str, str]:
        relation = self.relation(select)
        names, types = self._call(lambda: (relation.columns, relation.types))
        return dict(zip(_distinct(names), map(str, types), strict=True))

    def tables(self, near: Sequence[str] = ()) -> list[tuple[str, ...]]:
        return self._execute(
            "select table_catalog, table_schema, table_name from information_schema.tables"
        )

    def register(self, name: str, frame: object) -> None:
        if isinstance(frame, duckdb.DuckDBPyRelation) or _is_frame(frame):
            self._call(lambda: self.con.register(name, frame))
        else:
            raise Error(
                "A source is a table name, a path, a DuckDB relation, or a pandas, Polars or "
                f"Arrow frame, not a {type(frame).__name__}."
            )

    def unregister(self, name: str) -> None:
        self._call(lambda: self.con.unregister(name))

    def relation(self, select: str) -> duckdb.DuckDBPyRelation:
        # A syntax error would abort the caller's transaction, so a cursor parses first.
        # Binding a relation, unlike DESCRIBE, aborts nothing.
        with self._turn, plain_errors(), self.con.cursor() as cursor:
            statements = cursor.extract_statements(select)
        if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
            raise Error("Expected one SELECT, but the SQL holds another kind of statement.")
        return self._call(lambda: self.con.sql(select))

    def reads(self, select: str, target: Path | Sequence[str]) -> bool:
        return duckdb_lineage.reads(self._execute, select, target)

    def write_file(self, select: str, path: Path, file_format: FileFormat) -> None:
        with replacing(path) as draft:
            self._execute(
                self._sql.statement("copy", select=select, path=str(draft), format=file_format)
            )

    def write_table(self, select: str, table: Sequence[str], *, replace: bool) -> None:
        if self._is_private:
            raise Error(
                "Without con= there is no database to keep a table; pass one, or write to a file."
            )
        # Look before writing: a failed CREATE would abort the caller's transaction.
        place = ".".join(table[:-1])
        targets = self._execute(self._sql.statement("table_target", parts=table))
        if not targets:
            raise Error(f'There is no schema or database "{place}" to write to; create it first.')
        database, read_only, is_view = targets[0]
        if read_only:
            raise Error(f'The database "{database}" is open read-only; write to a file instead.')
        if is_view:
            raise Error(
                f'"{table[-1]}" is a view, which a table cannot replace; pick another name.'
            )
        name = ".".join(map(self._sql.identifier, table))
        self._execute(finish(f"create {'or replace ' * replace}table {name} as\n{select}"))

    def rehearse(self, select: str) -> None:
        with self._turn, plain_errors(), self.con.cursor() as cursor:
            try:
                cursor.execute(select).fetchall()
            except duckdb.ConversionException:
                raise
            except duckdb.Error:  # a cursor lacks the connection's temporary objects
                return

    def scans_by_column(self, name: str) -> bool:
        views = self._execute("select lower(view_name) from duckdb_views() where not internal")
        return (name.lower(),) not in views

    def memory_limit(self) -> int | None:
        limit = self._execute("select try(parse_formatted_bytes(current_setting('memory_limit')))")
        return limit[0][0]  # type: ignore[no-any-return]

    @contextmanager
    def _grid_of(self, bits: int | None) -> Iterator[None]:
        """Let GROUP BY count in an array of 2**bits cells, several times faster than by hashing."""
        read = (
            "select current_setting('perfect_ht_threshold'), current_setting('lock_configuration')"
        )
        before, locked = self._execute(read)[0] if bits else (None, True)
        if locked:
            yield
            return
        try:
            self._execute(f"set session perfect_ht_threshold = {bits}")
            yield
        finally:
            with suppress(Error):  # an aborted transaction refuses this too
                self._execute("reset session perfect_ht_threshold")
                if self._execute(read)[0][0] != before:
                    self._execute(f"set session perfect_ht_threshold = {before}")

    def _execute(self, sql: str) -> list[Row]:
        return self._call(lambda: self.con.execute(sql).fetchall())

    def _call(self, work: Callable[[], T]) -> T:
        """Work in another thread, because DuckDB often misses a Ctrl-C in its own."""
        with self._turn, plain_errors():
            running = self._worker.submit(work)
            try:
                return running.result()
            except BaseException:
                while not running.done():
                    self.con.interrupt()
                    wait([running], timeout=0.05)
                raise


def _is_frame(source: object) -> bool:
    library = type(source).__module__.partition(".")[0]
    return library in ("pandas", "polars", "pyarrow") or type(source).__name__ == "PyCapsule"


def _distinct(names: Sequence[Any]) -> Sequence[str]:
    if repeated := [name for at, name in enumerate(names) if name in names[:at]]:
        raise Error(f'Two columns are named "{repeated[0]}"; give them different names.')
    return names
