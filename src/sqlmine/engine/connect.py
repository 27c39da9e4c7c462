"""Choosing the engine for a connection, and opening one where the user has none."""

from os import PathLike
from pathlib import Path

import duckdb

from sqlmine.arguments import whole_number
from sqlmine.engine.base import Engine
from sqlmine.engine.duckdb_engine import DuckDB
from sqlmine.engine.duckdb_errors import plain_errors
from sqlmine.engine.scratch import scratch_path
from sqlmine.engine.spark_engine import Spark
from sqlmine.errors import Error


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
        con.execute("set enable_progress_bar = false").fetchall()
    return con


def engine_for(con: object) -> Engine:
    if con is None:
        return DuckDB(connect())
    if isinstance(con, duckdb.DuckDBPyConnection):
        return DuckDB(con)
    if type(con).__name__ == "SparkSession":
        return Spark(con)
    raise Error(f"con must be a DuckDB connection or a SparkSession, not a {type(con).__name__}.")
