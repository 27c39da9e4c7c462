"""Spark SQL as the engine. Only the SQL and DataFrame API is used, so Spark Connect works too."""

import atexit
import re
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from secrets import token_hex
from typing import Any

from sqlmine.engine.base import Engine, FileFormat, Row
from sqlmine.engine.render import finish, renderer
from sqlmine.engine.scratch import replacing
from sqlmine.errors import Error

SCRATCH_SETTING = "sqlmine.scratch"

_CLAIMS = 25
_LISTED_SCHEMAS = 20
_TYPE_NAMES = {"STRING": "VARCHAR", "INT": "INTEGER", "BINARY": "BLOB", "VOID": "INTEGER"}

# Steps are real tables, which would outlast the session if a result were never closed.
_STORED: dict[str, "Spark"] = {}


@atexit.register
def drop_unclosed(session: object = None) -> None:
    """Drop the tables of results still open: those of one session, or of all."""
    for name, engine in list(_STORED.items()):
        if session is None or engine.con is session:
            with suppress(Error, AttributeError, OSError):  # the last two from a stopped session
                engine.drop(name)


class Spark(Engine):
    """Stores each step as a managed Parquet table: its lineage is cut, and no executor owns it."""

    dialect = "spark"
    lists_urls, keeps_row_order = True, False

    def __init__(self, con: Any) -> None:
        super().__init__(con)
        self._sql = renderer(self.dialect)
        with plain_errors():
            self._schema = con.conf.get(SCRATCH_SETTING, None)
        self.scratch = scratch_prefix(self._schema)
        self._has_scratch = not self._schema

    def store(self, name: str, selects: Sequence[str], grid: int | None) -> int:
        self._require_scratch()
        _STORED[name] = self
        place = {"name": name, "scratch": self.scratch}
        for part, select in enumerate(selects):
            with self._creating(f"{self.scratch}{name}_rows"):
                self.fetch(self._sql.statement("store", select=select, part=part, **place))
        self.fetch(self._sql.statement("name_step", **place))
        return int(self.fetch(f"select count(*) from {name}")[0][0])

    def drop(self, name: str) -> None:
        _STORED.pop(name, None)
        self.unregister(name)
        self.fetch(finish(f"drop table if exists {self.scratch}{name}_rows purge"))

    def fetch(self, select: str) -> list[Row]:
        with self._interruptible():
            frame = self.con.sql(select)
            rows = [tuple(row) for row in frame.collect()]
            maps = {at for row in rows for at, cell in enumerate(row) if isinstance(cell, dict)}
            return _with_ordered_maps(frame, maps) if maps else rows

    def columns(self, select: str) -> dict[str, str]:
        with plain_errors():
            return {name: _type_name(spelt) for name, spelt in self.relation(select).dtypes}

    def tables(self, near: Sequence[str] = ()) -> list[tuple[str, ...]]:
        """Without `near`, those of the current schema and of the first few others."""
        found = self._tables_beside(near)
        if not near:
            with suppress(Error):
                for (schema,) in self.fetch("show schemas")[:_LISTED_SCHEMAS]:
                    found += self._tables_beside((schema.strip("`"), ""))
        return list(dict.fromkeys(found))

    def register(self, name: str, frame: Any) -> None:
        if not hasattr(frame, "createOrReplaceTempView"):
            raise Error(
                "On Spark a source is a table name, a path or a Spark DataFrame, not "
                f"{type(frame).__module__}.{type(frame).__name__}."
            )
        with plain_errors():
            frame.createOrReplaceTempView(name)

    def unregister(self, name: str) -> None:
        with plain_errors():
            self.con.catalog.dropTempView(name)

    def relation(self, select: str) -> Any:
        with plain_errors():
            # Spark runs a command as soon as it is parsed; in brackets only a query parses.
            return self.con.sql(f"(\n{select}\n)")

    def reads(self, select: str, target: Path | Sequence[str]) -> bool:
        with plain_errors():
            files = set(self.relation(select).inputFiles())
            if isinstance(target, Path):
                return any(f"{file}/".startswith(f"{target.resolve().as_uri()}/") for file in files)
            name = finish(".".join(map(self._sql.identifier, target)))
            return name in select or bool(files & set(self.con.table(name).inputFiles()))

    def write_file(self, select: str, path: Path, file_format: FileFormat) -> None:
        """Executors write one ordered part beside the target, which the driver must see too."""
        parts = path.resolve().with_name(f"sqlmine-{token_hex(8)}.parts")
        try:
            with replacing(path) as draft, self._interruptible():
                writer = (
                    self.relation(select).coalesce(1).write.format(file_format.removesuffix("l"))
                )
                writer.options(**_WRITE_OPTIONS).save(parts.as_uri())
                part = next(parts.glob("part-*"), None)
                if part is None:
                    raise Error(
                        f"The executors do not share the folder {path.parent}; write to a table, "
                        "or use .relation.write."
                    )
                if file_format == "json":
                    _lines_as_array(part, draft)
                else:
                    part.replace(draft)
        finally:
            shutil.rmtree(parts, ignore_errors=True)

    def write_table(self, select: str, table: Sequence[str], *, replace: bool) -> None:
        """Overwriting in place would drop the old rows first, so a draft is renamed instead."""
        name, draft, old = (
            finish(".".join(map(self._sql.identifier, (*table[:-1], last))))
            for last in (table[-1], f"sqlmine_{token_hex(4)}_draft", f"sqlmine_{token_hex(4)}_old")
        )
        try:
            with self._creating(draft):
                self.fetch(f"create table {draft} using parquet as\n{select}")
            with self._set_aside(name, old) if replace else nullcontext():
                self.fetch(f"alter table {draft} rename to {name}")
        finally:
            with suppress(Error):
                self.fetch(f"drop table if exists {draft}")

    @contextmanager
    def _set_aside(self, table: str, old: str) -> Iterator[None]:
        """Free a table's name. It is dropped once another has taken it, or else gets it back."""
        with plain_errors():
            exists = self.con.catalog.tableExists(table)
        if exists:
            self.fetch(f"alter table {table} rename to {old}")
        try:
            yield
        except BaseException:
            if exists:
                self.fetch(f"alter table {old} rename to {table}")
            raise
        self.fetch(f"drop table if exists {old}")

    def _tables_beside(self, near: Sequence[str]) -> list[tuple[str, ...]]:
        schema = ".".join(map(self._sql.identifier, near[:-1]))
        ((catalog,),) = self.fetch("select current_catalog()")
        with suppress(Error):
            listed = self.fetch(finish(f"show tables{f' in {schema}' * bool(schema)}"))
            return [
                (near[0] if len(near) == 3 else catalog, space or "main", name)
                for space, name, _ in listed
            ]
        return []

    def _require_scratch(self) -> None:
        if self._has_scratch:
            return
        try:
            self.fetch(finish(f"describe schema {self.scratch.removesuffix('.')}"))
        except Error as failure:
            raise Error(
                f"Cannot store steps in the schema {self._schema!r}; create it, or name another "
                f"with the setting {SCRATCH_SETTING} or --scratch. {failure}"
            ) from failure.__cause__
        self._has_scratch = True

    @contextmanager
    def _creating(self, table: str) -> Iterator[None]:
        """A write that stops leaves a folder and no table. Claim it, so that a DROP removes it."""
        try:
            yield
        except (Error, KeyboardInterrupt) as failure:
            if "[SCHEMA_NOT_FOUND]" in str(failure.__cause__):
                raise
            for _ in range(_CLAIMS):
                with suppress(Error):  # refused until the stopped tasks have removed their files
                    self.fetch(finish(f"create table if not exists {table} (_ int) using parquet"))
                    break
                time.sleep(0.2)
            raise

    @contextmanager
    def _interruptible(self) -> Iterator[None]:
        """Tags belong to a JVM thread, which Ctrl-C cuts off; so stop all, as pyspark means to."""
        with plain_errors():
            try:
                yield
            except KeyboardInterrupt:
                self.con.interruptAll()
                raise


