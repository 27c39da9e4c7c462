"""Parquet and JSON files as a table, and the check that an engine reads the files that it should."""

import glob
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from sqlmine.engine import Run, Subquery
from sqlmine.errors import Error
from sqlmine.sources.file_names import HIDDEN, NOT_DATA
from sqlmine.sources.files import Files
from sqlmine.sources.opened import Opened, folded
from sqlmine.sources.partitions import HIVE_NULL, partition_types
from sqlmine.sources.patterns import TYPES
from sqlmine.sources.table_formats import TABLE_FORMATS
from sqlmine.sources.types import NULL, is_integer, may_be_renamed
from sqlmine.sources.urls import Url

# Outside the quoted names of a struct's fields, the types that DuckDB guesses from JSON's text.
_GUESSED = re.compile(r'("(?:[^"]|"")*")|\b(?:UUID|TIME|DATE|TIMESTAMP)(?: WITH TIME ZONE)?\b(?! )')


def open_files(run: Run, label: str, files: Files, where: str | None) -> Opened:
    check_listing(run, files, fixed=False)
    place = _place(files, fixed=False) | {"native_partitions": False}
    return _open(run, label, files.kind, place, partition_types(files), where)


def open_url(run: Run, url: Url, where: str | None) -> Opened:
    if url.wanted and run.engine.has_catalog:
        _check_remote_listing(run, url)
    place = {
        "url": url,
        "patterns": [url.pattern + url.query],
        # DuckDB would take the folders above for partitions too.
        "native_partitions": url.wanted is not None and "=" not in url.root,
    }
    return _open(run, url.path, url.kind, place, {}, where)


def check_listing(run: Run, files: Files, *, fixed: bool) -> None:
    """Stop, above all in a later run of a script, unless just the data files are read.

    With `fixed`, these are the files of today.
    """
    if run.engine.lists_urls and (hidden := [p for p in files.paths if re.match(HIDDEN, p.name)]):
        raise Error(f"Spark skips a file with a name like {hidden[0].name}; rename it.")
    if files.wanted:
        types = {} if fixed else partition_types(files)
        run.check(
            "file_listing",
            **_place(files, fixed=fixed),
            wanted=files.wanted,
            skipped=files.skipped,
            tables=TABLE_FORMATS,
            typed={name: TYPES[held] for name, held in types.items() if held != "string"},
            hive_null=HIVE_NULL,
            escape=re.escape,
        )


def _check_remote_listing(run: Run, url: Url) -> None:
    table = re.sub(r"(/[^/]*=[^/]*)+$", "", url.root)
    if run.engine.lists_urls:
        # Spark lists no hidden file unasked, and a failure costs it no transaction.
        for table_format in TABLE_FORMATS:
            is_there = False
            with suppress(Error):
                marker = f"{table}/{table_format.marker}"
                is_there = bool(run.columns(run.sql.fragment("any_file", pattern=marker)))
            if is_there:
                raise Error(table_format.refusal(table, run.engine.dialect))
    run.check(
        "url_listing",
        url=url,
        table=table,
        tables=TABLE_FORMATS,
        skipped=f"{HIDDEN}|{NOT_DATA}",
    )


def _place(files: Files, *, fixed: bool) -> dict[str, Any]:
    root = files.root.as_posix().rstrip("/")
    globs = [] if fixed else files.patterns
    return {
        "url": None,
        "root": root,
        "escaped_root": glob.escape(root),
        "globs": globs,
        "names": files.names,
        "is_folder": files.wanted == "**",
        "patterns": [
            f"{glob.escape(root)}/{pattern}" for pattern in globs or map(glob.escape, files.names)
        ],
    }


def _open(
    run: Run,
    label: str,
    kind: str,
    place: Mapping[str, Any],
    partitions: Mapping[str, str],
    where: str | None,
) -> Opened:
    def scan(**options: Any) -> str:
        defaults = {"columns": None, "with_path": False}
        return run.sql.fragment(f"read_{kind}", **place, **defaults | options)

    if not run.engine.has_catalog:
        return Opened(run, label, scan(), {}, where)
    stored = run.columns(f"select * from {scan()}")
    is_guessed = kind == "json" and run.engine.dialect == "duckdb"
    columns = {name: _as_written(held) for name, held in stored.items()} if is_guessed else None
    relation = scan(columns=columns, with_path=bool(partitions))
    if partitions:
        relation = run.sql.fragment(
            "sources/partitioned",
            scan=relation,
            stored=[name for name in stored if folded(name) not in map(folded, partitions)],
            shadowed={folded(name): name for name in stored},
            partitions=partitions,
            depth=place["root"].count("/") + 1,
            hive_null=HIVE_NULL,
            escape=re.escape,
            folded=folded,
        )
    types = run.columns(f"select * from {relation}") if partitions or columns else stored
    if is_guessed:
        types |= {
            name: NULL for name in types if stored.get(name) == NULL and name not in partitions
        }
        return _JsonFiles(run, label, relation, types, where, patterns=place["patterns"])
    if run.engine.dialect == "duckdb" and may_be_renamed(list(stored)):
        run.check("parquet_names", patterns=place["patterns"])
    return Opened(
        run, label, relation, types, where, stored_as=label if kind == "parquet" else None
    )


def _as_written(sql_type: str) -> str:
    return _GUESSED.sub(lambda found: found[1] or "VARCHAR", sql_type).replace(NULL, "VARCHAR")


class _JsonFiles(Opened):
    """JSON under the names and types that DuckDB found, where these lose nothing."""

    def __init__(self, *source: Any, patterns: list[str]) -> None:
        super().__init__(*source)
        self._patterns = patterns

    def select(self, columns: Mapping[str, str], *, numbers: Collection[str] = ()) -> Subquery:
        labels = {self.column(name) for alias, name in columns.items() if alias not in numbers}
        used = [*map(self.column, columns.values()), *self._tested_columns()]
        held = {name: self.types[name].removesuffix("[]") for name in used}
        self.run.check(
            "json_values",
            patterns=self._patterns,
            names=list(held),
            whole=[name for name in held if is_integer(held[name])],
            rounded=[name for name in held if held[name] == "DOUBLE" and name in labels],
        )
        return super().select(columns, numbers=numbers)
