"""The commands that cluster tables."""

from typing import Any

import click

from sqlmine.cli.common import Input, bins_option, from_source, limit_option, names, number, options
from sqlmine.clusters.cactus import cactus
from sqlmine.clusters.result import Clusters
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
@click.option("--max-clusters", type=int, metavar="N", help="Return no more than this.")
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
    """Find segments of a table, as readable regions, with CACTUS.

    \b
    Examples:
      sqlmine clusters customers.csv -o segments.parquet
      sqlmine clusters customers --db shop.duckdb --columns region,plan,channel --max-clusters 5
    """
    return cactus(given.source, **_given(options), **given.reading)


@click.command()
@from_source
@click.option("--clusters", required=True, metavar="SOURCE", help="Saved with -o or --into.")
@click.option("--nearest", is_flag=True, help="Give a row that is in no cluster the closest one.")
@click.option("--name", default="cluster", show_default=True, help="The new column's name.")
def assign(given: Input, clusters: str, nearest: bool, name: str) -> Result:
    """Label each row of SOURCE with its cluster.

    \b
    Example:
      sqlmine assign new_customers.csv --clusters segments.parquet --nearest -o labelled.csv
    """
    saved = Clusters.load(clusters, con=given.con)
    return saved.assign(given.source, nearest=nearest, name=name, **given.reading)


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


COMMANDS = (clusters, assign, weigh)
