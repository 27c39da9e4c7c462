"""What a user points sqlmine at, and opening it."""

import codecs
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, TypedDict

import duckdb

from sqlmine.arguments import flag, whole_number
from sqlmine.engine import Engine, Run, unwrapped
from sqlmine.engine.render import finish
from sqlmine.errors import Error, plural, quoted_list
from sqlmine.sources.catalog import find_table, name_parts, no_such_table
from sqlmine.sources.file_names import looks_like_path
from sqlmine.sources.file_tables import open_files, open_url
from sqlmine.sources.files import Files, find_files, no_such_file
from sqlmine.sources.frames import open_frame
from sqlmine.sources.listing import check_listing, refuse_result_among_data
from sqlmine.sources.missing import checked_markers
from sqlmine.sources.opened import Opened, Scan
from sqlmine.sources.partitions import partition_types
from sqlmine.sources.readers import readers
from sqlmine.sources.text.delimited import DelimitedFiles
from sqlmine.sources.text.file import TextFile, TextOptions
from sqlmine.sources.urls import Url, local_name
from sqlmine.wording import either, option


@dataclass(frozen=True)
class Query:
    """A SELECT as a source."""

    sql: str


class Reading(TypedDict, total=False):
    """The keywords that say how to read a source; the last five concern text files and workbooks."""

    con: Any
    where: str | None
    missing: str | float | Sequence[str | float] | None
    sheet: str | None
    header: bool
    encoding: str
    skip: int
    as_is: bool


