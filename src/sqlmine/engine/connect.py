"""Choosing the engine for a connection, and opening one where the user has none."""

import os
from functools import cache
from os import PathLike
from pathlib import Path

import duckdb

from sqlmine.arguments import whole_number
from sqlmine.engine.base import Engine
from sqlmine.engine.duckdb_engine import DuckDB
from sqlmine.engine.duckdb_errors import plain_errors
from sqlmine.engine.offline import Absent, Offline
from sqlmine.engine.scratch import scratch_path
from sqlmine.engine.spark_engine import Spark
from sqlmine.errors import Error

_NO_PROGRESS_BAR = "set enable_progress_bar = false"


def connect(
    database: str | PathLike[str] | None = None,
    *,
    read_only: bool = True,
    memory_limit: str | None = None,
    threads: int | None = None,
) -> duckdb.DuckDBPyConnection:
    """Open an existing DuckDB file, or an in-memory database, that spills to a private folder."""
    config: dict[str, str | bool | int | float | list[str]] = {
        "temp_directory": str(scratch_path())
    }
    if memory_limit is not None:
        config["memory_limit"] = memory_limit
    if threads is not None:
        config["threads"] = whole_number("threads", threads)
    if database is not None and not Path(database).is_file():
        raise Error(f"No database file {database}; check the path.")
    with plain_errors():
        if database is None:
            con = duckdb.connect(config=config)
        else:
            con = duckdb.connect(Path(database), read_only=read_only, config=config)
        con.execute(_NO_PROGRESS_BAR).fetchall()
    return con


def engine_for(con: object) -> Engine:
    if con is None:
        cursor = _private_database(os.getpid()).cursor()
        cursor.execute(_NO_PROGRESS_BAR).fetchall()
        return DuckDB(cursor, is_private=True)
    if isinstance(con, duckdb.DuckDBPyConnection):
        return DuckDB(con)
    if isinstance(con, Offline):
        return Absent(con)
    if any(kind.__name__ == "SparkSession" for kind in type(con).__mro__):
        return Spark(con)
    raise Error(f"con must be a DuckDB connection or a SparkSession, not a {type(con).__name__}.")


@cache
def _private_database(process: int) -> duckdb.DuckDBPyConnection:
    """One for each process, as opening it takes longer than a small step.

    Each cursor has its own temporary tables, which go when the last result on it does.
    """
    con = connect()
    con.execute(
        "set global enable_external_file_cache = false"
    ).fetchall()  # it would never be freed
    return con
