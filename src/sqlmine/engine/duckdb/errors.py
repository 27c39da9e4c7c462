"""DuckDB's failures, each retold as one sentence with the likely fix."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from sqlmine.errors import Error
from sqlmine.wording import either, option

_RETELLINGS = {
    r'Could not set lock on file "(.*?)"': (
        "Another process has {0} open and locked; close it there, or work on a copy."
    ),
    r"No space left on device|Disk quota exceeded|File too large": (
        "The disk is full; free some space, or point temp_directory at a larger disk."
    ),
    r"max_temp_directory_size": (
        "DuckDB ran out of room to spill to disk; free some space, raise "
        "max_temp_directory_size, or point temp_directory at a larger disk."
    ),
    r"no temporary directory is specified|Failed to create directory|duckdb_temp_": (
        "DuckDB needed to spill to disk and could not; run SET temp_directory = 'a writable "
        "folder' on the connection, or raise {memory}."
    ),
    r"Out of Memory Error": (
        "DuckDB ran out of memory; raise {memory}, use fewer threads, or raise the threshold."
    ),
    r"(?s)Line: (\d+).*Expected Number of Columns": (
        "Line {0} has more fields than the header; quote values that contain the separator."
    ),
    r"(?s)Line: (\d+).*unterminated quote": (
        "Line {0} has a quoted value that is not closed where its field ends; "
        "double the quotes inside a quoted value."
    ),
    r"not created by this connection|created by another Connection|from another connection": (
        "The relation belongs to another connection; pass that connection as {con}."
    ),
    r"Data type 'Sparse": "DuckDB cannot read sparse columns; pass frame.sparse.to_dense().",
    r"same database file with a different configuration": (
        "This process has that database open read-only, or with settings of its own; pass that "
        "connection as {con}, or close it first."
    ),
    r"Current transaction is aborted": "The connection's transaction has failed; roll it back.",
    r"Connection (has )?already (been )?closed": "The connection is closed.",
}


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except duckdb.Error as failure:
        raise Error(_retell(str(failure))) from failure


def _retell(message: str) -> str:
    for pattern, retelling in _RETELLINGS.items():
        if found := re.search(pattern, message):
            options = {"memory": option("memory_limit"), "con": either("con=", "con= in Python")}
            return retelling.format(*found.groups(), **options)
    cause = re.split(r"\n\s*\n|\n\s*Candidate functions", message)[0]
    return " ".join(re.sub(r"^[\w ]+ Error: ", "", cause).split()).rstrip(".") + "."
