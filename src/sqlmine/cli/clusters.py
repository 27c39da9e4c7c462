"""The commands that cluster tables."""

from typing import Any

import click

from sqlmine.cli.common import Input, bins_option, from_source, limit_option, names, number, options
from sqlmine.clusters.cactus import cactus
from sqlmine.clusters.result import Clusters
from sqlmine.clusters.segments.result import Segments, holds_segments
from sqlmine.clusters.segments.segment import segment
from sqlmine.clusters.stirr import stirr
from sqlmine.results.result import Result

_table_options = options(
    click.option(
        "--columns",
        multiple=True,
        callback=names,
        metavar="A,B",
        help="By default all but constant, id-like and free-text ones.",
    ),
    bins_option("Ranges for continuous numbers and dates; 4 by default, 0 for none."),
)


@click.command()
@from_source
@_table_options
@click.option(
    "--alpha",
    type=number,
    metavar="X",
    help="Times the expected rows to exceed: 1.25, or 3 if uniform.",
)
@click.option(
    "--expected",
    type=click.Choice(["marginal", "uniform"]),
    help="Expect values as often as they occur (the default), or equally often.",
)
@click.option("--kappa", type=int, metavar="N", help="Largest distinguishing set; 2 by default.")
@click.option("--subspace/--no-subspace", default=True, help="May a cluster leave columns out?")
@click.option("--keep", type=click.Choice(["best", "all"]), help="The best few (default), or all.")
@click.option(
    "--max-clusters", type=int, metavar="N", help="No more than this; the best 10 by default."
)
@click.option(
    "--min-share",
    type=number,
    metavar="SHARE",
    help="Least share of the rows: 0.01, or 0 to keep all.",
)
@click.option(
    "--max-similarity", type=number, metavar="X", help="How alike two best clusters may be; 0.2."
)
@click.option(
    "--min-gain",
    type=number,
    metavar="SHARE",
    help="Least information beside a better cluster; 0.1.",
)
@click.option(
    "--significance", type=number, metavar="P", help="Risk that chance connects a pair; 0.05."
)
@limit_option
def clusters(given: Input, **options: Any) -> Result:
    """Find the dense regions of a table, with CACTUS.

    \b
    Examples:
      sqlmine clusters customers.csv -o clusters.parquet
      sqlmine clusters customers --db shop.duckdb --columns region,plan,channel --max-clusters 5
    """
    return cactus(given.source, **_given(options), **given.reading)


@click.command("segment")
@from_source
@_table_options
@click.option("--k", "-k", type=int, metavar="N", help="How many segments; chosen by default.")
@click.option("--weight", metavar="COLUMN", help="How many times each row counts.")
@click.option("--seed", type=int, metavar="N", help="Chooses the first classes; 0 by default.")
def partition(given: Input, **options: Any) -> Result:
    """Put every row of a table in one of a few segments.

    \b
    Examples:
      sqlmine segment customers.csv -o segments.parquet
      sqlmine segment customers --db shop.duckdb --columns region,plan,channel --k 5
    """
    return segment(given.source, **_given(options), **given.reading)


@click.command()
@from_source
@click.option(
    "--clusters",
    "--segments",
    "saved",
    required=True,
    metavar="SOURCE",
    help="Clusters or segments, saved with -o or --into.",
)
@click.option("--nearest", is_flag=True, help="Give a row that is in no cluster the closest one.")
@click.option("--name", help="The new column's name; cluster or segment by default.")
def assign(given: Input, saved: str, nearest: bool, name: str | None) -> Result:
    """Label each row of SOURCE with its cluster or its segment.

    \b
    Examples:
      sqlmine assign new_customers.csv --segments segments.parquet -o labelled.csv
      sqlmine assign new_customers.csv --clusters clusters.parquet --nearest -o labelled.csv
    """
    keywords: dict[str, Any] = {**_given({"name": name}), **given.reading}
    if holds_segments(saved, given.con):
        return Segments.load(saved, con=given.con).assign(given.source, **keywords)
    return Clusters.load(saved, con=given.con).assign(given.source, nearest=nearest, **keywords)


@click.command("stirr")
@from_source
@_table_options
@click.option("--combiner", type=click.Choice(["sum", "product"]), help="The sum by default.")
@click.option("--basins", type=int, metavar="N", help="Sets of weights; 2 by default.")
@click.option("--max-iterations", type=int, metavar="N", help="The most scans; 100 by default.")
@click.option(
    "--tolerance", type=number, metavar="X", help="Stop once no weight moves more; 0.0001."
)
@click.option("--seed", type=int, metavar="N", help="Chooses the first weights.")
def weigh(given: Input, **options: Any) -> Result:
    """Weigh values so that those which occur together weigh alike, with STIRR.

    \b
    Example:
      sqlmine stirr customers.csv --columns region,plan,channel --basins 3
    """
    return stirr(given.source, **_given(options), **given.reading)


def _given(options: dict[str, Any]) -> dict[str, Any]:
    """What is left out takes the library's default."""
    return {name: value for name, value in options.items() if value is not None}


COMMANDS = (partition, clusters, assign, weigh)
