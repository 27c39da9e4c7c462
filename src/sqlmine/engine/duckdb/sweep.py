"""Dropping the tables of results that nobody holds any more."""

import gc
from collections import deque
from contextlib import suppress

import duckdb

from sqlmine.engine.base import Row
from sqlmine.engine.duckdb.session import in_transaction
from sqlmine.engine.lease import Leased
from sqlmine.engine.render import renderer


def sweep(con: duckdb.DuckDBPyConnection, abandoned: deque[Leased], *, is_private: bool) -> None:
    """What cannot go now stays in `abandoned` for the next time.

    Unlike `con.execute`, `con.sql` refuses to discard rows that the user has yet to fetch.
    """
    sql = renderer("duckdb")

    def fetch(select: str) -> list[Row]:
        return con.sql(select).fetchall()

    for _ in range(len(abandoned)):
        leased, is_gone = abandoned.popleft(), False
        with suppress(duckdb.Error):
            # A rollback would bring the tables back, and looking for readers could cause one.
            is_pending = not is_private and in_transaction(fetch)
            was_lent = leased.were_lent and not is_private
            if not (
                was_lent and (is_pending or _is_read(con, leased, fetch(sql.statement("views"))))
            ):
                con.sql(sql.statement("drop", names=leased.tables, temporary=not is_private))
                is_gone = not is_pending
        if not is_gone:
            abandoned.append(leased)


def _is_read(con: duckdb.DuckDBPyConnection, leased: Leased, views: list[Row]) -> bool:
    """A view on a relation, or SQL that names its variable, copies its text and lets it go."""
    readers = [str(definition) for _, definition in views]
    for other in gc.get_referrers(con):
        if isinstance(other, duckdb.DuckDBPyRelation) and "__duckdb_source" in other.sql_query():
            with suppress(duckdb.CatalogException, duckdb.BinderException):
                readers.append(other.explain(format="json"))
    return any(table in reader for reader in readers for table in leased.tables)
