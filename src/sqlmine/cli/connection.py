"""Opening the engine that the options name."""

import importlib
import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from typing import Any

import click

from sqlmine.engine import Offline, connect
from sqlmine.engine.dry import DryRun
from sqlmine.engine.spark.engine import SCRATCH_SETTING, drop_unclosed, plain_errors
from sqlmine.errors import Error

_ENGINES = (None, "duckdb", "spark")


@dataclass(frozen=True)
class Connection:
    db: str | None
    memory_limit: str | None
    threads: int | None
    spark: str | None
    dialect: str | None
    scratch: str | None
    is_needed: bool = True
    """False for the plain SQL of a database that is not here, whose names are taken on trust."""

    @property
    def sql_dialect(self) -> str:
        return self.dialect or ("duckdb" if self.spark is None else "spark")

    def for_plain_sql(self, *, dry_run: bool) -> "Connection":
        """There --dialect names only the SQL to write, unless no engine is named or needed."""
        if self.db or self.spark or not dry_run:
            return replace(self, dialect=None)
        return self if self.dialect in _ENGINES else replace(self, dialect=None, is_needed=False)

    def check(self, *, dry_run: bool) -> None:
        if self.dialect not in _ENGINES:
            raise click.UsageError(
                f"--dialect {self.dialect} is only for --plain-sql; a script is for duckdb or spark."
            )
        on_spark = self.spark is not None or self.dialect == "spark"
        if on_spark and (self.db or self.memory_limit or self.threads is not None):
            raise click.UsageError("--db, --memory-limit and --threads are for DuckDB, not Spark.")
        if self.scratch is not None and not on_spark:
            raise click.UsageError("--scratch goes with --spark or --dialect spark.")
        if self.spark is not None and self.dialect == "duckdb":
            raise click.UsageError("--spark and --dialect duckdb name different engines.")
        if on_spark and self.spark is None and not dry_run:
            raise click.UsageError("--dialect spark goes with --dry-run; to run, give --spark.")

    @contextmanager
    def open(self, *, read_only: bool) -> Iterator[Any]:
        if self.spark is not None:
            with _spark_session(self.spark, self.scratch) as session:
                yield session
        elif self.dialect == "spark":
            yield Offline("spark", self.scratch)
        elif not self.is_needed:
            yield DryRun(None)
        else:
            con = connect(
                self.db, read_only=read_only, memory_limit=self.memory_limit, threads=self.threads
            )
            with closing(con):
                yield con


@contextmanager
def _spark_session(address: str, scratch: str | None) -> Iterator[Any]:
    """Other settings, such as the metastore, come from Spark's own spark-defaults.conf."""
    # These would print a stack trace beside each error's one line, and at Ctrl-C.
    logging.getLogger("SQLQueryContextLogger").disabled = True
    logging.getLogger().addHandler(logging.NullHandler())
    try:
        builder = importlib.import_module("pyspark.sql").SparkSession.builder.appName("sqlmine")
        builder = (
            builder.remote(address) if address.startswith("sc://") else builder.master(address)
        )
        with plain_errors():
            session = builder.config("spark.ui.showConsoleProgress", "false").getOrCreate()
    except ImportError as failure:
        raise Error('--spark needs the spark extra; pip install "sqlmine[spark]".') from failure
    except Error as failure:
        raise Error(f"Cannot start Spark (it needs Java 17 or later): {failure}") from failure
    try:
        if scratch is not None:
            with plain_errors():
                session.conf.set(SCRATCH_SETTING, scratch)
        yield session
    finally:
        drop_unclosed(session)
        session.stop()
