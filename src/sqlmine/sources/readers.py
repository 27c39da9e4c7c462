"""How the engines' readers of files and frames differ, beyond what their templates spell."""

from dataclasses import dataclass

from sqlmine.engine import Run


@dataclass(frozen=True)
class Readers:
    in_process: bool = False
    """They read a download, an Arrow stream or a frame's Python objects where these lie."""
    guess_json_types: bool = False
    """They take some JSON text for times or UUIDs, unless they are told the columns."""
    drop_open_quotes: bool = False
    """At a quote that is never closed they drop the rest of a CSV file, and do not fail."""
    list_schemas: bool = False
    """A SELECT can list the columns of each file."""


_READERS = {
    "duckdb": Readers(
        in_process=True, guess_json_types=True, drop_open_quotes=True, list_schemas=True
    ),
    "spark": Readers(),
}


def readers(run: Run) -> Readers:
    return _READERS[run.engine.dialect]
