"""The commands that cluster tables."""

from typing import Any

import click

from sqlmine.cli.common import Input, bins_option, from_source, limit_option, names, number, options
from sqlmine.cli.headings import command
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
        help="The columns to use. The default is all but constants, ids and free text.",
    ),
    bins_option(
        "How many ranges to cut continuous numbers and dates into. The default is 4, and 0 cuts none."
    ),
)


@command()
@from_source
@_table_options
@click.option(
    "--alpha",
    type=number,
    metavar="X",
    help="A cluster holds over this many times the expected rows. The default is 1.25, or 3 "
    "with --expected uniform.",
)
@click.option(
    "--expected",
    type=click.Choice(["marginal", "uniform"]),
    help="Expect values as often as they occur (the default), or equally often.",
)
@click.option(
    "--kappa",
    type=int,
    metavar="N",
    help="The most values that may be needed to tell a cluster from the others. The default is 2.",
)
@click.option(
    "--subspace/--no-subspace",
    default=True,
    help="Whether a cluster may leave columns out, as it may by default.",
)
@click.option(
    "--keep",
    type=click.Choice(["best", "all"]),
    help="Keep the best few clusters (the default), or all of them.",
)
@click.option(
    "--max-clusters",
    type=int,
    metavar="N",
    help="The most clusters to list. The default is 10, or no limit with --keep all.",
)
@click.option(
    "--min-share",
    type=number,
    metavar="SHARE",
    help="The least share of the rows in a cluster. The default is 0.01, or 0 with --keep all.",
)
@click.option(
    "--max-similarity",
    type=number,
    metavar="X",
    help="How alike two of the best clusters may be, from 0 to 1. The default is 0.2.",
)
@click.option(
    "--min-gain",
    type=number,
    metavar="SHARE",
    help="Drop a cluster that tells less than this share of what a better one on its columns "
    "tells. The default is 0.1.",
)
@click.option(
    "--significance",
    type=number,
    metavar="P",
    help="The accepted risk that two values are connected by chance. The default is 0.05.",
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


@command("segment")
@from_source
@_table_options
@click.option(
    "--k",
    "-k",
    type=int,
    metavar="N",
    help="How many segments to make. By default sqlmine chooses.",
)
@click.option("--weight", metavar="COLUMN", help="How many times each row counts.")
@click.option(
    "--seed", type=int, metavar="N", help="The seed of the random start. The default is 0."
)
def partition(given: Input, **options: Any) -> Result:
    """Put every row of a table in one of a few segments.

    \b
    Examples:
      sqlmine segment customers.csv -o segments.parquet
      sqlmine segment customers --db shop.duckdb --columns region,plan,channel --k 5
    """
    return segment(given.source, **_given(options), **given.reading)


@command()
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
@click.option("--name", help="The name of the new column. The default is cluster or segment.")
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


@command("stirr")
@from_source
@_table_options
@click.option(
    "--combiner",
    type=click.Choice(["sum", "product"]),
    help="How a row combines its values' weights. The default is sum.",
)
@click.option(
    "--basins", type=int, metavar="N", help="How many sets of weights to find. The default is 2."
)
@click.option(
    "--max-iterations", type=int, metavar="N", help="The most iterations. The default is 100."
)
@click.option(
    "--tolerance",
    type=number,
    metavar="X",
    help="Stop once no weight changes by more than this. The default is 0.0001.",
)
@click.option(
    "--seed", type=int, metavar="N", help="The seed of the random start. The default is 0."
)
def weigh(given: Input, **options: Any) -> Result:
    """Give like weights to values that occur together, with STIRR.

    \b
    Example:
      sqlmine stirr customers.csv --columns region,plan,channel --basins 3
    """
    return stirr(given.source, **_given(options), **given.reading)


def _given(options: dict[str, Any]) -> dict[str, Any]:
    """What is left out takes the library's default."""
    return {name: value for name, value in options.items() if value is not None}


COMMANDS = (partition, clusters, assign, weigh)
