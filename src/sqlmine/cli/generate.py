"""The commands that make synthetic data."""

import functools
import re
from collections.abc import Callable
from contextlib import closing
from typing import Any

import click

from sqlmine import generate
from sqlmine.cli.common import number, options
from sqlmine.cli.delivery import Delivery, stream
from sqlmine.engine import connect
from sqlmine.text import printable

_output_options = options(
    click.option("--seed", default=0, metavar="N", help="The same seed gives the same rows."),
    click.option("-o", "--output", metavar="FILE", help="A .parquet, .csv, .json or .jsonl file."),
    click.option("--db", metavar="FILE", help="The DuckDB file for --into."),
    click.option("--into", metavar="TABLE", help="Write to a table of --db."),
    click.option("--replace", is_flag=True, help="Let --into replace a table."),
    click.option("--memory-limit", metavar="SIZE", help="Such as 4GB."),
    click.option("--threads", type=int, metavar="N", help="All cores by default."),
)


def _written(function: Callable[..., generate.Generated]) -> Callable[..., None]:
    """Write the rows where the options say; by default, as CSV on standard output."""

    @functools.wraps(function)
    def run(
        output: str | None, db: str | None, into: str | None, replace: bool, **given: Any
    ) -> None:
        Delivery(db=db, output=output, into=into, replace=replace).check(dry_run=False)
        if db is not None and into is None:
            raise click.UsageError("--db goes with --into, the table to write.")
        settings = {name: given.pop(name) for name in ("memory_limit", "threads")}
        with closing(connect(db, read_only=into is None, **settings)) as con:
            rows = function(con=con, **given)
            if output is not None:
                rows.write(output)
            if into is not None:
                rows.write(table=into, replace=replace)
            if saved := " and ".join(filter(None, (output, into))):
                click.echo(f"Wrote {printable(saved)}.", err=True)
            else:
                stream(rows.write, "csv")

    return run


def _regions(context: object, option: object, given: tuple[str, ...]) -> list[list[generate.Side]]:
    return [[_side(side.strip()) for side in region.split(",")] for region in given]


def _side(text: str) -> generate.Side:
    if text == "*":
        return None
    if found := re.fullmatch(r"([0-9]+)(?:-([0-9]+))?", text):
        return range(int(found[1]), int(found[2] or found[1]) + 1)
    raise click.BadParameter(f"write each side as 3, 0-9 or *, not {text!r}.")


@click.group("generate")
def generators() -> None:
    """Make seeded synthetic data of any size."""


@generators.command()
@click.option("--rows", default=100_000, show_default=True, help="Uniformly random rows.")
@click.option("--attributes", default=10, show_default=True, help="Columns: a1, a2 and so on.")
@click.option("--domain", default=100, show_default=True, help="Values in each column.")
@click.option(
    "--planted", default=2, show_default=True, help="Clusters, each on a tenth of the values."
)
@click.option(
    "--region",
    "regions",
    multiple=True,
    callback=_regions,
    metavar="SIDES",
    help="A cluster to plant instead, such as 0-9,*,10-19; repeat it.",
)
@click.option(
    "--share",
    type=number,
    default="0.05",
    metavar="SHARE",
    show_default=True,
    help="More rows for each cluster.",
)
@_output_options
@_written
def clusters(
    planted: int, regions: list[list[generate.Side]], **options: Any
) -> generate.Generated:
    """A table of random values with clusters planted in it.

    \b
    Example:
      sqlmine generate clusters --rows 1000000 --attributes 3 -o planted.parquet
    """
    return generate.clusters(planted=regions or planted, **options)


@generators.command()
@click.option("--baskets", default=100_000, show_default=True, help="How many baskets.")
@click.option("--items", default=1_000, show_default=True, help="How many different items.")
@click.option("--length", default=10.0, show_default=True, help="Mean items in a basket.")
@click.option("--patterns", default=2_000, show_default=True, help="Recurring sets of items.")
@click.option("--pattern-length", default=4.0, show_default=True, help="Mean items in a pattern.")
@_output_options
@_written
def baskets(**options: Any) -> generate.Generated:
    """Rows of (basket, item), in the manner of IBM's Quest generator.

    \b
    Example:
      sqlmine generate baskets --baskets 1000000 -o baskets.parquet
    """
    return generate.baskets(**options)


COMMANDS = (generators,)