@dataclass(frozen=True)
class Source:
    target: Any
    con: Any
    where: str | None
    text: TextOptions

    @classmethod
    def of(
        cls,
        target: object,
        *,
        con: Any = None,
        where: str | None = None,
        missing: object = None,
        sheet: str | None = None,
        header: bool = True,
        encoding: str = "utf-8",
        skip: int = 0,
        as_is: bool = False,
        **unknown: object,
    ) -> "Source":
        if unknown:
            raise Error(f"There is no argument named {next(iter(unknown))}; check its spelling.")
        if where is not None and not (isinstance(where, str) and where.strip()):
            raise Error(f"{option('where')} must be a SQL condition, not {where!r}.")
        if isinstance(target, duckdb.DuckDBPyRelation) and con is None:
            raise Error(f"A relation needs its connection; pass it as {option('con', ...)}.")
        skip = whole_number("skip", skip, least=0)
        if not isinstance(sheet, str | None):
            raise Error(f"{option('sheet')} must be the name of a sheet, not {sheet!r}.")
        text = TextOptions(
            flag("header", header),
            _codec(encoding),
            skip,
            flag("as_is", as_is),
            checked_markers(missing),
            sheet,
        )
        return cls(target, unwrapped(con), where, text)

    def require_engine(self, engine: Engine) -> None:
        """A source without a connection is read on any engine; one with, only on its own."""
        if self.con is not None and self.con is not engine.con:
            raise Error(
                f"The data is on another connection than the result; use one {option('con', ...)} "
                "for both, or write the result and load it there."
            )

    def open(self, run: Run) -> Opened:
        self.require_engine(run.engine)
        opened = self._open(run)
        if self.text.sheet is not None and not opened.from_text:
            raise Error(f"{opened.label} is no workbook; leave out {option('sheet')}.")
        opened.missing = self.text.missing
        return opened

    def _open(self, run: Run) -> Opened:
        if isinstance(self.target, Query):
            return self._open_query(run, str(self.target.sql).strip().rstrip(";"))
        if isinstance(self.target, str | os.PathLike):
            return self._open_name(run, os.fspath(self.target))
        return open_frame(run, self.target, self.where, collated=self.con is not None)

    def text_files(self, run: Run) -> list[TextFile]:
        if not isinstance(self.target, str | os.PathLike):
            raise Error(f"Expected the path of a text file, not a {type(self.target).__name__}.")
        found = self._find_files(run, os.fspath(self.target))
        if found is None:
            raise no_such_file(os.fspath(self.target))
        if found.kind != "text":
            lists = either("from_lists", "--list")
            raise Error(f"{self.target} is {found.kind}, not lines of text; use {lists}.")
        return self._open_texts(run, found)

    def _find_files(self, run: Run, name: str) -> Files | Url | None:
        if not run.engine.has_catalog or "://" in local_name(name):
            return Url.of(name)
        files = find_files(local_name(name), run.engine.dialect)
        if files:
            run.trace.files.extend(files.paths)
            run.trace.listings.append(files.would_take_in)
            if files.left_out:
                run.note(
                    f"Skipped {plural(len(files.left_out), 'file')} in {files.root} as hidden or "
                    f"as no data: {quoted_list(files.left_out)}. To read one, rename it."
                )
        elif run.engine.lists_urls and local_name(name) != name:
            return Url.of(name)  # on the cluster, perhaps
        return files

    def _open_texts(self, run: Run, found: Files | Url) -> list[TextFile]:
        if isinstance(found, Files):
            return self._open_local_texts(run, found)
        if not readers(run).in_process:
            raise Error(
                f"A text file such as {found.path} is read only from a local path, and in a Spark "
                "session; read it with spark.read.csv and pass the DataFrame, or use Parquet."
            )
        if not found.is_web:
            query = f"from read_csv('{found.path}', all_varchar = true)"
            way = either(f'sqlmine.Query("{query}")', f'--query "{query}"')
            raise Error(
                f"A text file is read only from a path or a web address; read this one with {way}."
            )
        return [TextFile.download(run, found, self.text)]

    def _open_local_texts(self, run: Run, files: Files) -> list[TextFile]:
        """A script names these files one by one, as each has its own format."""
        check_listing(
            run, replace(files, patterns=[]), dict.fromkeys(partition_types(files), "string")
        )
        texts = {path: TextFile.open(run, path, files.root, self.text) for path in files.paths}
        refuse_result_among_data(
            files.paths, lambda path: "".join(texts[path].head[:1]).strip().split(",")
        )
        return list(texts.values())

    def _open_name(self, run: Run, name: str) -> Opened:
        is_path = not isinstance(self.target, str) or looks_like_path(name)
        if is_path and (found := self._find_files(run, name)):
            return self._open_files(run, name, found)
        table = find_table(run, name)
        if table is None:
            if is_path:
                raise no_such_file(name)
            if os.path.isfile(name) and (found := self._find_files(run, name)):  # noqa: PTH113
                return self._open_files(run, name, found)
            if name and os.path.isdir(name):  # noqa: PTH112
                raise Error(f'No table "{name}"; for the folder of that name, write "{name}/".')
            raise no_such_table(run, name)
        return self._open_scan(run, name, Scan(table), stored_as=name_parts(finish(table))[-1])

    def _open_query(self, run: Run, query: str) -> Opened:
        own_names = list(run.columns(query)) if run.engine.has_catalog else []
        scan = Scan(run.sql.fragment("sources/query", query=query))
        return self._open_scan(run, "the query", scan, own_names=own_names)

    def _open_files(self, run: Run, name: str, found: Files | Url) -> Opened:
        if found.kind == "text":
            label = found.path if isinstance(found, Url) else name
            texts = self._open_texts(run, found)
            return DelimitedFiles(run, label, texts, self.text, self.where)
        if isinstance(found, Url):
            return open_url(run, found, self.where)
        return open_files(run, name, found, self.where)

    def _open_scan(
        self,
        run: Run,
        label: str,
        scan: Scan,
        *,
        stored_as: str | None = None,
        own_names: Sequence[str] = (),
    ) -> Opened:
        """`own_names` are those of a query's columns, which DuckDB may change in a subquery."""
        if not run.engine.has_catalog:
            return Opened(run, label, scan, {}, self.where)
        types = run.columns(whole := scan.whole(run))
        run.reads(whole)
        names = dict(zip(types, own_names, strict=False))
        return Opened(
            run, label, scan, types, self.where, collated=True, stored_as=stored_as, names=names
        )


def _codec(encoding: str) -> str:
    try:
        return codecs.lookup(encoding).name
    except (LookupError, TypeError):
        raise Error(
            f"{option('encoding')} must name a Python codec, such as cp1252 or utf-16, not {encoding!r}."
        ) from None