_WRITE_OPTIONS = {
    "header": True,
    "escape": '"',
    "ignoreLeadingWhiteSpace": False,
    "ignoreTrailingWhiteSpace": False,
    "ignoreNullFields": False,
}


def scratch_prefix(schema: str | None) -> str:
    identifier = renderer("spark").identifier
    return "".join(f"{identifier(part)}." for part in schema.split(".")) if schema else ""


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except ImportError:
        raise
    except Exception as failure:
        if type(failure).__module__.partition(".")[0] not in ("pyspark", "py4j", "grpc"):
            raise
        message = str(getattr(failure, "java_exception", failure))
        cause = re.split(r" SQLSTATE|\n", re.sub(r"^\s*\[[\w.]+\] ", "", message))[0]
        raise Error(cause.rstrip(". ") + ".") from failure


def _with_ordered_maps(frame: Any, maps: set[int]) -> list[Row]:
    """A map reaches Python in hash order; a list of its entries keeps the stored one."""
    names = [f"c{at}" for at in range(len(frame.columns))]
    cells = [f"map_entries({name})" if at in maps else name for at, name in enumerate(names)]
    return [
        tuple(
            dict(cell) if at in maps and cell is not None else cell for at, cell in enumerate(row)
        )
        for row in frame.toDF(*names).selectExpr(*cells).collect()
    ]


def _type_name(spelt: str) -> str:
    if element := re.fullmatch(r"(?s)array<(.*)>", spelt):
        return f"{_type_name(element[1])}[]"
    name = spelt.upper().partition(" COLLATE")[0]
    return _TYPE_NAMES.get(name, name)


def _lines_as_array(lines: Path, array: Path) -> None:
    with lines.open("rb") as rows, array.open("wb") as out:
        out.write(b"[")
        out.writelines(b",\n"[at == 0 :] + row.rstrip() for at, row in enumerate(rows))
        out.write(b"\n]\n")
