"""Sending a result where the options say."""

import shutil
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import click

from sqlmine.calls import without_token
from sqlmine.cli.wording import shell_word
from sqlmine.engine.scratch import replacing, scratch_path
from sqlmine.errors import Error
from sqlmine.itemsets.result import Itemsets
from sqlmine.report.needs import require_html
from sqlmine.results import writing
from sqlmine.results.outputs import safe_document
from sqlmine.results.result import REPORT_ROWS, Result, contents_of
from sqlmine.rules.result import Rules
from sqlmine.text import printable
from sqlmine.wording import option

_ROWS_ON_A_TERMINAL = 25
_HEADER_WIDTH = 90

Typed = Sequence[tuple[str, str | bool]]
"""Each option that shaped the result, or "source", with its value as the user typed it."""


@dataclass(frozen=True)
class Delivery:
    db: str | None = None
    output: str | None = None
    into: str | None = None
    replace: bool = False
    text_format: str | None = None
    rows: int | None = None
    sql_file: str | None = None
    report: str | None = None
    report_title: str | None = None
    report_rows: int | None = None
    plain_file: str | None = None
    dialect: str | None = None

    @property
    def needs_rows(self) -> bool:
        return bool(self.output or self.into or self.text_format or self.report)

    def check(self, *, dry_run: bool, on_spark: bool = False) -> None:
        """Refuse what cannot work before the mining, not after it."""
        if self.into is not None and self.db is None and not on_spark:
            raise click.UsageError("--into needs --db, the database to write to.")
        if self.replace and self.into is None:
            raise click.UsageError("--replace goes with --into; a file is replaced without it.")
        if dry_run and self.needs_rows:
            raise click.UsageError("A dry run has no rows to write; --sql FILE saves its script.")
        if self.sql_file == "-" and self.text_format:
            raise click.UsageError(
                "--sql - and --format both want standard output; give --sql a file."
            )
        if self.plain_file == "-" and (self.text_format or self.sql_file == "-"):
            raise click.UsageError(
                "--plain-sql - and another option both want standard output; give --plain-sql a file."
            )
        if self.rows and self.text_format in ("csv", "json"):
            raise click.UsageError(
                "--rows shortens only a printed table; CSV and JSON have every row."
            )
        if self.report is None and (self.report_title is not None or self.report_rows):
            raise click.UsageError("--report-title and --report-rows go with --report FILE.")
        if self.output is not None:
            writing.file_format(self.output)
        if self.report is not None:
            require_html(self.report)
        outputs = (self.output, self.sql_file, self.plain_file, self.report)
        files = [Path(name) for name in outputs if name not in (None, "-")]
        for file in files:
            if not file.expanduser().parent.is_dir():
                raise Error(f"Cannot write {file}: there is no folder {file.parent}.")
        named = [*files, Path(self.db)] if self.db else files
        if len({file.resolve() for file in named}) < len(named):
            raise Error("The outputs and --db must be different files.")

    def deliver(self, result: Result, typed: Typed, *, dry_run: bool) -> None:
        documents = self._documents(result, typed, dry_run=dry_run)
        if self.into is not None:  # first, as the likeliest to be refused
            result.write(table=self.into, replace=self.replace)
        for file, sql in documents.items():
            if file == "-":
                _print(sql)
            else:
                with replacing(safe_document(contents_of(result).trace, file)) as draft:
                    draft.write_text(sql, encoding="utf-8", newline="")
        if self.output is not None:
            result.write(self.output)
        if self.report is not None:
            self._report(result, self.report, typed)
        if saved := " and ".join(filter(None, (self.output, self.into, self.report))):
            click.echo(f"Wrote {printable(saved)}: {contents_of(result).summary}.", err=True)
        if self.text_format in ("csv", "json"):
            stream(result.write, self.text_format)
        elif self.text_format or not (saved or "-" in documents or dry_run):
            _print(
                result.to_text(self.rows or (_ROWS_ON_A_TERMINAL if sys.stdout.isatty() else None))
                + "\n"
            )

    def _report(self, result: Result, path: str, typed: Typed) -> None:
        from sqlmine.report.page import report

        given: dict[str, list[object]] = {}
        for name, value in typed:
            given.setdefault(name, []).append(
                value if isinstance(value, bool) else without_token(value)
            )
        settings = {option(name): value for name, value in result.settings.items()}
        title, rows = self.report_title, self.report_rows or REPORT_ROWS
        report(result, path, title, rows, settings={**given, **settings}, calls=_command(typed))

    def _documents(self, result: Result, typed: Typed, *, dry_run: bool) -> dict[str, str]:
        """The SQL for each file, or for "-". A dry run prints its script if nothing else is asked."""
        documents = {}
        if self.plain_file is not None and isinstance(result, Itemsets | Rules):
            documents[self.plain_file] = result.plain_sql(self.dialect or "duckdb")
        if self.sql_file is not None or (dry_run and not documents):
            documents[self.sql_file or "-"] = contents_of(result).script(_command(typed))
        return documents


def stream(write: Callable[[Path], None], ending: str) -> None:
    """Copy to standard output what `write` puts in a file."""
    file = scratch_path(f".{ending}")
    write(file)
    with file.open("rb") as rows:
        shutil.copyfileobj(rows, sys.stdout.buffer)
    file.unlink()


def _command(typed: Typed) -> list[str]:
    """The command line, in lines that a script's header can hold."""
    lines = [click.get_current_context().command_path]
    for name, value in typed:
        words = [name] * (name != "source")
        text = " ".join(
            words if isinstance(value, bool) else [*words, shell_word(without_token(value))]
        )
        if len(lines[-1]) + len(text) > _HEADER_WIDTH:
            lines.append("   ")
        lines[-1] += f" {text}"
    return lines


def _print(text: str) -> None:
    click.echo(text.encode(), nl=False)
