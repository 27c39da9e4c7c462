"""Whether to work on a copy of the source, or to read the source itself again."""

from sqlmine.engine import Run, Subquery
from sqlmine.sources.opened import Opened

_ROWS_WORTH_REREADING = 100_000
_MOST_COLUMNS = 60
"""Each column gets a scan of its own, and planning those takes longer with every column."""


def is_cheaper_to_reread(run: Run, opened: Opened, rows: Subquery, columns: int) -> bool:
    """A large table or Parquet file keeps its text in dictionaries, which a copy would lose.

    Only a writer can then make two scans differ, so the caller must check that they agree.
    """
    if columns > _MOST_COLUMNS or opened.where is not None or not opened.is_columnar():
        return False
    counts = run.peek("clusters/table/total", rows=rows, carried=())
    return any(count >= _ROWS_WORTH_REREADING for (count,) in counts)
