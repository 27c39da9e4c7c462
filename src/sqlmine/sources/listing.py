"""Checks that an engine reads just the files that hold data, above all when a script runs again."""

import re
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from pathlib import Path

from sqlmine.engine import Run
from sqlmine.errors import Error
from sqlmine.sources.file_names import HIDDEN, NOT_DATA
from sqlmine.sources.files import Files
from sqlmine.sources.names import has_marks_of_a_result
from sqlmine.sources.partitions import HIVE_NULL
from sqlmine.sources.patterns import TYPES
from sqlmine.sources.table_formats import TABLE_FORMATS
from sqlmine.sources.urls import Url


def check_listing(run: Run, files: Files, partitions: Mapping[str, str]) -> None:
    """`partitions` has the type of each column that folders' names give."""
    if run.engine.lists_urls and (hidden := [p for p in files.paths if re.match(HIDDEN, p.name)]):
        raise Error(f"Spark skips a file with a name like {hidden[0].name}; rename it.")
    if files.wanted:
        values = {name: TYPES.get(held, "[^/]*") for name, held in partitions.items()}
        folders = {
            name: (
                f"(?i)(^|/){re.escape(name)}=[^/]*/",
                f"(^|/){re.escape(name)}=({fitting}|NULL|{HIVE_NULL})/",
            )
            for name, fitting in values.items()
        }
        run.check(
            "file_listing",
            files=files,
            skipped=files.skipped,
            tables=TABLE_FORMATS,
            partitions=folders,
        )


def check_remote_listing(run: Run, url: Url) -> None:
    table = re.sub(r"(/[^/]*=[^/]*)+$", "", url.folder)
    # Spark lists no hidden file unasked, and a failure costs it no transaction.
    for table_format in TABLE_FORMATS if run.engine.lists_urls else ():
        if _exists(run, f"{table}/{table_format.marker}"):
            raise Error(table_format.refusal(table, run.engine.dialect))
    run.check(
        "url_listing",
        url=url,
        table=table,
        skipped=f"{HIDDEN}|{NOT_DATA}",
        tables=TABLE_FORMATS,
        partitions={},
    )


def refuse_result_among_data(
    paths: list[Path], columns_of: Callable[[Path], Collection[str]]
) -> None:
    kinds = {has_marks_of_a_result(columns_of(path)): path for path in paths}
    if len(kinds) > 1:
        raise Error(
            f"{kinds[True]} is a result of sqlmine, and would be read as data together with "
            f"{kinds[False].name}; move it, or name the other files with a glob."
        )


def _exists(run: Run, pattern: str) -> bool:
    with suppress(Error):
        return bool(run.columns(run.sql.fragment("any_file", pattern=pattern)))
    return False
