"""Spark SQL as the engine. Only the SQL and DataFrame API is used, so Spark Connect works too."""

import atexit
import re
import shutil
import time
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import cached_property
from pathlib import Path
from secrets import token_hex
from typing import Any
from urllib.parse import unquote, urlsplit

from sqlmine.engine.base import Engine, FileFormat, Inputs, Row
from sqlmine.engine.lease import Lease, Leased
from sqlmine.engine.render import finish, renderer
from sqlmine.errors import Error

SCRATCH_SETTING = "sqlmine.scratch"

_CLAIMS = 25
_LISTED_SCHEMAS = 20
_TYPE_NAMES = {"STRING": "VARCHAR", "INT": "INTEGER", "BINARY": "BLOB", "VOID": "INTEGER"}

_USUAL_SETTINGS = {
    "groupByOrdinal": "true",
    "groupByAliases": "true",
    "orderByOrdinal": "true",
    "lateralColumnAlias.enableImplicitResolution": "true",
    "decimalOperations.allowPrecisionLoss": "true",
    "parser.escapedStringLiterals": "false",
    "parser.quotedRegexColumnNames": "false",
    "ansi.relationPrecedence": "false",
    "files.ignoreCorruptFiles": "false",
    "files.ignoreMissingFiles": "false",
    "legacy.createEmptyCollectionUsingStringType": "false",
    "legacy.createHiveTableByDefault": "false",
    "legacy.exponentLiteralAsDecimal.enabled": "false",
    "legacy.parser.havingWithoutGroupByAsWhere": "false",
    "legacy.setopsPrecedence.enabled": "false",
    "legacy.scalarSubqueryCountBugBehavior": "false",
    "legacy.ctePrecedencePolicy": "corrected|exception",
    "sources.default": "parquet|delta|orc|iceberg",
}
"""Under spark.sql: the settings that change what the steps mean or keep, and their fit values."""

# Steps are real tables, which would outlast the session if a result were never closed.
_STORED: dict[str, "Spark"] = {}
_ABANDONED: deque[Leased] = deque()


@atexit.register
def drop_unclosed(session: object = None) -> None:
    """Drop the tables of results still open: those of one session, or of all."""
    for name, engine in list(_STORED.items()):
        if session is None or engine.con is session:
            engine.free([name])


