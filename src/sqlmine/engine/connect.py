"""Choosing the engine for a connection, and opening one where the user has none."""

import os
import re
from contextlib import suppress
from functools import cache
from os import PathLike
from pathlib import Path

import duckdb

from sqlmine.arguments import optional_whole_number
from sqlmine.engine.base import Engine
from sqlmine.engine.dry import DryRun, Offline, no_spark
from sqlmine.engine.duckdb.engine import DuckDB, quiet
from sqlmine.engine.duckdb.errors import plain_errors
from sqlmine.engine.scratch import scratch_path
from sqlmine.engine.spark.engine import Spark
from sqlmine.errors import Error

_SERVICE = r"(?i)(md|motherduck):|\w+://"


def connect(
    database: str | PathLike[str] | None = None,
    *,
    read_only: bool = True,
    memory_limit: str | None = None,
    threads: int | None = None,
) -> duckdb.DuckDBPyConnection:
    """Open an existing DuckDB database, or one in memory, that spills to a private folder."""
    settings = {"memory_limit": memory_limit, "threads": optional_whole_number("threads", threads)}
    with plain_errors():
        con = duckdb.connect() if database is None else _open(os.fspath(database), read_only)
        # Set afterwards: given at opening, they would bar every other connection to the file.
        for name, value in settings.items():
            if value is not None:
                con.execute(f"set {name} = ?", [value]).fetchall()
        ((folder,),) = con.execute("select current_setting('temp_directory')").fetchall()
        if folder.endswith(".tmp"):  # the default, and not an earlier connection's choice
            with suppress(duckdb.NotImplementedException):  # which means that it is in use
                con.execute("set temp_directory = ?", [str(scratch_path())]).fetchall()
        return quiet(con)


def _open(database: str, read_only: bool) -> duckdb.DuckDBPyConnection:
    if not re.match(_SERVICE, database):
        if not Path(database).is_file():
            raise Error(f"No database file {database}; check the path.")
        database = str(Path(database).absolute())
    try:
        return duckdb.connect(database, read_only=read_only)
    except duckdb.ConnectionException:
        if not read_only:
            raise
        return duckdb.connect(database)  # this process has it open for writing, so share that


def engine_for(con: object, *, dry_run: bool = False) -> Engine:
    if isinstance(con, DryRun):
        return con
    if dry_run:
        return DryRun(con if isinstance(con, Offline) else engine_for(con))
    con = unwrapped(con)
    if con is None:
        return DuckDB(quiet(_private_database(os.getpid()).cursor()), is_private=True)
    if isinstance(con, duckdb.DuckDBPyConnection):
        return DuckDB(con)
    if isinstance(con, Offline):
        raise no_spark()
    if any(kind.__name__ == "SparkSession" for kind in type(con).__mro__):
        return Spark(con)
    raise Error(f"con must be a DuckDB connection or a SparkSession, not a {type(con).__name__}.")


def unwrapped(con: object) -> object:
    """The DuckDB connection behind a wrapper that passes its calls on, as dbt's session does."""
    inner = getattr(getattr(con, "sql", None), "__self__", None)
    return inner if isinstance(inner, duckdb.DuckDBPyConnection) else con


@cache
def _private_database(process: int) -> duckdb.DuckDBPyConnection:
    """One for each process, as opening it takes longer than a small step."""
    con = connect()
    # This cache would never be freed.
    con.execute("set global enable_external_file_cache = false").fetchall()
    return con
