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
    for _ in range(len(abandoned)):
        leased = abandoned.popleft()
        with suppress(duckdb.Error):
            if is_private or not (leased.were_lent and _may_be_read(con, leased)):
                con.sql(sql.statement("drop", names=leased.tables, temporary=not is_private))
                continue
        abandoned.append(leased)


def _may_be_read(con: duckdb.DuckDBPyConnection, leased: Leased) -> bool:
    """A view on a relation, or SQL that names its variable, copies its text and lets it go."""

    def fetch(select: str) -> list[Row]:
        return con.sql(select).fetchall()

    if in_transaction(fetch):  # which a plan that cannot be made would abort
        return True
    readers = [str(view) for (view,) in fetch("select sql from duckdb_views() where not internal")]
    for other in gc.get_referrers(con):
        if isinstance(other, duckdb.DuckDBPyRelation) and "__duckdb_source" in other.sql_query():
            with suppress(duckdb.CatalogException, duckdb.BinderException):
                readers.append(other.explain(format="json"))
    return any(table in reader for reader in readers for table in leased.tables)
