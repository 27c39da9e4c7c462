"""What every command shares: where its source is, and where its result goes."""

import csv
import functools
import sys
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from typing import Any

import click

from sqlmine.arguments import choice, one_or_many
from sqlmine.cli.connection import Connection
from sqlmine.cli.delivery import Delivery, Typed
from sqlmine.cli.headings import Heading
from sqlmine.engine import progress
from sqlmine.errors import Error
from sqlmine.limits import Limits
from sqlmine.plain import dialect_named
from sqlmine.results.result import Result
from sqlmine.sources.bins import BinCounts
from sqlmine.sources.source import Query, Reading

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def options(*decorators: Decorator) -> Decorator:
    """Several click options as one decorator, in the order given."""
    return lambda function: functools.reduce(lambda f, add: add(f), reversed(decorators), function)


def names(context: object, option: object, given: str | tuple[str, ...] | None) -> list[str] | None:
    """A callback for column names: `a,b`, with CSV's quotes around a name that has a comma."""
    texts = [given] if isinstance(given, str) else given or ()
    return (
        [name for row in csv.reader(texts, skipinitialspace=True) for name in row]
        if texts
        else None
    )


def pairs(context: object, option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    """A callback for a repeated NAME=VALUE."""
    if odd := [each for each in given if "=" not in each]:
        raise click.BadParameter(f"write NAME=VALUE, not {odd[0]!r}.")
    return dict(each.split("=", 1) for each in given)


def number(text: str) -> float:
    """A decimal, or a fraction such as 1/3."""
    try:
        return float(Fraction(text)) if "/" in text else float(text)
    except (ValueError, ZeroDivisionError):
        raise ValueError(f"{text!r} is not a number such as 0.05 or 1/20.") from None


def bins_option(meaning: str, option: Callable[..., Decorator] = click.option) -> Decorator:
    return option("--bins", multiple=True, callback=_bin_counts, metavar="N|COLUMN=N", help=meaning)


def _bin_counts(context: object, option: object, given: tuple[str, ...]) -> BinCounts | None:
    """A callback for one N, or a repeated COLUMN=N."""
    if all("=" in each for each in given):
        by_name = (each.rsplit("=", 1) for each in given)
        return {name: click.INT(count) for name, count in by_name} or None
    if len(given) > 1:
        raise click.BadParameter("give one N for all columns, or COLUMN=N for each, and not both.")
    return int(click.INT(given[0]))


def _limits(context: object, option: click.Parameter, given: tuple[str, ...]) -> Limits:
    known = [limit.name for limit in fields(Limits)]
    asked = pairs(context, option, given).items()
    return Limits(**{choice("--limit", name, known): click.INT(value) for name, value in asked})


def _dialect(context: object, option: object, given: str | None) -> str | None:
    try:
        return None if given is None else dialect_named(given).name
    except Error as failure:
        raise click.BadParameter(str(failure)) from None


limit_option = Heading.ENGINE.option(
    "--limit",
    "limits",
    multiple=True,
    metavar="NAME=N",
    callback=_limits,
    help="Change the limit on candidates, itemsets, rules or clusters, as in itemsets=50000000.",
)

_source_options = options(
    click.argument("source", required=False),
    Heading.SOURCE.option("--query", metavar="SQL", help="A SELECT to read in place of SOURCE."),
    Heading.SOURCE.option(
        "--where", metavar="SQL", help="Use only the rows that meet this condition."
    ),
    Heading.SOURCE.option(
        "--missing",
        multiple=True,
        callback=names,
        metavar="TEXT,...",
        help="Values that mean no value, such as 'NA,?'. With '', every value counts.",
    ),
    Heading.FILES.option(
        "--sheet", metavar="NAME", help="The sheet of a workbook to read. The default is the first."
    ),
    Heading.FILES.option(
        "--header/--no-header", default=True, help="Whether a text file starts with column names."
    ),
    Heading.FILES.option(
        "--encoding",
        default="utf-8",
        metavar="CODEC",
        help="A text file's encoding, such as cp1252.",
    ),
    Heading.FILES.option(
        "--skip", default=0, metavar="N", help="Lines to skip at the top of a text file."
    ),
    Heading.FILES.option(
        "--as-is", is_flag=True, help="Do not check a text file for titles, totals and the like."
    ),
)

_session_options = options(
    Heading.SOURCE.option(
        "--db",
        metavar="FILE",
        help="The DuckDB file in which SOURCE is a table. Only --into writes to it.",
    ),
    Heading.OUTPUT.option(
        "-o",
        "--output",
        metavar="FILE",
        help="Write to a .parquet, .csv, .json, .jsonl or .xlsx file.",
    ),
    Heading.OUTPUT.option("--into", metavar="TABLE", help="Write to a table of --db or --spark."),
    Heading.OUTPUT.option("--replace", is_flag=True, help="Let --into replace a table."),
    Heading.OUTPUT.option(
        "--filter",
        "condition",
        metavar="SQL",
        help='Keep the rows of the result that meet a condition, such as "lift > 3".',
    ),
    Heading.OUTPUT.option(
        "--sort", "keys", metavar="SQL", help='Order the rows, as in "lift desc".'
    ),
    Heading.OUTPUT.option(
        "--format",
        "text_format",
        type=click.Choice(["table", "csv", "json"]),
        help="How to print the result. A table shows the main columns, and the others all.",
    ),
    Heading.OUTPUT.option(
        "--rows",
        type=click.IntRange(1),
        metavar="N",
        help="How many rows to print. The default is 25 on a terminal, and otherwise all.",
    ),
    Heading.SQL.option(
        "--sql",
        "sql_file",
        metavar="FILE",
        help="Save the script that ran. A dash (-) prints it in place of the rows.",
    ),
    Heading.OUTPUT.option(
        "--report", metavar="FILE", help="Save an .html page with findings, rows and pictures."
    ),
    Heading.OUTPUT.option("--report-title", metavar="TEXT", help="The heading of the report."),
    Heading.OUTPUT.option(
        "--report-rows",
        type=click.IntRange(1),
        metavar="N",
        help="The most rows in the report's table. The default is 10,000.",
    ),
    Heading.ENGINE.option(
        "--memory-limit",
        metavar="SIZE",
        help="The most memory for DuckDB, such as 4GB. Beyond it, DuckDB uses the disk.",
    ),
    Heading.ENGINE.option(
        "--threads",
        type=int,
        metavar="N",
        help="How many threads DuckDB uses. The default is one for each core.",
    ),
    Heading.ENGINE.option(
        "--spark",
        metavar="MASTER_OR_URL",
        help="Run on Spark. Give a master, or sc://HOST for Spark Connect.",
    ),
    Heading.ENGINE.option(
        "--scratch",
        metavar="SCHEMA",
        help="With --spark: the schema in which the steps are stored.",
    ),
    Heading.SQL.option(
        "--dialect",
        metavar="NAME",
        callback=_dialect,
        help="The SQL that --plain-sql writes, such as postgres. A dry run takes duckdb or spark.",
    ),
)


@dataclass(frozen=True)
class Input:
    source: Any
    reading: dict[str, Any]
    """The keywords that go with a source: `con`, `where` and the text options."""

    @property
    def con(self) -> Any:
        return self.reading["con"]


def session(function: Callable[..., Result]) -> Callable[..., None]:
    """Give a command a connection as its first argument, and deliver the result that it returns."""

    @functools.wraps(function)
    def run(**given: Any) -> None:
        condition, keys = given.pop("condition"), given.pop("keys")
        delivery, connection = _made_of(Delivery, given), _made_of(Connection, given)
        taken = {each.name for each in (*fields(Delivery), *fields(Connection))}
        given = {name: value for name, value in given.items() if name not in taken}
        if delivery.plain_file is not None:
            given["dry_run"] |= not (delivery.needs_rows or delivery.sql_file or given["levels"])
            given["plain_dialect"] = connection.sql_dialect
            delivery = replace(delivery, dialect=connection.sql_dialect)
            if delivery.sql_file is None:
                connection = connection.for_plain_sql(dry_run=given["dry_run"])
        dry_run = given.get("dry_run", False)
        connection.check(dry_run=dry_run)
        delivery.check(dry_run=dry_run, on_spark=connection.spark is not None)
        with connection.open(read_only=delivery.into is None) as con:
            with progress() if sys.stderr.isatty() else nullcontext():
                result = function(con, **given)
                result = result if condition is None else result.filter(condition)
                result = result if keys is None else result.sort(keys)
            delivery.deliver(result, _as_typed(), dry_run=dry_run)

    return _session_options(run)


def from_source(function: Callable[..., Result]) -> Callable[..., None]:
    """As `session`, for a command that reads SOURCE: its first argument is an `Input`."""

    @functools.wraps(function)
    def run(con: Any, source: str | None, query: str | None, **given: Any) -> Result:
        if (source is None) == (query is None):
            raise click.UsageError("Give SOURCE (a table or a path) or --query, and not both.")
        reading = {name: given.pop(name) for name in Reading.__annotations__ if name != "con"}
        return function(
            Input(source if query is None else Query(query), {"con": con, **reading}), **given
        )

    return session(_source_options(run))


def _made_of(kind: Any, given: dict[str, Any]) -> Any:
    return kind(**{each.name: given[each.name] for each in fields(kind) if each.name in given})


def _as_typed() -> Typed:
    """The words that shaped the result; not those that say where it goes or what runs it."""
    context = click.get_current_context()
    raw, _, order = context.command.make_parser(context).parse_args(list(context.obj[1:]))
    left_out = {each.name for each in (*fields(Delivery), *fields(Connection))} - {"db"}
    return [
        (each.opts[0] if value is not False else each.secondary_opts[0], value)
        for each in sorted(dict.fromkeys(order), key=lambda each: each.name != "source")
        if each.name not in left_out | {"levels"}
        for value in one_or_many(raw[str(each.name)])
        if isinstance(value, str | bool)
    ]
