"""Parquet and JSON files as a table."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from sqlmine.engine import Relation, Run, Subquery
from sqlmine.sources.files import Files
from sqlmine.sources.json_text import cleaned_json
from sqlmine.sources.listing import check_listing, check_remote_listing, refuse_result_among_data
from sqlmine.sources.names import folded, has_marks_of_a_result, may_be_renamed
from sqlmine.sources.opened import Opened, Scan
from sqlmine.sources.partitions import HIVE_NULL, partition_types
from sqlmine.sources.readers import readers
from sqlmine.sources.types import NULL, is_integer
from sqlmine.sources.urls import Url
from sqlmine.sources.where import named_in

# Outside the quoted names of a struct's fields, the types that DuckDB guesses from JSON's text.
_GUESSED = re.compile(r'("(?:[^"]|"")*")|\b(?:UUID|TIME|DATE|TIMESTAMP)(?: WITH TIME ZONE)?\b(?! )')

# The types whose numbers each kind of float rounds together.
_ROUNDED_BY = {"FLOAT": "INTEGER|BIGINT|HUGEINT|DECIMAL", "DOUBLE": "BIGINT|HUGEINT|DECIMAL"}


@dataclass(frozen=True)
class _Reader:
    """The engine's call that reads the files."""

    run: Run
    files: Files | Url
    finds_partitions: bool = False
    """Whether DuckDB makes columns of folders' names by itself."""
    columns: Mapping[str, str] | None = None
    with_path: bool = False

    def scan(self) -> Scan:
        return Scan(self.run.sql.fragment(f"read_{self.files.kind}", **vars(self)))

    def types(self) -> dict[str, str]:
        return self.run.columns(self.scan().whole(self.run))


def open_files(run: Run, label: str, files: Files, where: str | None) -> Opened:
    partitions = partition_types(files)
    check_listing(run, files, partitions)
    return _FileTable(label, _Reader(run, files), partitions, where)


def open_url(run: Run, url: Url, where: str | None) -> Opened:
    # DuckDB would take folders above the source, such as `env=prod`, for partitions too.
    is_below_partition = "=" in url.folder
    reader = _Reader(run, url, finds_partitions=bool(url.wanted) and not is_below_partition)
    if not run.engine.has_catalog:
        return Opened(run, url.path, reader.scan(), {}, where)
    if url.wanted:
        check_remote_listing(run, url)
    partitions = _partitions_below(reader, url) if url.wanted and is_below_partition else {}
    return _FileTable(url.path, reader, partitions, where)


def _partitions_below(reader: _Reader, url: Url) -> dict[str, str]:
    others = {*reader.types(), *re.findall(r"([^/=]+)=", url.folder)}
    every = replace(reader, finds_partitions=True).types()
    return {
        name: "string" if held == "VARCHAR" else held
        for name, held in every.items()
        if name not in others
    }


class _FileTable(Opened):
    def __init__(
        self, label: str, reader: _Reader, partitions: Mapping[str, str], where: str | None
    ) -> None:
        run, files = reader.run, reader.files
        found = reader.types()
        if isinstance(files, Files) and files.wanted and has_marks_of_a_result(found):
            refuse_result_among_data(files.paths, lambda one: _Reader(run, files.only(one)).types())
        self._is_guessed = files.kind == "json" and readers(run).guess_json_types
        if self._is_guessed:
            reader = replace(reader, columns={name: _as_written(found[name]) for name in found})
        scan = _with_partitions(reader, found, partitions) if partitions else reader.scan()
        types = run.columns(scan.whole(run)) if partitions or self._is_guessed else found
        types |= {name: NULL for name in types.keys() - partitions if found.get(name) == NULL}
        stored_as = label if files.kind == "parquet" else None
        super().__init__(run, label, scan, types, where, stored_as=stored_as)
        self.is_untyped = files.kind == "json"
        self._reader = reader
        self._partitions = {folded(name) for name in partitions}

    def check(self, selected: list[str], labels: Collection[str]) -> None:
        if readers(self.run).list_schemas:
            self._check_schemas(selected, labels)
        if self._is_guessed:
            self._check_json_values([*selected, *named_in(self.where, self.types)], labels)

    def read(
        self, relation: Relation, names: Mapping[str, str], numbers: Collection[str]
    ) -> Subquery:
        if self.is_untyped:
            return cleaned_json(self, relation, names, numbers)
        return super().read(relation, names, numbers)

    def _check_schemas(self, selected: list[str], labels: Collection[str]) -> None:
        """The engine merges the files' columns by name, whatever that loses."""
        files = self._reader.files
        renamed = may_be_renamed(list(self.types))
        if not (files.wanted or renamed):
            return
        self.run.check(
            "file_schemas",
            files=files,
            used=[*selected, *named_in(self.where, self.types), *renamed],
            needed=[name for name in selected if folded(name) not in self._partitions],
            has_own_partitions=self._reader.finds_partitions,
            rounded={
                name: _ROUNDED_BY[held]
                for name in selected
                if name in labels and (held := self.types[name].removesuffix("[]")) in _ROUNDED_BY
            },
        )

    def _check_json_values(self, used: list[str], labels: Collection[str]) -> None:
        held = {name: self.types[name].removesuffix("[]") for name in used}
        self.run.check(
            "json_values",
            files=self._reader.files,
            names=list(held),
            whole=[name for name in held if is_integer(held[name])],
            rounded=[name for name in held if held[name] == "DOUBLE" and name in labels],
        )


def _with_partitions(reader: _Reader, stored: Collection[str], types: Mapping[str, str]) -> Scan:
    """A file's own column of a partition's name counts only outside such folders."""
    in_files = {folded(name): name for name in stored}
    below_root = f"^(?:[^/]*/){{{reader.files.folder.count('/') + 1}}}(?:.*/)?"
    partitions = [
        (name, held, f"{below_root}({re.escape(name)}=[^/]*)/", in_files.get(folded(name)))
        for name, held in types.items()
    ]
    return Scan(
        reader.run.sql.fragment(
            "sources/partitioned",
            scan=replace(reader, with_path=True).scan(),
            stored=[name for name in stored if folded(name) not in map(folded, types)],
            partitions=partitions,
            hive_null=HIVE_NULL,
        )
    )


def _as_written(sql_type: str) -> str:
    return _GUESSED.sub(lambda found: found[1] or "VARCHAR", sql_type).replace(NULL, "VARCHAR")