class Spark(Engine):
    """Stores each step as a managed table: its lineage is cut, and no executor owns it."""

    dialect = "spark"
    lists_urls, keeps_row_order = True, False

    def __init__(self, con: Any) -> None:
        super().__init__(con)
        self._sql = renderer(self.dialect)
        self._schema = self._setting(SCRATCH_SETTING)
        self.scratch = scratch_prefix(self._schema)

    def enter(self) -> None:
        super().enter()
        while _ABANDONED:
            for name in _STORED.keys() & _ABANDONED.popleft().tables:
                _STORED[name].free([name])
        for name, usual in _USUAL_SETTINGS.items():
            value = self._setting(f"spark.sql.{name}")
            if value is not None and value.strip().lower() not in usual.split("|"):
                raise Error(
                    f"With spark.sql.{name} = {value}, sqlmine's steps would not mean what they "
                    f"should; set it to {usual.partition('|')[0]}, or use spark.newSession()."
                )

    def store(
        self, name: str, selects: Sequence[str], *, grid: int | None, users_settings: bool
    ) -> int:
        place = {"name": name, "scratch": self._place}
        _STORED[name] = self
        for part, select in enumerate(selects):
            with self._creating(f"{self._place}{name}_rows"):
                self.fetch(self._sql.statement("store", select=select, part=part, **place))
        self.fetch(self._sql.statement("name_step", **place))
        return int(self.fetch(f"select count(*) from {name}")[0][0])

    def drop(self, name: str) -> None:
        if _STORED.pop(name, None):
            self.unregister(name)
            drop = finish(f"drop table if exists {self._place}{name}_rows")
            try:
                self.fetch(f"{drop} purge")
            except Error:  # not every catalog can skip its trash
                self.fetch(drop)

    def free(self, tables: Collection[str]) -> None:
        for name in () if self.is_forked else tables:
            with suppress(Error, AttributeError, OSError):  # the last two from a stopped session
                self.drop(name)

    def abandon(self, leased: Leased) -> None:
        """They go at the next call, as this one may have cut into a message to the JVM."""
        if not leased.were_lent:  # a DataFrame made from another does not keep that one alive
            _ABANDONED.append(leased)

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

    def relation(self, select: str, lease: Lease | None = None) -> Any:
        with plain_errors():
            # Spark runs a command as soon as it is parsed; in brackets only a query parses.
            frame = self.con.sql(f"(\n{select}\n)")
        if lease is not None:
            lease.lend(frame)
        return frame

    def inputs(self, select: str) -> Inputs:
        """Spark does not promise that its list of files is whole."""
        files = []
        with suppress(Error), plain_errors():
            files = self.relation(select).inputFiles()
        return Inputs(files={Path(unquote(urlsplit(file).path)) for file in files}, are_known=False)

    def target(self, table: Sequence[str]) -> tuple[tuple[str, ...], bool]:
        whole = self._whole_name(table)
        with plain_errors():
            exists = self.con.catalog.tableExists(name := self._quoted(whole))
            kind = self.con.catalog.getTable(name).tableType if exists else "MANAGED"
        if kind != "MANAGED":
            raise Error(
                f"{'.'.join(table)} is {'an external table' if kind == 'EXTERNAL' else 'a view'}, "
                "whose data sqlmine does not replace; drop it yourself, or pick another name."
            )
        return whole, exists

    def write_file(self, select: str, draft: Path, file_format: FileFormat) -> None:
        """Executors write one ordered part beside the draft, which the driver must see too."""
        parts = draft.with_name(f"sqlmine-{token_hex(8)}.parts")
        try:
            with self._interruptible():
                frame = self.relation(select).coalesce(1)
                writer = frame.write.format(file_format.removesuffix("l"))
                writer.options(**_WRITE_OPTIONS).save(f"file:{parts}")  # Hadoop decodes no %20
            part = next(parts.glob("part-*"), None)
            if part is None:
                raise Error(
                    f"The executors do not share the folder {draft.parent}; write to a table, "
                    "or use .relation.write."
                )
            if file_format == "json":
                _lines_as_array(part, draft)
            else:
                shutil.copyfile(part, draft)
        finally:
            shutil.rmtree(parts, ignore_errors=True)

    def write_table(self, select: str, table: Sequence[str], *, replace: bool) -> None:
        """Overwriting in place would drop the old rows first, so a draft is renamed instead."""
        draft, old = ((*table[:-1], f"sqlmine_{token_hex(4)}_{role}") for role in ("draft", "old"))
        try:
            with self._creating(self._quoted(draft)):
                self.fetch(f"create table {self._quoted(draft)} as\n{select}")
            with self._set_aside(table, old) if replace else nullcontext():
                self._rename(draft, table)
        finally:
            with suppress(Error):
                self.fetch(f"drop table if exists {self._quoted(draft)}")

    @contextmanager
    def _set_aside(self, table: Sequence[str], old: Sequence[str]) -> Iterator[None]:
        """Free a table's name. It is dropped once another has taken it, or else gets it back."""
        self._rename(table, old)
        try:
            yield
        except BaseException:
            self._rename(old, table)
            raise
        self.fetch(f"drop table if exists {self._quoted(old)}")

    def _rename(self, table: Sequence[str], name: Sequence[str]) -> None:
        """Spark's own catalog refuses its name in the new one, and others need it."""
        name = name[1:] if name[0].lower() == "spark_catalog" else name
        self.fetch(f"alter table {self._quoted(table)} rename to {self._quoted(name)}")

    def _quoted(self, parts: Sequence[str]) -> str:
        return finish(".".join(map(self._sql.identifier, parts)))

    def _whole_name(self, parts: Sequence[str]) -> tuple[str, ...]:
        """With its catalog and schema, so that a later USE does not change its meaning."""
        (current,) = self.fetch("select current_catalog(), current_schema()")
        return (*current[: max(3 - len(parts), 0)], *parts)

    def _setting(self, name: str) -> str | None:
        """Serverless sessions refuse to read most settings, and do not let them be set either."""
        with suppress(Error), plain_errors():
            return self.con.conf.get(name, None)  # type: ignore[no-any-return]
        return None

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

    @cached_property
    def _place(self) -> str:
        """What precedes the name of a stored step."""
        named = self._schema.split(".") if self._schema else []
        schema = self._quoted(self._whole_name([*named, ""])[:-1])
        try:
            self.fetch(f"describe schema {schema}")
        except Error as failure:
            raise Error(
                f"Cannot store steps in the schema {schema}; create it, or name another "
                f"with the setting {SCRATCH_SETTING} or --scratch. {failure}"
            ) from failure.__cause__
        return f"{schema}."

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
                    self.fetch(finish(f"create table if not exists {table} (_ int)"))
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
