"""Statements on a DuckDB connection that may be the caller's, which must be left as found."""

import os
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from functools import cache
from typing import TypeVar

import duckdb

from sqlmine.engine.base import Row
from sqlmine.engine.duckdb.errors import plain_errors
from sqlmine.engine.render import renderer
from sqlmine.errors import Error

T = TypeVar("T")

USUAL_SETTINGS = {
    "default_order": "ASCENDING",
    "default_null_order": "NULLS_LAST",
    "default_collation": "",
    "integer_division": "false",
    "ieee_floating_point_ops": "true",
    "disable_timestamptz_casts": "false",
    "dialect_compatibility_mode": "NONE",
    "preserve_identifier_case": "preserve_case",
    "calendar": "gregorian",
}
"""The settings that change what SQL means, with the values that the templates are written for."""

_LOST = "This has aborted your open transaction, so its changes are lost; roll it back."


class Session:
    """The engine holds the connection's turn around every call of these methods."""

    def __init__(self, con: duckdb.DuckDBPyConnection) -> None:
        self._con = con
        self._sql = renderer("duckdb")
        self.in_transaction = False
        self.unusual: dict[str, str] = {}
        """The caller's values of those `USUAL_SETTINGS` that differ."""
        self._may_set = True

    def look(self) -> None:
        """Learn the connection's state, which the caller may change between two calls."""
        now = self._settings([*USUAL_SETTINGS, "lock_configuration"])
        self.in_transaction = in_transaction(self.execute)
        self.unusual = {
            name: now[name] for name, usual in USUAL_SETTINGS.items() if now[name] != usual
        }
        # An aborted transaction would refuse to put a setting back.
        self._may_set = now["lock_configuration"] == "false" and not self.in_transaction
        if self.unusual and not self._may_set:
            name, value = next(iter(self.unusual.items()))
            cause = "in an open transaction" if self.in_transaction else "with settings locked"
            raise Error(
                f"The setting {name} = '{value}' would change the meaning of sqlmine's SQL, and "
                f"cannot be set aside {cause}; run RESET {name} first."
            )

    @contextmanager
    def settings(self, *, usual: bool = True, grid: int | None = None) -> Iterator[None]:
        """Not `usual` is for the user's own SQL, where only the case of our aliases is kept.

        With `grid`, GROUP BY counts in an array of 2**grid cells, which beats hashing.
        """
        names = [name for name in self.unusual if usual or name == "preserve_identifier_case"]
        wanted = {name: USUAL_SETTINGS[name] for name in names}
        if grid and self._may_set:
            wanted["perfect_ht_threshold"] = str(grid)
        if not wanted:
            yield
            return
        before = self._settings(list(wanted))
        try:
            self._set(wanted)
            yield
        finally:
            self._set(dict.fromkeys(wanted))
            now = self._settings(list(wanted))
            self._set({name: value for name, value in before.items() if value != now[name]})

    def execute(self, sql: str) -> list[Row]:
        return self.call(lambda: self._con.execute(sql).fetchall())

    def call(self, work: Callable[[], T]) -> T:
        try:
            with plain_errors():
                return self._interruptibly(work)
        except Error as failure:
            if self._is_aborted():
                raise Error(f"{failure} {_LOST}") from failure.__cause__
            raise
        except KeyboardInterrupt as stop:
            if self._is_aborted():
                stop.add_note(_LOST)
            raise

    def _interruptibly(self, work: Callable[[], T]) -> T:
        """DuckDB often misses a Ctrl-C in its own thread, and only the main thread gets one."""
        main = threading.main_thread()
        if threading.current_thread() is not main or not main.is_alive():
            return work()
        running = _worker(os.getpid()).submit(work)
        try:
            return running.result()
        except BaseException:
            while not running.done():
                self._con.interrupt()
                wait([running], timeout=0.05)
            raise
        finally:
            del running  # or a failure's traceback would keep the run alive in a cycle

    def _is_aborted(self) -> bool:
        with suppress(duckdb.Error):
            try:
                if self.in_transaction:
                    self._con.execute("select 1").fetchall()
            except duckdb.TransactionException:
                return True
        return False

    def _settings(self, names: list[str]) -> dict[str, str]:
        (values,) = self.execute(self._sql.statement("read_settings", names=names))
        return dict(zip(names, values, strict=True))

    def _set(self, values: Mapping[str, str | None]) -> None:
        if values:
            self.execute(self._sql.statement("write_settings", values=values))


def in_transaction(fetch: Callable[[str], list[Row]]) -> bool:
    """Outside a transaction, each statement has one of its own."""
    first, second = (fetch("select current_transaction_id()") for _ in range(2))
    return first == second


@cache
def _worker(process: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(max_workers=1, thread_name_prefix="sqlmine")
